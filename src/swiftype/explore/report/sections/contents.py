"""The report's table of contents: its sections, in order."""

from collections.abc import Callable, Collection, Sequence

from swiftype.build.read.left_out import HOLDS_SECRETS, INCLUDING_SECRETS
from swiftype.explore.report.blocks import Block, Section, Table
from swiftype.explore.report.formats import TEXT, Column
from swiftype.explore.report.scope import Scope
from swiftype.explore.report.sections import frequencies, sizes, word_lists
from swiftype.support.printing import counted

SECTIONS: dict[str, tuple[str, Callable[[Scope], Sequence[Block]]]] = {
    "size": ("Size", sizes.sizes),
    "top": ("Top n-grams", word_lists.top_lists),
    "sources": ("Sources", word_lists.side_by_side),
    "clouds": ("Clouds", word_lists.clouds),
    "frequencies": ("Frequencies", frequencies.distribution),
    "coverage": ("Coverage", frequencies.coverage),
    "diversity": ("Diversity", frequencies.diversity),
    "foreign": ("Foreign words", word_lists.foreign),
    "pruning": ("Pruning", sizes.pruning),
}


def make_sections(scope: Scope, names: Collection[str] = ()) -> list[Section]:
    """With no names, all that have something to say."""
    is_lone = len(scope.statistics.sources) == 1
    wanted = names or [name for name in SECTIONS if not (is_lone and name == "sources")]
    sections = [
        Section(name, title, make(scope))
        for name, (title, make) in SECTIONS.items()
        if name in wanted
    ]
    return sections + [_left_out(scope)] * bool(scope.left_out)


def _left_out(scope: Scope) -> Section:
    """Whichever sections are asked for, since every figure lacks these files."""
    has_secrets = any(each.reason == HOLDS_SECRETS for each in scope.left_out)
    columns = [Column("File", TEXT), Column("Reason", TEXT)]
    note = f"Some seem to hold secrets: {INCLUDING_SECRETS}." * has_secrets
    table = Table("left-out", "Files that were not read", note, columns, scope.left_out)
    return Section("left-out", "Left out", [table])


def describe(scope: Scope) -> str:
    """One line on what the figures are of."""
    figures, hidden = scope.figures, scope.view.hiding.names
    where = counted(figures.files, "file") if scope.source is None else figures.name
    parts = [
        f"{counted(figures.words, 'word')} in {where}",
        f"language {scope.statistics.language}",
        f"hidden: {', '.join(hidden) or 'nothing'}",
    ]
    return " · ".join(parts)
