"""A user's own words in their files: text, Markdown without its code, and the mail they sent."""

import io
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath

from swiftype.build import mail
from swiftype.build.decoding import NotTextError, TextReader
from swiftype.build.documents import DECOMPRESSORS, STANDARD_INPUT, Document, reading
from swiftype.build.options import TextOptions
from swiftype.build.selection import select
from swiftype.model.errors import CorpusError, OptionError
from swiftype.model.locations import user_path
from swiftype.model.personal.learning.prose import MARKDOWN_SUFFIXES, markdown_prose
from swiftype.model.privacy import is_private

MOST_CHARACTERS = 20_000_000  # Of one text file. A mailbox may be of any size.
_TEXT_SUFFIXES = ("", ".txt", ".text", ".rst", ".org", *MARKDOWN_SUFFIXES)
_MOST_PIPED_BYTES = 4 * MOST_CHARACTERS
_SENDERS_SHOWN = 3


@dataclass
class OwnWriting:
    texts: list[str] = field(default_factory=list)
    files: int = 0
    messages: int = 0
    left_out: Counter[str] = field(default_factory=Counter)  # By reason.
    unused_excludes: list[str] = field(default_factory=list)


def read_own_writing(
    sources: Iterable[str],
    *,
    senders: Collection[str] = (),
    encoding: str | None = None,
    exclude: Collection[str] = (),
    on_file: Callable[[float], None] = lambda share: None,
) -> OwnWriting:
    """Everything is read before anything is learned, so that a bad file changes nothing.

    `senders` are the user's addresses. Without them, mail is theirs if it is filed as sent, or if
    all of it has one sender.
    """
    found = OwnWriting()
    letters = _Letters({mail.address_in(sender) for sender in senders})
    with ExitStack() as archives:
        options = TextOptions(encoding=encoding, exclude=list(exclude))
        selection = select(_with_mail_folders(sources), options, archives, one_locale=False)
        found.left_out.update(each.reason for each in selection.left_out)
        found.unused_excludes = selection.unused_excludes
        for number, document in enumerate(selection.documents):
            on_file(number / len(selection.documents))
            try:
                _read(document, encoding, found, letters)
            except NotTextError:
                if document.is_named:
                    raise
                found.left_out["not text"] += 1
    bodies = letters.own()
    found.texts += bodies
    found.messages = len(bodies)
    found.left_out += Counter({"mail from others": letters.senders.total() - len(bodies)})
    return found


class _Letters:
    """Keeps a message's text only while it may turn out to be the user's."""

    def __init__(self, addresses: set[str]) -> None:
        self._addresses = addresses
        self.senders: Counter[str] = Counter()
        self._own: list[str] = []
        self._of_only_sender: list[str] = []

    def add(self, raw: bytes, location: str) -> None:
        letter = mail.Letter(raw)
        self.senders[letter.sender] += 1
        is_sent = letter.has_sent_label or mail.is_sent_folder(location)
        if letter.sender in self._addresses if self._addresses else is_sent:
            self._own.append(letter.own_text())
        elif not self._addresses and len(self.senders) == 1 and not mail.is_inbox(location):
            self._of_only_sender.append(letter.own_text())

    def own(self) -> list[str]:
        found = self._own + (self._of_only_sender if len(self.senders) == 1 else [])
        if self.senders and not found:
            commonest = ", ".join(name for name, _ in self.senders.most_common(_SENDERS_SHOWN))
            problem = (
                f"no mail is from {', '.join(sorted(self._addresses))}"
                if self._addresses
                else "say which mail is yours with --from ADDRESS"
            )
            raise OptionError(f"{problem}; the commonest senders: {commonest}")
        return found


def _read(document: Document, encoding: str | None, found: OwnWriting, letters: _Letters) -> None:
    path = PurePath(document.location)
    decompress = DECOMPRESSORS.get(path.suffix.lower())
    suffix = (PurePath(path.stem) if decompress else path).suffix.lower()
    if is_private(path):
        found.left_out["holds secrets"] += 1
        return
    messages_before = letters.senders.total()
    with reading(document.location):
        if not document.size:  # It may be a pipe, which can be read only once.
            with document.open() as pipe:
                held = pipe.read(_MOST_PIPED_BYTES + 1)
            if len(held) > _MOST_PIPED_BYTES:
                raise CorpusError(f"{path}: over {_MOST_PIPED_BYTES:,} bytes; name the files")
            document = replace(document, open=partial(io.BytesIO, held))
        with document.open() as stored:
            file = decompress(stored) if decompress else stored
            is_single = suffix == ".eml" or path.parent.name in ("cur", "new")
            for raw in mail.messages_in(file, is_single):
                letters.add(raw, document.location)
    if letters.senders.total() > messages_before:
        return
    if (
        suffix in (".mbox", ".mbx", ".eml") and document.size
    ):  # As text, it would teach others' words.
        raise CorpusError(f"{path}: does not start as mail does")
    is_maildir_part = (Path(path).parent / "cur").is_dir() or (
        path.parent.name == "tmp" and (Path(path).parents[1] / "cur").is_dir()
    )
    if not document.is_named and (suffix not in _TEXT_SUFFIXES or is_maildir_part):
        found.left_out["not prose"] += 1
        return
    text = ""
    for piece in TextReader(document, encoding):
        text += piece.text
        if len(text) > MOST_CHARACTERS:
            raise CorpusError(f"{path}: over {MOST_CHARACTERS:,} characters; split it")
    found.texts.append(markdown_prose(text) if suffix in MARKDOWN_SUFFIXES else text)
    found.files += 1


def _with_mail_folders(sources: Iterable[str]) -> Iterator[str]:
    """A Maildir's folders are hidden ones, such as `.Sent`."""
    for source in sources:
        yield source
        if source != STANDARD_INPUT:
            folders = user_path(source).glob(".*/cur")
            yield from (os.fspath(cur.parent) for cur in sorted(folders))
