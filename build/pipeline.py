"""A whole build, from sources to a model file."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from swiftype.build.classes.transitions import learn_classes, require_clustering
from swiftype.build.count.corpus_counts import count_ngrams, held_out_path, read_text
from swiftype.build.holdout import score_sample
from swiftype.build.options import BuildOptions, StrPath, read_word_list, source_list
from swiftype.build.read.left_out import LeftOut
from swiftype.build.run.workspace import Stage, open_workspace
from swiftype.build.write.model_writer import ModelWriter, WordLists
from swiftype.build.write.output import new_model_file
from swiftype.model.evaluation import Scores
from swiftype.support.paths import user_path
from swiftype.support.progress import OnProgress


@dataclass(frozen=True)
class BuildSummary:
    language: str
    files: int
    words: int
    ngrams_seen: list[int]  # By order, as is the next.
    ngrams_kept: list[int]
    size_before_pruning: int  # Estimated from the bytes that each kept n-gram takes.
    size: int
    left_out: list[LeftOut]
    unused_excludes: list[str]
    holdout: Scores | None


def build_model(
    sources: Iterable[StrPath] | StrPath,
    output: StrPath,
    *,
    on_progress: OnProgress | None = None,
    **options: Any,
) -> BuildSummary:
    """Compile text into a model file. `options` are the fields of `BuildOptions`.

    To cancel the build, raise from `on_progress`.
    """
    settings = BuildOptions(**options)
    if settings.word_classes:
        require_clustering()
    lists = WordLists(
        allowed=None if settings.word_list is None else read_word_list(settings.word_list),
        blocked=read_word_list(settings.block_list or ()),
    )
    files: list[Path] = []
    with (
        new_model_file(user_path(output), files) as draft,
        open_workspace(
            Path(settings.work_dir or draft.parent),
            on_progress,
            settings.memory_bytes,
            settings.scheduler,
        ) as workspace,
    ):
        text = read_text(source_list(sources), settings, workspace)
        files += text.corpus.files
        classes = learn_classes(text, workspace) if settings.word_classes else None
        counted = count_ngrams(text, settings, workspace)
        whole, written = ModelWriter(counted, settings, lists, workspace, classes).write(draft)
        scores = None
        if settings.holdout is not None:
            workspace.report(Stage("Scoring", 0.99, 1), 0)
            scores = score_sample(draft, held_out_path(workspace), settings.seed)
        workspace.report(Stage("Done", 1, 1), 1)

    seen = [counted.distinct(order) for order in range(1, settings.order + 1)]
    pruned = sum(seen) - sum(whole.ngrams)
    return BuildSummary(
        language=text.tokeniser.language.code,
        files=sum(name is not None for name in text.corpus.names),
        words=text.words,
        ngrams_seen=seen,
        ngrams_kept=written.ngrams,
        size_before_pruning=whole.size
        + pruned * (whole.block_bytes + whole.word_bytes) // sum(whole.ngrams),
        size=written.size,
        left_out=text.corpus.left_out,
        unused_excludes=text.corpus.unused_excludes,
        holdout=scores,
    )
