"""How long the lines and sentences of a text are."""

from collections.abc import Sequence

import numpy as np

from swiftype.build.arrays import Ints, offsets
from swiftype.build.corpus import Batch
from swiftype.build.histograms import Histograms

Sizes = dict[str, Histograms]  # By what is measured. Each group is a document.
CHARACTERS_PER_LINE = "characters_per_line"
WORDS_PER_LINE = "words_per_line"
SENTENCES_PER_LINE = "sentences_per_line"
WORDS_PER_SENTENCE = "words_per_sentence"


def measure_sizes(
    batch: Batch,
    piece_lines: Ints,
    line_lengths: Ints,
    line_edges: Ints,
    sentence_edges: Ints,
    is_word: Ints,
) -> Sizes:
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
    per_line = {
        CHARACTERS_PER_LINE: characters,
        WORDS_PER_LINE: np.diff(words_before[line_edges]),
        SENTENCES_PER_LINE: line_sentences,
    }
    return {
        name: Histograms.of(documents[is_finished], values[is_finished])
        for name, values in per_line.items()
    } | {
        WORDS_PER_SENTENCE: Histograms.of(
            np.repeat(documents, line_sentences), sentence_words[has_words]
        )
    }


def sizes_by_source(batches: Sequence[Sizes], source_of_document: Ints) -> Sizes:
    return {
        name: Histograms.merge([sizes[name].regroup(source_of_document) for sizes in batches])
        for name in batches[0]
    }
