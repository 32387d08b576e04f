"""The options that choose a predictor, shared by the commands that need one."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import click

from swiftype.cli.output.notices import tell
from swiftype.cli.output.progress import progress_bar
from swiftype.model.predictor import Predictor
from swiftype.support.progress import OnProgress, Progress
from swiftype.support.settings import load_settings

model_option = click.option(
    "-m",
    "--model",
    "models",
    metavar="NAME|PATH",
    multiple=True,
    help="The model. Default: the one in the settings file, else en. Repeat it for two languages.",
)
private_option = click.option("--private", is_flag=True, help="Do not read your personal words.")
# These commands never learn, and take the option so that one alias does for all.
no_learn_option = click.option("--no-learn", is_flag=True, expose_value=False, hidden=True)
json_option = click.option("--json", "as_json", is_flag=True, help="Machine-readable output.")


@contextmanager
def open_predictor(
    models: Sequence[str],
    personal: bool = False,
    neural: bool | None = False,
    neural_model: str | None = None,
) -> Iterator[Predictor]:
    """With None for `neural`, the settings file decides."""
    settings = load_settings().with_neural(neural, neural_model)
    with _stages_shown() as show:
        predictor = Predictor.from_settings(settings, models, personal=personal, on_progress=show)
    with predictor:
        if settings.neural and predictor.neural is None:
            tell(f"the neural model does not help with {predictor.name}, so it is left out")
        try:
            yield predictor
        finally:
            tell(predictor.personal.take_problem() if predictor.personal else "")


@contextmanager
def _stages_shown() -> Iterator[OnProgress]:
    """Each stage of a download is named in a line, with a bar of its own."""
    with ExitStack() as drawn:
        bars: dict[str, OnProgress] = {}

        def show(progress: Progress) -> None:
            if progress.stage not in bars:
                drawn.close()
                bars.clear()
                tell(progress.stage)
                bars[progress.stage] = drawn.enter_context(progress_bar())
            bars[progress.stage](Progress("", progress.fraction))

        yield show
