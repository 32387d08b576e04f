"""How long the lines and sentences of a text are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from swiftype.build.arrays import Ints, offsets
from swiftype.build.histograms import Histograms
from swiftype.build.read.corpus import Batch

Sizes = dict[str, Histograms]  # By what is measured. Each group is a document.
CHARACTERS_PER_LINE = "characters_per_line"
WORDS_PER_LINE = "words_per_line"
SENTENCES_PER_LINE = "sentences_per_line"
WORDS_PER_SENTENCE = "words_per_sentence"


class BatchSizes(NamedTuple):
    sizes: Sizes
    # For each piece of a line that was too long for one: its document, words and sentences, and
    # whether it is the last.
    parts: list[tuple[int, int, int, bool]]


def measure_sizes(
    batch: Batch,
    piece_lines: Ints,
    line_lengths: Ints,
    line_edges: Ints,
    sentence_edges: Ints,
    is_word: Ints,
) -> BatchSizes:
    """Edges are positions among the tokens. A sentence counts if it has a word."""
    documents = np.repeat([document for document, _ in batch], np.diff(piece_lines))
    characters = line_lengths.astype(np.int64)
    characters[piece_lines[:-1]] += [piece.carried for _, piece in batch]
    is_finished = np.ones(len(characters), bool)
    is_finished[piece_lines[1:] - 1] = [piece.text.endswith("\n") for _, piece in batch]

    words_before = offsets(is_word)
    sentence_words = np.diff(words_before[sentence_edges])
    has_words = sentence_words > 0
    line_sentences = np.diff(np.searchsorted(sentence_edges[:-1][has_words], line_edges))
    line_words = np.diff(words_before[line_edges])
    is_whole = is_finished.copy()
    is_whole[piece_lines[:-1]] &= [not piece.carried for _, piece in batch]
    sentence_documents = np.repeat(documents, line_sentences)
    sizes = {
        CHARACTERS_PER_LINE: Histograms.of(documents[is_finished], characters[is_finished]),
        WORDS_PER_LINE: Histograms.of(documents[is_whole], line_words[is_whole]),
        SENTENCES_PER_LINE: Histograms.of(documents[is_whole], line_sentences[is_whole]),
        WORDS_PER_SENTENCE: Histograms.of(sentence_documents, sentence_words[has_words]),
    }
    columns = (documents, line_words, line_sentences, is_finished)
    parts = zip(*(each[~is_whole].tolist() for each in columns), strict=True)
    return BatchSizes(sizes, list(parts))


def sizes_by_source(batches: Sequence[BatchSizes], source_of_document: Ints) -> Sizes:
    found = [*(batch.sizes for batch in batches), *_long_lines(batches)]
    return {
        name: Histograms.merge(
            [each[name].regroup(source_of_document) for each in found if name in each]
        )
        for name in found[0]
    }


def _long_lines(batches: Sequence[BatchSizes]) -> Iterator[Sizes]:
    totals = np.zeros((2, 1), np.int64)
    for document, words, sentences, is_last in (part for batch in batches for part in batch.parts):
        totals += [[words], [sentences]]
        if is_last:
            lines = (Histograms.of(np.array([document]), total) for total in totals)
            yield dict(zip((WORDS_PER_LINE, SENTENCES_PER_LINE), lines, strict=True))
            totals[:] = 0
