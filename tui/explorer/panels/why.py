"""Why each word is offered at the editor's cursor, or after any other text."""

from collections.abc import Hashable
from typing import ClassVar

from rich.text import Text

from swiftype.explore.queries.evidence import with_evidence
from swiftype.explore.report.terminal.explanations import explanation_lines
from swiftype.explore.report.terminal.paint import BOLD
from swiftype.support.printing import printable
from swiftype.tui.explorer.controls import tabs
from swiftype.tui.explorer.panels.base import Area, Content, Panel
from swiftype.tui.prompts import Field

_WIDEST = 110


class WhyPanel(Panel):
    hints: ClassVar = {"right": "next word", "/": "other text", "enter": "look up"}
    _chosen = 0
    _asked: Hashable = None
    _phrase = ""  # The longest n-gram that speaks for the chosen word.

    def subject(self) -> Hashable:
        if self._asked != (asked := (self.state.text, self.state.explain)):
            self._asked = asked
            self.choose_tab(0)
        return asked, self._chosen

    def make_content(self, area: Area) -> Content:
        state, palette, width = self.state, area.palette, min(area.width, _WIDEST)
        found = [with_evidence(state.predictor, state.text, each) for each in state.explain()]
        self._phrase = ""
        typed = printable(state.text.rpartition("\n")[2])[-(area.width - 2) :]
        head = [Text.assemble(typed, ("▏", palette.colour(0) + BOLD))]
        if not found:
            return Content.of([Text("Nothing is suggested there.", palette.faint)], [*head, Text()])
        labels = [printable(each.explanation.text) for each in found]
        head += [tabs(labels, self._chosen, palette), Text()]
        found = found[self._chosen :] + found[: self._chosen]
        matched = next((each.context for each in found[0].evidence if each.ngram_count), ())
        self._phrase = " ".join((*matched, found[0].word))
        return Content.of(explanation_lines(found, width, palette), head)

    def choose_tab(self, number: int) -> None:
        self._chosen = number % max(len(self.state.explain()), 1)
        self.to_top()

    def press(self, key: str) -> None:
        if key in ("left", "right"):
            self.choose_tab(self._chosen + (1 if key == "right" else -1))
        elif key == "/":
            self.state.prompt = Field("Text", on_change=self.state.ask_about)
        elif key == "enter" and self._phrase:
            self.state.look_up(self._phrase)
