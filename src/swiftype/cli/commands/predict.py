"""`swiftype predict`."""

import io
import json
import sys
from collections.abc import Iterable

import click

from swiftype.cli.options.neural import neural_options
from swiftype.cli.options.predictor import (
    json_option,
    model_option,
    no_learn_option,
    open_predictor,
    private_option,
)
from swiftype.support.printing import printable


@click.command()
@click.argument("text")
@click.option("-k", type=click.IntRange(1), default=5, help="How many suggestions. Default: 5.")
@click.option("--phrases", is_flag=True, help="Also offer phrases and abbreviations.")
@model_option
@neural_options
@private_option
@no_learn_option
@json_option
def predict(
    text: str,
    k: int,
    phrases: bool,
    models: tuple[str, ...],
    neural: bool | None,
    neural_model: str | None,
    private: bool,
    as_json: bool,
) -> None:
    """Print the suggestions for TEXT, the text before the cursor.

    They come on one line, best first, separated by tabs. Text that ends in a space asks for the
    next word. With - for TEXT, each line of standard input gets its own answer.

    \b
    Examples:
      swiftype predict "see you tom"
      swiftype predict -k 3 --json "thank you "
    """
    texts: Iterable[str] = [text]
    if text == "-":
        lines = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace", newline="\n")
        texts = (line.rstrip("\r\n") for line in lines)
    with open_predictor(models, not private, neural, neural_model) as predictor:
        for each in texts:
            found = predictor.suggest(each, k, phrases=phrases)
            if as_json:
                click.echo(json.dumps([suggestion._asdict() for suggestion in found]))
            else:
                click.echo("\t".join(printable(suggestion.text) for suggestion in found))
