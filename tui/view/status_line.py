"""The bottom row: file, model, word count and keystrokes saved."""

from functools import partial

from swiftype.editing.text.layout import margin_for
from swiftype.support.printing import counted
from swiftype.tui.editor import Editor
from swiftype.tui.view.rows import Chunk, Rows, shortened, width_of
from swiftype.tui.view.themes import Look

_SHORTEST_NAME = 16


class StatusLine(Rows):
    def draw(self, look: Look, width: int) -> None:
        draft = self.editor.draft
        margin = Chunk(" " * margin_for(width))
        flags = [
            Chunk(" ●" * draft.is_modified, look.accent),
            Chunk(f" {mode}" if (mode := self.editor.learning.mode) else "", look.match),
        ]
        room = width - width_of([margin, margin, *flags]) - 2
        name_needs = min(_SHORTEST_NAME, width // 5, width_of([Chunk(draft.name)]))
        facts = next(
            (row for row in self._versions() if width_of(row) <= room - name_needs), [Chunk("")]
        )
        name = Chunk(shortened(draft.name, room - width_of(facts)), look.strong)
        gap = Chunk(" " * (room + 2 - width_of([name, *facts])))
        self.show([[margin, name, *flags, gap, *facts]], look.status)

    def _versions(self) -> list[list[Chunk]]:
        """The facts, from the fullest wording to the shortest."""
        editor = self.editor
        written, saved = editor.document.effort
        saved = max(0, saved)
        share = f"{saved / max(1, written):.0%}"
        name = shortened(editor.predictor.name, 16) if editor.predictor else ""
        model = Chunk(name + neural_label(editor), on_click=partial(editor.run, "model"))
        words = Chunk(self._word_count())
        line = Chunk(f"line {editor.document.cursor.row + 1:,}")
        keys = Chunk(f"{counted(saved, 'key')} saved ({share})")
        brief = Chunk(f"{share} saved")
        help_key = Chunk(
            f"{editor.keymap.label('help')} help", on_click=partial(editor.run, "help")
        )
        versions = [
            [model, line, words, keys, help_key],
            [model, words, keys, help_key],
            [model, words, brief, help_key],
            [model, words, brief],
            [model] if editor.neural.is_on else [words, brief],
            [words],
        ]
        return [
            [chunk for fact in facts if fact.text for chunk in (Chunk(" · "), fact)][1:]
            for facts in versions
        ]

    def _word_count(self) -> str:
        index = self.editor.index
        return "… words" if index is None or index.is_counting else counted(index.words, "word")


def neural_label(editor: Editor) -> str:
    """What follows the n-gram model's name. It says who made the bar that is shown."""
    state = editor.neural.state(editor.predictor) if editor.predictor else ""
    return {"": "", "in use": " + neural"}.get(state, f" (neural: {state})")
