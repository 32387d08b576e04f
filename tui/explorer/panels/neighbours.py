"""The words that are used as one word is."""

import threading
from collections.abc import Hashable
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text

from swiftype.explore.report.blocks import Bars
from swiftype.explore.report.formats import PRECISE, Column
from swiftype.explore.report.terminal.bars import BarRows
from swiftype.explore.report.terminal.paint import PLAIN, heading, wrapped
from swiftype.model.text.tokeniser import is_word
from swiftype.tui.explorer.panels.base import Area, Content
from swiftype.tui.explorer.panels.look_up import PhrasePanel
from swiftype.tui.explorer.state import ExplorerState

if TYPE_CHECKING:
    from swiftype.explore.queries.similar_words import SimilarWords

_SHOWN = 50
_SOUGHT = 400  # Enough to fill the list once stop words and punctuation are hidden.
_WIDEST = 72
_ABOUT = "Words that stand between the same other words. 1 would be just the same company."

_Rows = list[tuple[str, float]]


class NeighboursPanel(PhrasePanel):
    hints: ClassVar = {"/": "look up", "enter": "walk on", "backspace": "back"}

    def __init__(self, state: ExplorerState) -> None:
        super().__init__(state)
        self._word = ""
        self._found: dict[str, _Rows] = {}
        self._shown: _Rows = []
        self._neighbours: SimilarWords | None = None
        self._lock = threading.Lock()

    def subject(self) -> Hashable:
        if self._word != (word := "".join(self.state.lookup.tokens_of(self.state.phrase[-1:]))):
            self._word = word
            self.to_top()
            self.state.in_background(lambda: self._found.update({word: self._find(word)}))
        return word, word in self._found

    def make_content(self, area: Area) -> Content:
        if not self._word:
            return self.invitation(area)
        width, palette, view = min(area.width, _WIDEST), area.palette, self.state.view
        title, found = f"Neighbours of “{self._word}”", self._found.get(self._word)
        title += ", in all sources" * (self.state.source is not None)
        head = [heading(title, width, palette), *wrapped(_ABOUT, width, palette.faint), Text()]
        self._shown = [row for row in found or () if view.shows(row[0])][:_SHOWN]
        bars = Bars("neighbours", title, "", self._shown, Column("Likeness", PRECISE), colour=3)
        self.charts = [bars]
        if not self._shown:
            empty = "Reading the model…" if found is None else "The model knows too little of it."
            return Content.of([Text(empty, palette.faint)], head)
        rows = BarRows(bars, width, palette)

        def row(y: int) -> Text:
            return rows.row(y, palette.cursor if y == self.cursor else PLAIN)

        return Content(head, len(rows), row, len(rows))

    def press(self, key: str) -> None:
        if key == "enter" and self._shown:
            self.state.follow((self._shown[self.cursor][0],))
        else:
            super().press(key)

    def _find(self, spelling: str) -> _Rows:
        from swiftype.explore.queries.similar_words import SimilarWords  # It brings in numpy.

        model = self.state.model
        if (word := model.find(spelling)) is None:
            return []
        with self._lock:
            self._neighbours = self._neighbours or SimilarWords(model.store)
        nearest = self._neighbours.of(word, _SOUGHT)
        spelled = [(model.vocabulary.spelling(each), likeness) for each, likeness in nearest]
        return [row for row in spelled if is_word(row[0]) == is_word(spelling)]
