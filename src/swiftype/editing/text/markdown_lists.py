"""The marks that start a line of a Markdown list or quote, and those that the next line needs."""

import re
from typing import NamedTuple

_BULLET = r"(?:[-*+]|\d{1,3}[.)])"  # Three digits, so that a year is no item.
_LEAD = re.compile(
    rf"""(?P<outer> (?:[ \t>]|{_BULLET}[ \t]+(?={_BULLET}[ \t]|>))* )
         (?: (?P<bullet>{_BULLET}) (?P<gap>[ \t]+) (?P<box>\[[ xX]\](?:[ \t]+|$))? )?""",
    re.VERBOSE,
)
_RULE = re.compile(r"[ \t>]*([-*])(?:[ \t]*\1){2,}[ \t]*")
_ONE_MARK = re.compile(rf"[ \t]*{_BULLET} |> ")
_LOOK_BACK = 200  # Rows in which an earlier item is sought.


class Lead(NamedTuple):
    """All that stands before a line's own text."""

    outer: str  # The indent, quote marks, and bullets of lists that start on the same line.
    bullet: str  # Or number.
    gap: str
    box: str

    @property
    def text(self) -> str:
        return "".join(self)


def lead_of(line: str) -> Lead:
    match = None if _RULE.fullmatch(line) else _LEAD.match(line)
    return Lead(*match.groups("")) if match else Lead("", "", "", "")


def next_lead(lines: list[str], row: int) -> str:
    """What starts the line after this one."""
    lead = lead_of(lines[row])
    bullet = lead.bullet
    if number := bullet[:-1]:
        earlier = _item_above(lines, row, len(lead.outer) + 1)
        if earlier is None or lead_of(lines[earlier])[:2] != lead[:2]:  # Some number all alike.
            bullet = f"{int(number) + 1:0{len(number)}}{bullet[-1]}"
    return re.sub(r"[^\s>]", " ", lead.outer) + bullet + lead.gap + "[ ] " * bool(lead.box)


def without_last_level(lines: list[str], row: int) -> str:
    """What takes the place of an empty item, quote line or indent."""
    lead = lead_of(lines[row])
    outer = lead.outer.rstrip()
    parent = _item_above(lines, row, len(lead.outer))
    if parent is not None and lead_of(lines[parent]).outer.rstrip() == outer:
        return next_lead(lines, parent)
    if not lead.bullet:
        outer = outer[:-1].rstrip()
    # Without an empty line between, Markdown would count what follows as part of the last item.
    return f"{outer}\n{outer} " if outer else "\n" * bool(lead.text.strip())


def with_own_mark(given: str, typed: str) -> str | None:
    """One lead, where the writer has typed a bullet or quote mark after the one `given`."""
    lead = lead_of(given)
    if not _ONE_MARK.fullmatch(typed):
        return None
    if typed == "> ":
        return given if lead.outer.strip() and not lead.bullet else None
    return lead.outer + typed if lead.bullet else None


def _item_above(lines: list[str], row: int, column: int) -> int | None:
    """The nearest item of the same list, or of one around it, whose bullet is left of `column`."""
    for above in reversed(range(max(row - _LOOK_BACK, 0), row)):
        lead = lead_of(lines[above])
        if lead.bullet and len(lead.outer) < column:
            return above
        if lines[above] and not lead.text:
            break
    return None
