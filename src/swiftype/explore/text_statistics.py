"""The statistics of raw text, counted as a build counts them, with no model written."""

from collections.abc import Collection
from typing import Any

import pyarrow.compute as pc

from swiftype.build.count.corpus_counts import CorpusCounts
from swiftype.build.options import BuildOptions, CorpusPaths
from swiftype.build.pipeline import count_sources
from swiftype.build.run.workspace import Stage, open_workspace
from swiftype.build.stats.sections import StatisticsWriter
from swiftype.build.tokenise.chunks import as_mask
from swiftype.model.ngram.store.statistics import Statistics
from swiftype.support.progress import OnProgress


class TextStatistics(Statistics):
    """The figures, and what a model does not keep: which files were read, and which were not."""

    def __init__(self, counted: CorpusCounts) -> None:
        super().__init__(StatisticsWriter(counted).sections().get)
        corpus = counted.text.corpus
        self.files, self.left_out = corpus.files, corpus.left_out
        self.unused_excludes = corpus.unused_excludes
        self._spellings, self._word_counts = counted.text.lexicon.spellings, counted.word_counts

    def words_with(self, text: str, source: int | None) -> dict[str, int]:
        """The count of each token that holds this text."""
        words, sources, counts = self._word_counts
        has_text = as_mask(pc.match_substring(self._spellings, text, ignore_case=True))
        rows = has_text[words] & (sources == (len(self.sources) if source is None else source))
        found = self._spellings.take(words[rows]).to_pylist()
        return dict(zip(found, counts[rows].tolist(), strict=True))


def count_statistics(
    sources: CorpusPaths,
    *,
    listed: Collection[str] = (),
    on_progress: OnProgress | None = None,
    **options: Any,
) -> TextStatistics:
    """`options` are the fields of `BuildOptions`. `listed` are words that are to be hidden."""
    settings = BuildOptions(**options)
    with open_workspace(settings, on_progress) as workspace:
        counted = count_sources(sources, settings, workspace, listed)
        workspace.report(Stage("Summing", 0.95, 1), 0)
        return TextStatistics(counted)
