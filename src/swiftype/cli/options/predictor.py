"""The options that choose a predictor, shared by the commands that need one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING

import click

from swiftype.cli.output.notices import tell
from swiftype.model.predictor import Predictor
from swiftype.support.settings import Settings, load_settings

if TYPE_CHECKING:
    from swiftype.build.run.workspace import Progress
    from swiftype.model.neural.install.choice import Step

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


def predictor_maker(models: Sequence[str], settings: Settings) -> Callable[..., Predictor]:
    return partial(
        Predictor,
        models or settings.models,
        filter_offensive=settings.filter_offensive,
        spelling=settings.spelling,
        abbreviations=settings.abbreviations,
    )


@contextmanager
def open_predictor(
    models: Sequence[str],
    personal: bool = False,
    neural: bool | None = False,
    neural_model: str | None = None,
) -> Iterator[Predictor]:
    """With None for `neural`, the settings file decides."""
    settings = load_settings().with_neural(neural, neural_model)
    with predictor_maker(models, settings)(personal) as predictor:
        if settings.neural:
            _add_neural(predictor, settings.neural_model)
        try:
            yield predictor
        finally:
            tell(predictor.personal.take_problem() if predictor.personal else "")


def _add_neural(predictor: Predictor, name: str) -> None:
    from swiftype.model.neural.install.choice import open_source

    with ExitStack() as drawn:
        bars: dict[str, Callable[[Progress], None]] = {}

        def show(step: "Step") -> None:
            from swiftype.build.run.workspace import Progress
            from swiftype.cli.output.progress import progress_bar

            if step.stage not in bars:
                drawn.close()
                bars.clear()
                tell(step.stage)
                bars[step.stage] = drawn.enter_context(progress_bar())
            bars[step.stage](Progress("", step.fraction))

        predictor.neural = open_source(name or True, predictor.all_sources, show)
    if predictor.neural is None:
        tell(f"the neural model does not help with {predictor.name}, so it is left out")
