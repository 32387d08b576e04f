"""Getting the panels ready in steps so short that a key never waits long for one."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from swiftype.model.errors import SwiftypeError

if TYPE_CHECKING:
    from swiftype.model.predictor import Predictor

_FIRST_SOURCES = 8  # As many as a wide screen sets side by side.


def prefetch_steps(predictor: "Predictor") -> Iterator[object]:
    """First the panels' code, then their figures. The caller lets keys in at each `yield`.

    Each import brings in a few milliseconds of code that those before it have not. On a thread,
    they would halve the speed of any key that came meanwhile.
    """
    from swiftype.explore.figures import spectrum

    yield spectrum
    from swiftype.explore.queries import lookup

    yield lookup
    from swiftype.build import options

    yield options
    from swiftype.explore.report import blocks

    yield blocks
    from swiftype.explore.report.sections import contents

    yield contents
    from swiftype.explore.report.terminal import layout

    yield layout
    from swiftype.tui.explorer import panels

    yield panels
    from swiftype.tui.explorer import screen

    yield screen
    with suppress(SwiftypeError):  # The panels will say what is wrong, if they are opened.
        state = screen.explorer_of(predictor).state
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
