"""Keyed hashes of words, n-grams and paragraphs. Each store has a random key of its own."""

import os
from hashlib import blake2b
from sqlite3 import Connection
from typing import Any

_MASK = (1 << 63) - 1  # SQLite's integers are signed.
_ODD = 0x3F58476D1CE4E5B9


class Hasher:
    def __init__(self, connection: Connection) -> None:
        """Inside a transaction that writes, since the first one makes the key."""
        row = connection.execute("SELECT CAST(key AS BLOB) FROM hash_key").fetchone()
        key = row[0] if row and row[0] else os.urandom(32)
        connection.execute("INSERT OR IGNORE INTO hash_key VALUES (?)", [key])
        self._keyed = blake2b(key=key[:32], digest_size=8)

    def of(self, token: str) -> int:
        """0 for the empty string, which stands for no token."""
        digest = self._keyed.copy()
        digest.update(token.encode(errors="replace"))
        return int.from_bytes(digest.digest()) & _MASK if token else 0

    def of_fingerprint(self, fingerprint: int) -> int:
        return self.of(f" {fingerprint}")  # No token has a space.


def ngram_hash(word: Any, last: Any, earlier: Any) -> Any:
    """From the hashes of its tokens, as integers or as arrays. A word's own is the word's hash."""
    return (word + _scrambled(last + _scrambled(earlier))) & _MASK


def _scrambled(value: Any) -> Any:
    """A round of SplitMix64's mixing, so that the order of tokens matters. It leaves 0 as 0."""
    value = (value ^ (value & _MASK) >> 30) * _ODD & _MASK
    return value ^ value >> 27
