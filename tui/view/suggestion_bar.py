"""The suggestions with their keys. Each keeps its place, so the eye knows where to look."""

from functools import partial

from swiftype.editing.text.layout import cells
from swiftype.model.suggestion import Suggestion
from swiftype.tui.view.rows import PLAIN, Chunk, Rows, margin_for, shortened, width_of
from swiftype.tui.view.themes import Look

# With less room than this for each, the bar takes another row.
_NARROWEST_SLOT = 13
_MARKS = {"correction": "✎ "}


class SuggestionBar(Rows):
    def draw(self, look: Look, width: int) -> None:
        if self.editor.prompt:
            self.show([], look.panel)  # Its keys mean nothing while something is being asked.
            return
        count = self.editor.settings.suggestions
        row_count = min(3, -(-count // max(1, width // _NARROWEST_SLOT)))
        per_row = -(-count // row_count)
        is_roomy = margin_for(width) > 1
        slots = [
            self._slot(number, offer, look, is_roomy)
            for number, offer in enumerate(self.editor.offers(), start=1)
        ]
        before = self.editor.typing.before
        typed = [before[offer.start :] for offer in self.editor.offers()]
        margin = Chunk(" " * margin_for(width))
        room = width - len(margin.text)
        rows = [
            [margin, *_spread(slots[first : first + per_row], typed[first:], per_row, room)]
            for first in range(0, row_count * per_row, per_row)
        ]
        self.show(rows, look.panel)

    def _slot(self, number: int, offer: Suggestion, look: Look, is_roomy: bool) -> list[Chunk]:
        name = f"accept_{number}"
        take = partial(self.editor.run, name)
        key = next(iter(self.editor.keymap.labels(name)), "")
        if self.editor.keymap.is_leader("escape"):
            key = key.removeprefix("Esc ")
        style = {"correction": look.correction, "phrase": look.phrase}.get(offer.kind, PLAIN)
        text = _MARKS.get(offer.kind, "") + offer.text.replace("\n", "↵")
        return [
            Chunk(
                f" {key} " if is_roomy else key, look.key if number > 1 else look.first_key, take
            ),
            Chunk(f" {text}", style if number > 1 else look.strong + style, take),
        ]


def _spread(slots: list[list[Chunk]], typed: list[str], places: int, width: int) -> list[Chunk]:
    """Set the slots on an even grid. A long one borrows room, and is cut only if there is none."""
    needs = [min(width, width_of(slot) + 1) for slot in slots]
    while sum(needs) > max(0, width):
        needs[needs.index(max(needs))] -= 1
    row: list[Chunk] = []
    for index, (key, word) in enumerate(slots):
        x = min(index * width // places, width - sum(needs[index:]))
        text = _fitted(word.text, typed[index], needs[index] - width_of([key]) - 1)
        row += [Chunk(" " * (x - width_of(row))), key, word._replace(text=text), Chunk(" ")]
    return row


def _fitted(text: str, typed: str, width: int) -> str:
    """Cut what was typed first, since completions differ only in the rest."""
    too_many = cells(text) - width
    if too_many > 0 and len(typed) > 1 and text[1:].lower().startswith(typed.lower()):
        text = " …" + text[1 + min(too_many + 1, len(typed)) :]
    return shortened(text, width)
