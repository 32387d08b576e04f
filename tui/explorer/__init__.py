"""The corpus panels, and the other places where the editor meets its corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from swiftype.tui.explorer.screen import CorpusScreen

__all__ = ["CorpusScreen"]


def __getattr__(name: str) -> Any:
    # On demand, so that the editor can name this package's commands and start no slower.
    if name in __all__:
        return getattr(import_module("swiftype.tui.explorer.screen"), name)
    raise AttributeError(name)
