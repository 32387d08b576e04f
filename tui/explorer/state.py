"""What all the panels share: the model, the switches, and the phrase that is being followed."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from swiftype.explore.figures.corpus_view import CorpusView, HiddenWords
from swiftype.explore.queries.lookup import Lookup, Phrase
from swiftype.explore.report.scope import Scope
from swiftype.model.errors import SwiftypeError
from swiftype.model.ngram.store.statistics import Statistics
from swiftype.model.predictor import Predictor
from swiftype.model.suggestion import Explanation
from swiftype.tui.prompts import Field, Menu, Notice, nothing

_HEAD_START = 0.03  # Seconds for the frame, which would else share the interpreter with the job.

# The key of each switch, with its field of `Hiding` and its label.
SWITCHES = {
    "x": ("stop_words", "stop words"),
    "p": ("profanity", "profanity"),
    "j": ("jargon", "tweet jargon"),
    "u": ("words", "own list"),
}


class ExplorerState:
    def __init__(self, predictor: Predictor) -> None:
        self.predictor, self.model = predictor, predictor.model
        self.statistics = Statistics(self.model.store.section)
        self.lookup = Lookup(self.model, self.statistics)
        self.view = CorpusView(self.statistics, HiddenWords())
        self.panel = "overview"
        self.source: int | None = None
        self.order = 1
        self.trail: list[Phrase] = []  # The phrases looked up, the present one last.
        self.text = ""  # What stands before the editor's cursor.
        self.explain: Callable[[], list[Explanation]] = list  # What is offered there, and why.
        self.is_private = False
        self.prompt: Field | Menu | None = None
        self.notice: Notice | None = None
        self.is_open = True
        self.on_news: Callable[[], Any] = nothing  # Called from another thread.

    @property
    def phrase(self) -> Phrase:
        return self.trail[-1] if self.trail else ()

    def ask_about(self, text: str, explain: Callable[[], list[Explanation]] | None = None) -> None:
        self.text, self.explain = text, cache(explain or partial(self.predictor.explain, text))

    def scope(self, length: int, orders: Sequence[int] = ()) -> Scope:
        return Scope(self.view, self.source, orders or range(1, self.statistics.order + 1), length)

    def hide(self, **switches: Any) -> None:
        self.view = CorpusView(self.statistics, replace(self.view.hiding, **switches))

    def follow(self, phrase: Phrase) -> None:
        if phrase and phrase != self.phrase:
            self.trail.append(phrase)

    def look_up(self, text: str) -> None:
        """Text from a list is tokens already: cutting `<num>` again would spoil it."""
        tokens = tuple(text.split(" "))
        is_cut = all(self.model.find(token) is not None for token in self.lookup.tokens_of(tokens))
        self.follow(tokens if is_cut else self.lookup.phrase_of(text))
        self.panel = "look_up"

    def in_background(self, job: Callable[[], None]) -> None:
        def run() -> None:
            try:
                job()
            except SwiftypeError as error:
                self.notice = Notice(str(error), is_error=True)
            except Exception:
                if self.is_open:  # Otherwise the model may have been closed under the job.
                    raise
            self.on_news()

        timer = threading.Timer(_HEAD_START, run)
        timer.daemon = True
        timer.start()
