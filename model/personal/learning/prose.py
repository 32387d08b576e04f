"""The writer's own prose in Markdown and in the body of a mail."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from swiftype.model.personal.learning.secrets import GAP

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n.*?\n\1[ \t]*$", re.DOTALL | re.MULTILINE)
SENDER_LABEL = "(?:From|Von|Van|Från|Fra|De|Da|Od|Lähettäjä|От|Kimden)"
_WROTE = (
    r"\b(?:schrieb|schreef|skrev|a\ écrit|escribió|ha\ scritto|kirjoitti|(?:на)?писал|пишет|yazdı)"
)
# In any language, what introduces another's text has an address in brackets, or a date and time.
_REPLIED_TO = (
    r"(?: (?:.{0,200}<\n)? .{0,200}@[\w.-]+> | .{0,40}\d{4}.{0,12}\d[:.]\d\d[, ] ) .{0,100}"
)
_UNQUOTED_REPLY = re.compile(rf"^{_REPLIED_TO}:\s*\n(?!\s*>)", re.MULTILINE | re.VERBOSE)
# A signature, or the start of someone else's message below the reply.
_END_OF_OWN_TEXT = re.compile(
    r"""^(?: --\ ?$ | _{20,}\s*$ | Begin\ forwarded\ message:
           | [ \t]*-{2,}\ ?[^\W\d][^-\n]{5,60}-{2,}\s*$
           | \*?SENDER[^\S\n]?:.*\n\s*
             \*?\w+(?:\ \w+)?[^\S\n]?:
           | (?: On\ .{10,200}\swrote | REPLIED_TO
               | (?=[^\n]{0,60}\d{4}).{0,200}(?:\n.{0,100}?)?WROTE.{0,100} )
             :\s*\n(?!\s*>) )""".replace("WROTE", _WROTE)
    .replace("SENDER", SENDER_LABEL)
    .replace("REPLIED_TO", _REPLIED_TO),
    re.MULTILINE | re.VERBOSE,
)
# "On 3 May, Ann <ann@example.org> wrote:" in any language, even where it is wrapped.
_ATTRIBUTION = re.compile(
    r"^(?:(?:(?:On|Am|Le|El) [^\d\n]*\d|.{0,30}\d{4}.{0,12}\d[:.]\d\d).*\n)?.*:[ \t]*\n(?=\s*>)",
    re.MULTILINE,
)
_QUOTED = re.compile(r"^[ \t]*[>|].*", re.MULTILINE)


def without_quoted_mail(body: str) -> str:
    own = _END_OF_OWN_TEXT.split(body.replace("\r\n", "\n"), maxsplit=1)[0]
    return _QUOTED.sub("", _ATTRIBUTION.sub("", own))


def without_replied_to(text: str) -> str:
    """For a text that is not known to be mail: only what is plainly someone else's goes."""
    return _QUOTED.sub("", _UNQUOTED_REPLY.split(text, maxsplit=1)[0] if "@" in text else text)


def markdown_prose(source: str) -> str:
    """One paragraph for each block, without code, quotations, HTML, addresses or front matter."""
    from markdown_it import MarkdownIt

    blocks, quote_depth = [], 0
    for token in MarkdownIt("commonmark").enable("table").parse(_FRONT_MATTER.sub("", source)):
        if token.tag == "blockquote":
            quote_depth += token.nesting
        elif token.type == "inline" and not quote_depth:
            blocks.append("".join(_inline_prose(token.children or [])))
    return "\n\n".join(blocks)


def _inline_prose(tokens: list["Token"]) -> Iterator[str]:
    in_code = False
    for token in tokens:
        if token.type == "html_inline":
            in_code = token.content.startswith(("<code", "<kbd", "<tt"))
        elif token.type == "text":
            yield GAP if in_code else token.content
        elif token.type.endswith("break"):
            yield " "
        elif token.type in ("code_inline", "image"):
            yield GAP
