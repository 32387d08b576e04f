"""New values for a TOML array of strings with comments in it, which tomlkit would drop."""

import re
import tomllib

import tomlkit

_COMMENT_OR_STRING = re.compile(
    r"""[ \t]*\#[^\r\n]*
    | "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5}
    | "(?:\\.|[^"\\])*" | '[^']*' """,
    re.VERBOSE | re.DOTALL,
)


def comments_in(toml: str) -> list[str]:
    tokens = (token.lstrip() for token in _COMMENT_OR_STRING.findall(toml))
    return [token for token in tokens if token.startswith("#")]


def with_values(array: str, values: list[str]) -> str:
    """A comment stays beside its value. If that value goes, its line is commented out."""
    opening, rows = _rows(array)
    beside = {value: comment for value, comment in reversed(rows) if value in values}
    staying, waiting = [value for value in values if value in beside], list(values)
    lines: list[str] = []
    met: set[str] = set()

    def take(count: int) -> None:
        lines.extend(f"{_quoted(value)},{beside.pop(value, '')}" for value in waiting[:count])
        del waiting[:count]

    for value, comment in rows:
        if value is None:
            lines.append(comment.lstrip())
        elif value in values and value not in met:
            met.add(value)
            take(waiting.index(staying.pop(0)) + 1)
        elif comment:
            lines.append(f"# {_quoted(value)},{comment}")
    take(len(waiting))
    first_indent = re.search(r"\n([ \t]*)[^\s\]]", array)
    indent = first_indent[1] if first_indent else "  "
    line_end = "\r\n" if "\r\n" in array else "\n"
    return line_end.join([f"[{opening}", *(indent + line for line in lines), "]"])


def _rows(array: str) -> tuple[str, list[tuple[str | None, str]]]:
    """The comment after the bracket, and each value with its comment. A lone comment has None."""
    rows: list[tuple[str | None, str]] = [(None, "")]
    end = 0
    for token in _COMMENT_OR_STRING.finditer(array):
        if not token[0].lstrip().startswith("#"):
            rows.append((tomllib.loads(f"value = {token[0]}")["value"], ""))
        elif "\n" in array[end : token.start()]:
            rows.append((None, token[0]))
        else:
            rows[-1] = rows[-1][0], token[0]
        end = token.end()
    return rows[0][1], rows[1:]


def _quoted(value: str) -> str:
    return tomlkit.item(value).as_string()
