"""Stages 1 to 4 in order: from sources to counted parts on disk."""

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from swiftype.build.arrays import Floats, Ints
from swiftype.build.corpus import Corpus
from swiftype.build.counting import Census, count_part, join_pairs
from swiftype.build.histograms import Histograms
from swiftype.build.lexicon import Lexicon, TypeTable, make_lexicon
from swiftype.build.ngram_figures import WordCounts, merge_figures
from swiftype.build.options import BuildOptions, StrPath
from swiftype.build.partitioning import (
    Plan,
    Shard,
    Spans,
    make_routes,
    make_shards,
    scatter_batch,
)
from swiftype.build.selection import Tags, select, tag_documents, weigh
from swiftype.build.sizes import Sizes, sizes_by_source
from swiftype.build.tokenising import tokenise_batch
from swiftype.build.word_kinds import word_kinds
from swiftype.build.workspace import Stage, Workspace
from swiftype.model.errors import CorpusError
from swiftype.model.language import guess_language
from swiftype.model.tokeniser import Tokeniser, get_tokeniser

SMALL_CORPUS_WORDS = 1_000_000
_GUESSED_FROM_CHARACTERS = 100_000
_READING = Stage("Reading", 0, 0.4)
_SORTING = Stage("Sorting", 0.4, 0.5)
_COUNTING = Stage("Counting", 0.5, 0.75)
_JOINING = Stage("Counting", 0.75, 0.8)


@dataclass
class Text:
    """A corpus that has been read and numbered."""

    corpus: Corpus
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
class Tally:
    """A counted corpus. Its n-grams are in the plan's folder."""

    text: Text
    plan: Plan
    spans: Spans
    censuses: list[Census]  # By order, from two.
    word_counts: WordCounts
    word_continuations: Ints
    word_weights: Floats

    def singletons(self, order: int) -> int:
        """The n-grams that were tallied and not listed."""
        # A sentence of n tokens has n + 2 with its start and its end.
        windows = self.spans.sentences.windows(order - 2)
        return windows - self.censuses[order - 2].occurrences

    def distinct(self, order: int) -> int:
        if order == 1:
            return len(self.text.lexicon.counts)
        return self.censuses[order - 2].listed + self.singletons(order)


def held_out_path(workspace: Workspace) -> Path:
    return workspace.folder / "held-out.txt"


def part_jobs(plan: Plan) -> list[tuple[Shard, int]]:
    return [(shard, part) for shard in plan.shards for part in shard.parts]


def read_text(sources: Iterable[StrPath], options: BuildOptions, workspace: Workspace) -> Text:
    with ExitStack() as archives:
        selection = select(sources, options, archives)
        weights = weigh(selection.documents, options.weights)
        corpus = Corpus(selection, options, held_out_path(workspace))
        batches = corpus.batches(partial(workspace.report, _READING))
        first = next(batches, [])
        opening = "".join(piece.text[:_GUESSED_FROM_CHARACTERS] for _, piece in first[:64])
        language = selection.language or guess_language(opening)
        task = partial(tokenise_batch, workspace.folder, language, options.pretokenized)
        table, sizes = TypeTable(workspace.folder, options.dictionary), []
        for types, batch_sizes in workspace.stream(
            task, enumerate(chain([first] if first else [], batches))
        ):
            table.add(types)
            sizes.append(batch_sizes)
    tokeniser = get_tokeniser(language, options.pretokenized)
    lexicon, codes = make_lexicon(table.merged(), tokeniser, table.listed)
    if not lexicon.counts[lexicon.is_word if not options.pretokenized else slice(None)].any():
        examples = "".join(f" (left out: {name}, {why})" for name, why in corpus.left_out[:1])
        raise CorpusError(f"no words found in the sources{examples}")
    tags = tag_documents(corpus.names, weights)
    by_source = sizes_by_source(sizes, np.array(tags.sources)[tags.of_document])
    return Text(corpus, tokeniser, tags, by_source, lexicon, codes, table.batches)


def count_text(
    text: Text, options: BuildOptions, workspace: Workspace, listed: Collection[str] = ()
) -> Tally:
    """`listed` are words that the statistics shall be able to hide."""
    lexicon = text.lexicon
    lists_singletons = text.words <= SMALL_CORPUS_WORDS or options.min_count == 1
    plan = Plan(
        folder=workspace.folder,
        order=options.order,
        least_count=1 if lists_singletons else 2,
        spread=options.spread,
        batches=text.batches,
        shards=make_shards(lexicon.counts),
        boundary=lexicon.boundary,
        is_word=lexicon.is_word,
        word_kinds=word_kinds(lexicon, text.tokeniser, listed),
        tag_sources=np.array(text.tags.sources),
        tag_weights=np.array(text.tags.weights),
    )
    scatter = partial(scatter_batch, plan, make_routes(plan, lexicon, text.codes, text.tags))
    spans = zip(*workspace.run(_SORTING, scatter, range(plan.batches)), strict=True)
    merged_spans = Spans(*map(Histograms.merge, spans))
    workspace.remove("stream-*")

    censuses: dict[int, Census] = {}
    for found in workspace.run(_COUNTING, partial(count_part, plan), part_jobs(plan)):
        for census in found:
            _add(censuses, census)
    workspace.remove("rows-*")

    continuations, weights = lexicon.counts.copy(), []
    word_counts: list[WordCounts] = []
    for census, totals in workspace.run(_JOINING, partial(join_pairs, plan), plan.shards):
        _add(censuses, census)
        if options.order > 1:
            continuations[totals.followers] -= totals.repeats.astype(np.int64)
        weights.append(totals.weights)
        word_counts.append(totals.counts)
    workspace.remove("pairs-*")
    return Tally(
        text,
        plan,
        merged_spans,
        [censuses[order] for order in range(2, options.order + 1)],
        WordCounts(*map(np.concatenate, zip(*word_counts, strict=True))),
        continuations,
        np.concatenate(weights) / np.maximum(lexicon.counts, 1),
    )


def _add(censuses: dict[int, Census], new: Census) -> None:
    if old := censuses.get(new.order):
        new = Census(
            new.order,
            old.listed + new.listed,
            old.occurrences + new.occurrences,
            old.continuation_counts + new.continuation_counts,
            merge_figures([old.figures, new.figures]),
        )
    censuses[new.order] = new
