"""Mail messages: where each starts, who sent it, and what the sender wrote in it."""

import email
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from html.parser import HTMLParser
from pathlib import PurePath
from typing import IO

from swiftype.model.personal.learning.prose import without_quoted_mail

_MOST_MESSAGE_BYTES = 2_000_000  # The text comes first. What lies beyond is attachments.
_HEADER = re.compile(rb"[A-Z][\w-]*:[ \t]", re.IGNORECASE)
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S+ ")
_SENT = re.compile(
    r"(?:^|[ ./])(?:sent|gesendete?|lähetetyt|отправленные)(?:mail)?\b", re.IGNORECASE
)
_ESCAPED_FROM = re.compile(rb"^>(>*From )")


def address_in(sender: str) -> str:
    return parseaddr(sender)[1].lower()


def is_sent_folder(location: str) -> bool:
    return any(map(_SENT.search, _box_names(location)))


def is_inbox(location: str) -> bool:
    return any(name.lower().partition(".")[0] == "inbox" for name in _box_names(location)[:1])


def _box_names(location: str) -> list[str]:
    path = PurePath(location)
    if path.parent.name in ("cur", "new"):
        return [path.parents[1].name]
    return [path.parent.name] if path.suffix == ".eml" else [path.name, path.parent.name]


def messages_in(file: IO[bytes], is_single: bool) -> Iterator[bytes]:
    """Nothing if the file is not mail. Not `mailbox`, which reads neither pipes nor archives."""
    lines = iter(lambda: file.readline(_MOST_MESSAGE_BYTES), b"")
    first = next(lines, b"")
    if is_single and _HEADER.match(first):
        yield first + file.read(_MOST_MESSAGE_BYTES)
        return
    message = bytearray(next(lines, b""))
    if not (_SEPARATOR.match(first) and _HEADER.match(message)):
        return
    separator = b""  # A line that starts the next message, if a header follows it.
    for line in lines:
        if separator and _HEADER.match(line):
            yield bytes(message)
            message.clear()
        else:
            message += separator
        separator = line if _SEPARATOR.match(line) else b""
        if not separator and len(message) < _MOST_MESSAGE_BYTES:
            message += _ESCAPED_FROM.sub(rb"\1", line)
    yield bytes(message)


class Letter:
    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        headers = BytesHeaderParser().parsebytes(raw)
        self.sender = address_in(str(headers.get("From", ""))) or "nobody"
        self.has_sent_label = "Sent" in str(headers.get("X-Gmail-Labels", "")).split(",")

    def own_text(self) -> str:
        parts = list(_body_parts(email.message_from_bytes(self._raw)))
        part = min(parts, key=lambda each: each.get_content_subtype() != "plain", default=None)
        payload = part.get_payload(decode=True) if part is not None else None
        if part is None or not isinstance(payload, bytes):
            return ""
        try:
            text = payload.decode(part.get_content_charset("utf-8"), "replace")
        except (LookupError, ValueError):  # No such character set.
            return ""
        if part.get_content_subtype() == "html":
            text = _HtmlText(text).text
        return without_quoted_mail(text)


def _body_parts(message: Message) -> Iterator[Message]:
    """Not `walk`, which would go into attached messages."""
    payload = message.get_payload()
    if message.get_content_disposition() == "attachment":
        return
    if message.get_content_maintype() == "multipart" and isinstance(payload, list):
        for part in payload:
            yield from _body_parts(part) if isinstance(part, Message) else ()
    elif message.get_content_type() in ("text/plain", "text/html"):
        yield message


class _HtmlText(HTMLParser):
    """The text, with a quotation as one quoted line."""

    _SKIPPED = ("blockquote", "style", "script", "head", "pre", "code")
    _BREAKS = ("p", "div", "br", "li", "tr", "h1", "h2", "h3")

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self._depth = "", 0
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._depth += tag in self._SKIPPED
        self.text += "\n>\n" if tag == "blockquote" else "\n" * (tag in self._BREAKS)

    def handle_endtag(self, tag: str) -> None:
        self._depth = max(self._depth - (tag in self._SKIPPED), 0)
        self.text += "\n" * (tag in self._BREAKS)

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.text += re.sub(r"\s+", " ", data)
