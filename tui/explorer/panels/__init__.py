"""The panels, in the order of the side bar."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from swiftype.tui.explorer.panels.base import Panel
from swiftype.tui.explorer.panels.context import ContextPanel
from swiftype.tui.explorer.panels.help import HelpPanel
from swiftype.tui.explorer.panels.look_up import LookUpPanel
from swiftype.tui.explorer.panels.neighbours import NeighboursPanel
from swiftype.tui.explorer.panels.reports import OverviewPanel, SectionPanel
from swiftype.tui.explorer.panels.tabbed import CloudsPanel, SourcesPanel, TopPanel
from swiftype.tui.explorer.panels.why import WhyPanel
from swiftype.tui.explorer.state import Choices


class Entry(NamedTuple):
    key: str
    title: str
    make: Callable[[Choices], Panel]
    starts_group: bool = False


PANELS = {
    "overview": Entry("0", "Overview", OverviewPanel),
    "size": Entry("1", "Size", partial(SectionPanel, "size")),
    "top": Entry("2", "Top n-grams", TopPanel),
    "sources": Entry("3", "Sources", SourcesPanel),
    "clouds": Entry("4", "Clouds", CloudsPanel),
    "frequencies": Entry("5", "Frequencies", partial(SectionPanel, "frequencies")),
    "coverage": Entry("6", "Coverage", partial(SectionPanel, "coverage")),
    "diversity": Entry("7", "Diversity", partial(SectionPanel, "diversity")),
    "foreign": Entry("8", "Foreign", partial(SectionPanel, "foreign")),
    "pruning": Entry("9", "Pruning", partial(SectionPanel, "pruning")),
    "look_up": Entry("l", "Look up", LookUpPanel, starts_group=True),
    "neighbours": Entry("b", "Neighbours", NeighboursPanel),
    "context": Entry("c", "In context", ContextPanel),
    "why": Entry("w", "Why this?", WhyPanel),
    "help": Entry("?", "Keys", HelpPanel, starts_group=True),
}
