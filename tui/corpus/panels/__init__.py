"""The panels, in the order of the side bar."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from swiftype.tui.corpus.choices import Choices
from swiftype.tui.corpus.panels.base import Panel
from swiftype.tui.corpus.panels.context import ContextPanel
from swiftype.tui.corpus.panels.help import HelpPanel
from swiftype.tui.corpus.panels.look_up import LookUpPanel
from swiftype.tui.corpus.panels.neighbours import NeighboursPanel
from swiftype.tui.corpus.panels.reports import OverviewPanel, SectionPanel
from swiftype.tui.corpus.panels.tabbed import CloudsPanel, SourcesPanel, TopPanel
from swiftype.tui.corpus.panels.why import WhyPanel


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
