"""Stages 1 to 4 in order: from sources to counted parts on disk."""

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from swiftype.build.arrays import Floats, Ints
from swiftype.build.count.ngram_counts import (
    OrderStats,
    OrderStatsMerger,
    count_part,
    join_pairs,
    joining_memory,
)
from swiftype.build.count.ngram_stats import WordCounts
from swiftype.build.count.partitions import (
    CountPlan,
    Shard,
    Spans,
    bytes_per_position,
    make_routes,
    make_shards,
    scatter_batch,
)
from swiftype.build.count.word_kinds import word_kinds
from swiftype.build.histograms import Histograms
from swiftype.build.options import BuildOptions, StrPath
from swiftype.build.read.corpus import LARGEST_BATCH, Batch, CorpusReader
from swiftype.build.read.decoding import PIECE_CHARACTERS
from swiftype.build.read.left_out import lack_of_text
from swiftype.build.read.selection import Tags, select, tag_documents, weigh
from swiftype.build.run.workspace import Stage, Workspace
from swiftype.build.tokenise.batches import BYTES_PER_CHARACTER, stream_path, tokenise_batch
from swiftype.build.tokenise.lengths import Sizes, sizes_by_source
from swiftype.build.tokenise.lexicon import Lexicon, TypeTable, make_lexicon
from swiftype.model.text.language import guess_language
from swiftype.model.text.tokeniser import Tokeniser, get_tokeniser

SMALL_CORPUS_WORDS = 1_000_000
_GUESSED_FROM_CHARACTERS = 100_000
_SORTING_BYTES_PER_STREAM_BYTE = 16
_READING = Stage("Reading", 0, 0.4)
_SORTING = Stage("Sorting", 0.4, 0.5)
_COUNTING = Stage("Counting", 0.5, 0.75)
_JOINING = Stage("Counting", 0.75, 0.8)


@dataclass
class TokenisedCorpus:
    """A corpus that has been read and numbered."""

    corpus: CorpusReader
    tokeniser: Tokeniser
    tags: Tags
    sizes: Sizes
    lexicon: Lexicon
    codes: Ints
    batches: int

    @property
    def words(self) -> int:
        return int(self.lexicon.counts[self.lexicon.is_word].sum())


@dataclass
class CorpusCounts:
    """A counted corpus. Its n-grams are in the plan's folder."""

    text: TokenisedCorpus
    plan: CountPlan
    spans: Spans
    part_memory: list[int]  # What a task on each part may need.
    order_stats: list[OrderStats]  # By order, from two.
    word_counts: WordCounts
    word_continuations: Ints
    word_weights: Floats

    def singletons(self, order: int) -> int:
        """The n-grams that were tallied and not listed."""
        # A sentence of n tokens has n + 2 with its start and its end.
        windows = self.spans.sentences.windows(order - 2)
        return windows - self.order_stats[order - 2].occurrences

    def distinct(self, order: int) -> int:
        if order == 1:
            return len(self.text.lexicon.counts)
        return self.order_stats[order - 2].listed + self.singletons(order)


def held_out_path(workspace: Workspace) -> Path:
    return workspace.folder / "held-out.txt"


def part_jobs(plan: CountPlan) -> list[tuple[Shard, int]]:
    return [(shard, part) for shard in plan.shards for part in shard.parts]


def read_text(
    sources: Iterable[StrPath], options: BuildOptions, workspace: Workspace
) -> TokenisedCorpus:
    with ExitStack() as archives:
        selection = select(sources, options, archives)
        weights = weigh(selection.documents, options.weights)
        corpus = CorpusReader(selection, options, held_out_path(workspace))
        batches = corpus.batches(
            partial(workspace.report, _READING), _batch_size(corpus, workspace)
        )
        first = next(batches, [])
        opening = _opening(first)
        language = selection.language or guess_language(opening)
        task = partial(tokenise_batch, workspace.folder, language, options.pretokenized)
        table, sizes = TypeTable(workspace, options.dictionary), []
        numbered = enumerate(chain([first] if first else [], batches))
        del first
        for types, batch_sizes in workspace.stream(task, numbered, _batch_memory):
            table.add(types)
            sizes.append(batch_sizes)
    tokeniser = get_tokeniser(language, options.pretokenized)
    lexicon, codes = make_lexicon(table.merged(), tokeniser, table.listed)
    if not lexicon.counts[lexicon.is_word if not options.pretokenized else slice(None)].any():
        raise lack_of_text("no words found in the sources", corpus.left_out)
    tags = tag_documents(corpus.names, weights)
    by_source = sizes_by_source(sizes, np.array(tags.sources)[tags.of_document])
    return TokenisedCorpus(corpus, tokeniser, tags, by_source, lexicon, codes, table.batches)


