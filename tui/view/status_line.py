"""The bottom row: file, model, word count and keystrokes saved."""

from functools import partial

from swiftype.support.printing import counted
from swiftype.tui.view.rows import Piece, Rows, shortened, width_of
from swiftype.tui.view.themes import Look

_SHORTEST_NAME = 16


class StatusLine(Rows):
    def draw(self, look: Look, width: int) -> None:
        draft = self.editor.draft
        margin = Piece(" " * (2 if width >= 60 else 1))
        flags = [
            Piece(" ●" * draft.is_modified, look.accent),
            Piece(f" {mode}" if (mode := self.editor.learning.mode) else "", look.match),
        ]
        room = width - width_of([margin, margin, *flags]) - 2
        name_needs = min(_SHORTEST_NAME, width // 5, width_of([Piece(draft.name)]))
        facts = next(
            (row for row in self._versions() if width_of(row) <= room - name_needs), [Piece("")]
        )
        name = Piece(shortened(draft.name, room - width_of(facts)), look.strong)
        gap = Piece(" " * (room + 2 - width_of([name, *facts])))
        self.show([[margin, name, *flags, gap, *facts]], look.status)

    def _versions(self) -> list[list[Piece]]:
        """The facts, from the fullest wording to the shortest."""
        editor = self.editor
        written, saved = editor.document.effort
        saved = max(0, saved)
        share = f"{saved / max(1, written):.0%}"
        name = shortened(editor.predictor.name, 16) if editor.predictor else ""
        name += editor.neural.status(editor.predictor) if editor.predictor else ""
        model = Piece(name, on_click=partial(editor.run, "model"))
        words = Piece(self._word_count())
        line = Piece(f"line {editor.document.cursor.row + 1:,}")
        keys = Piece(f"{counted(saved, 'key')} saved ({share})")
        brief = Piece(f"{share} saved")
        help_key = Piece(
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
            [piece for fact in facts if fact.text for piece in (Piece(" · "), fact)][1:]
            for facts in versions
        ]

    def _word_count(self) -> str:
        index = self.editor.index
        return "… words" if index is None or index.is_counting else counted(index.words, "word")
