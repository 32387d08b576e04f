"""Mail messages: where each starts, who sent it, and what the sender wrote in it."""

import email
import mailbox
import re
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import closing
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from html.parser import HTMLParser
from pathlib import Path
from typing import IO

from swiftype.build.run.workspace import work_folder
from swiftype.model.personal.learning.prose import SENDER_LABEL, without_quoted_mail
from swiftype.support.privacy import create_private

MOST_MESSAGE_BYTES = 2_000_000  # The text comes first. What lies beyond is attachments.
# Header lines, up to one that only mail has.
_HEADERS = rb"(?:[\w-]+:.*\n|[ \t].*\n)*?(?i:from|received|return-path|message-id|x-[\w-]+):"
_MESSAGE_START = re.compile(_HEADERS)
_MAILBOX_START = re.compile(rb"\s*From .*\n" + _HEADERS)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
# Headers as mail programs save or print them, in any language, with the sender's among them.
_SENDER_LINE = re.compile(
    rf"^(?:[ *]*{SENDER_LABEL}[ *]*:|[^<\n]{{0,80}}<\S+@\S+>.*\n(?=\w+:.*@))",
    re.MULTILINE | re.IGNORECASE,
)
_LEAST_HEADERS = 3  # Where none has an address. `From: London` and `To: Paris` are no mail.
_HEADER_LINE = re.compile(r"[ *]*[^\W\d][\w-]*(?: \w+)?[ *]*:")


def address_in(sender: str) -> str:
    """A comma in a name without quotes makes it look like two addresses."""
    return parseaddr(sender[max(sender.rfind("<"), 0) :])[1].lower()


def starts_mailbox(head: bytes) -> bool:
    return _MAILBOX_START.match(head.removeprefix(BOM_UTF8)) is not None


def starts_message(head: bytes) -> bool:
    return _MESSAGE_START.match(head.removeprefix(BOM_UTF8).lstrip()) is not None


def messages_in_file(path: Path) -> Iterator[bytes]:
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            yield _ESCAPED_FROM.sub(rb"\1", box.get_file(key).read(MOST_MESSAGE_BYTES))


def messages_in_stream(head: bytes, rest: IO[bytes]) -> Iterator[bytes]:
    """`mailbox` takes only a path, so a pipe or an archive's member is copied to a private file."""
    with work_folder(None) as folder:
        with (path := create_private(Path(folder, "mbox"))).open("wb") as copy:
            copy.write(head.removeprefix(BOM_UTF8))
            shutil.copyfileobj(rest, copy)
        yield from messages_in_file(path)


def split_at_headers(text: str) -> tuple[str, str]:
    """The text before a mail that was saved or pasted into it, and that mail if there is one."""
    for sender in _SENDER_LINE.finditer(text):
        start = above = sender.start()
        while above:
            above = text.rfind("\n", 0, above - 1) + 1
            if _HEADER_LINE.match(text, above):
                start = above
            elif text[above] not in " \t":  # An indented line goes on with the header above it.
                break
        # Some programs put each value on a line of its own.
        lines = text[start : sender.start() + 1000].partition("\n\n")[0].split("\n")
        near = lines[: text.count("\n", start, sender.start()) + 2 * _LEAST_HEADERS]
        headers = sum(bool(_HEADER_LINE.match(line)) for line in near)
        if any("@" in line for line in near) or headers >= _LEAST_HEADERS:
            return text[:start], text[start:]
    return text, ""


class Letter:
    def __init__(self, raw: bytes) -> None:
        self._raw = raw.removeprefix(BOM_UTF8).lstrip()
        headers = BytesHeaderParser().parsebytes(self._raw)
        self.sender = address_in(str(headers.get("From", ""))) or "an unknown sender"
        self.has_sent_label = "Sent" in map(str.strip, str(headers["X-Gmail-Labels"]).split(","))

    def own_text(self) -> str:
        parts = list(_body_parts(email.message_from_bytes(self._raw)))
        part = min(parts, key=lambda each: each.get_content_subtype() != "plain", default=None)
        payload = part.get_payload(decode=True) if part is not None else None
        if part is None or not isinstance(payload, bytes):
            return ""
        try:
            text = payload.decode(part.get_content_charset("utf-8"), "replace")
        except (LookupError, ValueError):  # Such as `unknown-8bit`. Garbled words are not learned.
            text = payload.decode(errors="replace")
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