def _opening(batch: Batch) -> str:
    """The start of the text. Even the smallest batch has this much."""
    opening = ""
    for _, piece in batch:
        opening += piece.text[: _GUESSED_FROM_CHARACTERS - len(opening)]
    return opening


def _batch_size(corpus: CorpusReader, workspace: Workspace) -> int:
    """Large, so that fewer chunks are cut twice, but leaving each worker some and words room."""
    affordable = workspace.budget.room // (3 * workspace.workers * BYTES_PER_CHARACTER)
    stored = sum(document.size for document in corpus.documents) or LARGEST_BATCH
    shared_out = stored // workspace.workers
    return min(LARGEST_BATCH, max(min(affordable, shared_out), PIECE_CHARACTERS))


def _batch_memory(numbered: tuple[int, Batch]) -> int:
    return BYTES_PER_CHARACTER * sum(len(piece.text) for _, piece in numbered[1])


def count_ngrams(
    text: TokenisedCorpus, options: BuildOptions, workspace: Workspace, listed: Collection[str] = ()
) -> CorpusCounts:
    """`listed` are words that the statistics shall be able to hide."""
    lexicon = text.lexicon
    lists_singletons = text.words <= SMALL_CORPUS_WORDS or options.min_count == 1
    least_count = 1 if lists_singletons else 2
    position_bytes = bytes_per_position(options.order, least_count)
    plan = CountPlan(
        folder=workspace.folder,
        order=options.order,
        least_count=least_count,
        spread=options.spread,
        batches=text.batches,
        shards=make_shards(lexicon.counts, position_bytes),
        boundary=lexicon.boundary,
        is_word=lexicon.is_word,
        word_kinds=word_kinds(lexicon, text.tokeniser, listed),
        tag_sources=np.array(text.tags.sources),
        tag_weights=np.array(text.tags.weights),
    )
    spans, part_sizes = _scatter(text, plan, workspace)
    part_memory = (part_sizes * position_bytes).tolist()
    workspace.require(max(part_memory))

    order_stats = OrderStatsMerger()
    counting = partial(count_part, plan)
    for found in workspace.run(_COUNTING, counting, part_jobs(plan), lambda j: part_memory[j[1]]):
        for stats in found:
            order_stats.add(stats)
    workspace.remove("rows-*")

    continuations, weights = lexicon.counts.copy(), []
    word_counts: list[WordCounts] = []
    joining, memory = partial(join_pairs, plan), partial(joining_memory, plan)
    for stats, totals in workspace.run(_JOINING, joining, plan.shards, memory):
        order_stats.add(stats)
        if options.order > 1:
            continuations[totals.followers] -= totals.repeats.astype(np.int64)
        weights.append(totals.weights)
        word_counts.append(totals.counts)
    workspace.remove("pairs-*")
    return CorpusCounts(
        text,
        plan,
        spans,
        part_memory,
        [order_stats.merged(order) for order in range(2, options.order + 1)],
        WordCounts(*map(np.concatenate, zip(*word_counts, strict=True))),
        continuations,
        np.concatenate(weights) / np.maximum(lexicon.counts, 1),
    )


def _scatter(text: TokenisedCorpus, plan: CountPlan, workspace: Workspace) -> tuple[Spans, Ints]:
    def memory(batch: int) -> int:
        return _SORTING_BYTES_PER_STREAM_BYTE * stream_path(plan.folder, batch).stat().st_size

    task = partial(scatter_batch, plan, make_routes(plan, text.lexicon, text.codes, text.tags))
    spans, part_sizes = [], np.zeros(plan.parts, np.int64)
    for batch_spans, sizes in workspace.run(_SORTING, task, range(plan.batches), memory):
        spans.append(batch_spans)
        part_sizes += sizes
    workspace.remove("stream-*")
    return Spans(*map(Histograms.merge, zip(*spans, strict=True))), part_sizes
