"""`swiftype explain`."""

import json

import click

from swiftype.cli.options.neural import neural_options
from swiftype.cli.options.predictor import (
    json_option,
    model_option,
    no_learn_option,
    open_predictor,
    private_option,
)
from swiftype.explore.queries.evidence import ExplainedWord, with_evidence


@click.command()
@click.argument("text")
@click.option("-k", type=click.IntRange(1), default=5, help="How many suggestions. Default: 5.")
@model_option
@neural_options
@private_option
@no_learn_option
@json_option
def explain(
    text: str,
    k: int,
    models: tuple[str, ...],
    neural: bool | None,
    neural_model: str | None,
    private: bool,
    as_json: bool,
) -> None:
    """Show why each suggestion for TEXT is offered.

    For each order: the context, how often the word followed it, and what that adds to the word's
    probability. Then its probability after each source. Text that ends in a space asks about the
    next word.

    \b
    Examples:
      swiftype explain "thank you very "
      swiftype explain -k 1 --json "see you tom"
    """
    with open_predictor(models, not private, neural, neural_model) as predictor:
        found = [with_evidence(predictor, text, each) for each in predictor.explain(text, k)]
    if as_json:
        click.echo(json.dumps(list(map(_plain, found))))
    elif found:
        _show(found)
    else:
        click.echo("Nothing is suggested there.")


def _plain(found: ExplainedWord) -> dict[str, object]:
    evidence = [each._asdict() for each in found.evidence]
    return found.explanation._asdict() | {"evidence": evidence}


def _show(found: list[ExplainedWord]) -> None:
    from swiftype.cli.output.printer import Printer
    from swiftype.explore.report.terminal.explanations import explanation_lines
    from swiftype.explore.report.terminal.paint import Palette

    printer = Printer(widest=100)
    printer.show(explanation_lines(found, printer.width, Palette()))
