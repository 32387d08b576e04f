"""The options that choose a predictor, shared by the commands that need one."""

from collections.abc import Sequence

import click

from swiftype.model.predictor import Predictor
from swiftype.model.settings import load_settings

model_option = click.option(
    "-m",
    "--model",
    "models",
    metavar="NAME|PATH",
    multiple=True,
    help="The model. Default: the one in the settings file, else en.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Machine-readable output.")


def open_predictor(models: Sequence[str]) -> Predictor:
    settings = load_settings()
    return Predictor(
        next(iter(models or settings.models), None),
        filter_offensive=settings.filter_offensive,
        spelling=settings.spelling,
        abbreviations=settings.abbreviations,
    )
