"""Stage 1: a batch of text becomes a stream of small integers, with its own table of tokens."""

from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from swiftype.build.arrays import Ints, Mask, expand_ranges, offsets
from swiftype.build.corpus import Batch
from swiftype.build.sizes import Sizes, measure_sizes
from swiftype.build.workspace import save
from swiftype.model import tokeniser as rules
from swiftype.model.tokeniser import BOUNDARY, LINE_BREAK, MAX_WORD_LENGTH, Tokeniser

Strings: TypeAlias = pa.Array
_BOUNDARY_TYPE = 0


class Stream(NamedTuple):
    """Sentences with a boundary before, between and after them."""

    tokens: Ints
    documents: Ints  # The document of each piece.
    lengths: Ints  # How many of the tokens after the first belong to each piece.


class Types(NamedTuple):
    """Distinct tokens as written."""

    forms: Strings
    counts: Ints
    own_case_counts: Ints  # Only the places where the writer chose the capitals.


def stream_path(folder: Path, batch: int) -> Path:
    return folder / f"stream-{batch}"


def tokenise_batch(
    folder: Path, language: str, pretokenized: bool, numbered: tuple[int, Batch]
) -> tuple[Types, Sizes]:
    number, batch = numbered
    tokeniser = rules.get_tokeniser(language, pretokenized)
    texts = [piece.text.removesuffix("\n") for _, piece in batch]
    pieces = pc.split_pattern(pa.array(texts, pa.string()), "\n")
    lines = pieces.flatten()
    forms, tokens, line_edges = _cut_lines(lines, tokeniser)

    type_traits = _traits(forms, tokeniser)
    traits = type_traits[tokens]
    left, right = cast(Any, traits[:-1]), cast(Any, traits[1:])
    is_last = np.ones(len(tokens), bool)
    is_last[:-1] = rules.breaks_between(left, right)
    is_last[line_edges[line_edges > 0] - 1] = True
    sentence_edges = np.concatenate([[0], np.flatnonzero(is_last) + 1])
    shows_case = rules.shows_own_case(left, right) & ~is_last[:-1]

    stream = np.insert(tokens, sentence_edges, _BOUNDARY_TYPE)
    documents = np.array([document for document, _ in batch])
    piece_lines = pieces.offsets.to_numpy()
    piece_edges = line_edges[piece_lines]
    lengths = np.diff(piece_edges + np.searchsorted(sentence_edges, piece_edges))
    save(stream_path(folder, number), Stream(stream, documents, lengths))

    counts = np.bincount(stream[1:], minlength=len(forms))
    own_case_counts = np.bincount(tokens[1:][shows_case], minlength=len(forms))
    is_word = traits & rules.IS_WORD
    line_lengths = pc.utf8_length(lines).to_numpy()
    sizes = measure_sizes(batch, piece_lines, line_lengths, line_edges, sentence_edges, is_word)
    return Types(forms, counts, own_case_counts), sizes


def _cut_lines(lines: Strings, tokeniser: Tokeniser) -> tuple[Strings, Ints, Ints]:
    """The distinct tokens, the text as their numbers, and where each line starts in it."""
    chunks_by_line = pc.ascii_split_whitespace(lines)
    chunks = chunks_by_line.flatten().dictionary_encode()
    forms, table, starts, sizes = _cut_chunks(chunks.dictionary, tokeniser)
    chunk_ids = chunks.indices.to_numpy()
    chunk_sizes = sizes[chunk_ids]
    tokens = table[expand_ranges(starts[chunk_ids], chunk_sizes)]
    return forms, tokens, offsets(chunk_sizes)[chunks_by_line.offsets.to_numpy()]


def _cut_chunks(chunks: Strings, tokeniser: Tokeniser) -> tuple[Strings, Ints, Ints, Ints]:
    """Run the tokeniser once on each distinct chunk that is not plainly one token."""
    is_plain = _is_one_token(chunks, tokeniser)
    plain = chunks.filter(is_plain)
    others = chunks.filter(~is_plain).to_pylist()
    cut = pa.array(tokeniser.cut(LINE_BREAK.join([*others, ""])), pa.string())
    is_end = pc.equal(cut, LINE_BREAK).to_numpy(zero_copy_only=False)
    edges = np.concatenate([[0], np.flatnonzero(is_end) - np.arange(len(others))])
    table = pa.concat_arrays([pa.array([BOUNDARY]), plain, cut.filter(~is_end)]).dictionary_encode()

    starts, sizes = np.empty(len(chunks), np.int32), np.ones(len(chunks), np.int32)
    starts[is_plain] = 1 + np.arange(len(plain))
    starts[~is_plain] = 1 + len(plain) + edges[:-1]
    sizes[~is_plain] = np.diff(edges)
    return table.dictionary, table.indices.to_numpy(), starts, sizes


def _is_one_token(chunks: Strings, tokeniser: Tokeniser) -> Mask:
    if tokeniser.is_verbatim:
        found = pc.invert(pc.is_in(chunks, pa.array(["", "<s>", "</s>"])))
    else:
        is_short = pc.less_equal(pc.binary_length(chunks), MAX_WORD_LENGTH)
        found = pc.and_(pc.utf8_is_alpha(chunks), is_short)
    return cast(Mask, found.to_numpy(zero_copy_only=False))


def _traits(forms: Strings, tokeniser: Tokeniser) -> Ints:
    if tokeniser.is_verbatim:
        return are_words(forms).astype(np.uint8) * np.uint8(rules.IS_WORD)
    return np.frombuffer(bytes(map(rules.traits, forms.to_pylist())), np.uint8)


def are_words(tokens: Strings) -> Mask:
    """`is_word` for many tokens. Most are all letters, and need no closer look."""
    found: Mask = pc.utf8_is_alpha(tokens).to_numpy(zero_copy_only=False)
    others = ~found
    found[others] = list(map(rules.is_word, tokens.filter(others).to_pylist()))
    return found
