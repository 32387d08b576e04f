"""A document's bytes as pieces of text that end at line ends."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any, NamedTuple

from swiftype.build.read.decompression import DECOMPRESSORS
from swiftype.build.read.finding_files import CorpusDocument, reading
from swiftype.build.read.left_out import HOLDS_SECRETS, INCLUDING_SECRETS
from swiftype.model.errors import CorpusError
from swiftype.support.privacy import holds_key

PIECE_CHARACTERS = 1 << 19
_HEAD_BYTES = 8192
# Control characters, less those that text files have: white space, Ctrl+Z and Escape.
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Greedy, so that each finds the last place. Long words are no abbreviations.
_PLACES_TO_CUT = [re.compile(r"(?s).*[^\W\d]{7}[.!?] (?=\w)"), re.compile(r"(?s).*\s")]


class NotTextError(CorpusError):
    """Raised before any of a document is given, so that it can be left out for this `reason`."""

    reason = "not text"


class SecretError(NotTextError):
    reason = HOLDS_SECRETS


class TextPiece(NamedTuple):
    """Lines that each end in a line feed, or one part of a line too long to hold at once."""

    text: str
    carried: int = 0  # Characters of the first line that earlier pieces held.


class _Counting(io.RawIOBase):
    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.bytes_read = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read1(len(buffer))  # A full read would keep Ctrl+C waiting on a pipe.
        buffer[: len(data)] = data
        self.bytes_read += len(data)
        return len(data)


class TextReader:
    def __init__(self, document: CorpusDocument, encoding: str | None) -> None:
        self._document = document
        is_utf8 = codecs.lookup(encoding or "utf-8").name == "utf-8"
        self._encoding = "utf-8-sig" if is_utf8 else str(encoding)
        self._stored = self._plain = _Counting(io.BytesIO())

    @property
    def stored_bytes_read(self) -> int:
        return min(self._stored.bytes_read, self._document.size)

    @property
    def text_bytes_read(self) -> int:
        return self._plain.bytes_read

    def __iter__(self) -> Iterator[TextPiece]:
        location = self._document.location
        with reading(location), self._document.open() as file:
            self._stored = self._plain = _Counting(file)
            if decompress := DECOMPRESSORS.get(PurePath(location).suffix.lower()):
                self._plain = _Counting(decompress(io.BufferedReader(self._stored)))
            buffered = io.BufferedReader(self._plain, 1 << 18)
            try:
                self._check_head(buffered.peek()[:_HEAD_BYTES])
                yield from self._checked_pieces(io.TextIOWrapper(buffered, self._encoding))
            except CorpusError:
                # Damage can look like another kind of file. The checksum at the end tells.
                while (decompress or self._document.is_member) and self._plain.read(1 << 18):
                    pass
                raise

    def _checked_pieces(self, text: IO[str]) -> Iterator[TextPiece]:
        location = self._document.location
        try:
            for number, piece in enumerate(_pieces(text)):
                if not number and not self._document.may_hold_secrets and holds_key(piece.text):
                    raise SecretError(f"{location}: {HOLDS_SECRETS} ({INCLUDING_SECRETS})")
                yield piece
        except UnicodeError:
            raise CorpusError(
                f"{location}: not {self._encoding.removesuffix('-sig').upper()} text;"
                " name its encoding, such as --encoding cp1252"
            ) from None

    def _check_head(self, head: bytes) -> None:
        """Refuse a wrong encoding, or binary data.

        A tenth of random bytes are controls, so 3% condemn what does not decode. What does decode
        may be a log full of them, and needs 30%.
        """
        location = self._document.location
        text = head.decode(self._encoding, "replace")
        # Without a mark, UTF-16 passes for UTF-8 with a NUL in every other byte.
        few, many = sorted([text[0::2].count("\0"), text[1::2].count("\0")])
        has_mark = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        is_wide = many > len(text) * 0.3 and few <= many // 20
        if is_wide or (has_mark and not codecs.lookup(self._encoding).name.startswith(_WIDE)):
            name = "utf-16" if has_mark else "utf-16-be" if head[0] == 0 else "utf-16-le"
            name = "utf-32" if head.startswith(codecs.BOM_UTF32_LE) else name
            raise CorpusError(f"{location}: looks like {name.upper()}; pass --encoding {name}")
        if head.startswith(codecs.BOM_UTF8) and self._encoding != "utf-8-sig":
            raise CorpusError(f"{location}: is marked as UTF-8; leave out --encoding")
        is_undecodable = "\ufffd" in text[:-1] or "\ufffd" in head.decode(errors="replace")[:-1]
        if len(_CONTROLS.findall(text)) > len(text) * (0.03 if is_undecodable else 0.3):
            raise NotTextError(f"{location}: not a text file")


_WIDE = ("utf-16", "utf-32")


def _pieces(stream: IO[str]) -> Iterator[TextPiece]:
    rest, carried = "", 0
    while text := stream.read(PIECE_CHARACTERS):
        text = rest + text
        if end := text.rfind("\n") + 1:
            yield TextPiece(text[:end], carried)
            carried = 0
        elif len(text) > PIECE_CHARACTERS:
            matches = (pattern.match(text, len(text) // 2) for pattern in _PLACES_TO_CUT)
            end = next((match.end() for match in matches if match), len(text))
            yield TextPiece(text[:end], carried)
            carried += end
        rest = text[end:]
    if rest or carried:
        yield TextPiece(rest + "\n", carried)
