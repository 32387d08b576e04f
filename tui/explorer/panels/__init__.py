"""The panels, in the order of the side bar."""

from functools import partial

from swiftype.tui.explorer.panels.base import PanelEntry
from swiftype.tui.explorer.panels.by_order import CloudsPanel, SourcesPanel, TopPanel
from swiftype.tui.explorer.panels.concordance import ConcordancePanel
from swiftype.tui.explorer.panels.help import HelpPanel
from swiftype.tui.explorer.panels.look_up import LookUpPanel
from swiftype.tui.explorer.panels.neighbours import NeighboursPanel
from swiftype.tui.explorer.panels.reports import OverviewPanel, SectionPanel
from swiftype.tui.explorer.panels.why import WhyPanel

PANELS: dict[str, PanelEntry] = {
    "overview": PanelEntry("0", "Overview", OverviewPanel),
    "size": PanelEntry("1", "Size", partial(SectionPanel, "size")),
    "top": PanelEntry("2", "Top n-grams", TopPanel),
    "sources": PanelEntry("3", "Sources", SourcesPanel),
    "clouds": PanelEntry("4", "Clouds", CloudsPanel),
    "frequencies": PanelEntry("5", "Frequencies", partial(SectionPanel, "frequencies")),
    "coverage": PanelEntry("6", "Coverage", partial(SectionPanel, "coverage")),
    "diversity": PanelEntry("7", "Diversity", partial(SectionPanel, "diversity")),
    "foreign": PanelEntry("8", "Foreign", partial(SectionPanel, "foreign")),
    "pruning": PanelEntry("9", "Pruning", partial(SectionPanel, "pruning")),
    "look_up": PanelEntry("l", "Look up", LookUpPanel, starts_group=True),
    "neighbours": PanelEntry("b", "Neighbours", NeighboursPanel),
    "context": PanelEntry("c", "In context", ConcordancePanel),
    "why": PanelEntry("w", "Why this?", WhyPanel),
    "help": PanelEntry("?", "Keys", lambda state: HelpPanel(state, PANELS), starts_group=True),
}
