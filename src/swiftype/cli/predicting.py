"""The options that choose a predictor, shared by the commands that need one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from swiftype.model.predictor import Predictor
from swiftype.model.printing import printable
from swiftype.model.settings import load_settings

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


def tell(news: str) -> None:
    """Say something that stops nothing."""
    if news:
        click.echo(f"swiftype: {printable(news)}", err=True)


@contextmanager
def open_predictor(models: Sequence[str], personal: bool = False) -> Iterator[Predictor]:
    settings = load_settings()
    with Predictor(
        models or settings.models,
        personal,
        filter_offensive=settings.filter_offensive,
        spelling=settings.spelling,
        abbreviations=settings.abbreviations,
    ) as predictor:
        try:
            yield predictor
        finally:
            tell(predictor.personal.take_problem() if predictor.personal else "")
