"""Getting the panels ready in steps so short that a key never waits long for one."""

import gc
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from swiftype.model.errors import SwiftypeError

if TYPE_CHECKING:
    from swiftype.model.predictor import Predictor

_FIRST_SOURCES = 8  # As many as a wide screen sets side by side.


def _import_panels() -> None:
    import swiftype.tui.explorer.screen  # noqa: F401


def prefetch_steps(predictor: "Predictor") -> Iterator[object]:
    importing = threading.Thread(target=_import_panels)  # An import cannot be cut into steps.
    importing.start()
    while importing.is_alive():
        yield importing
    from swiftype.tui.explorer.screen import explorer_of

    with suppress(SwiftypeError):  # The panels will say what is wrong, if they are opened.
        state = explorer_of(predictor).state
        view = state.view
        yield view.shows("")
        for order in range(1, view.statistics.order + 1):
            yield view.top(None, order), view.spectrum(None, order)
        for commonest in view.top(None, 1)[:1]:  # Its followers bring in most pages of words.
            yield state.lookup.after((commonest.text,), view)
        for source in range(len(view.statistics.sources)):
            if source < _FIRST_SOURCES:
                yield view.top(source, 1), view.typical(source)
            yield view.spectrum(source, 1)
            gc.freeze()  # As at the start: a full collection would walk all these lists.
