"""`swiftype explain`."""

import json
from typing import Any

import click

from swiftype.cli.options.common import ignored_flag, json_option
from swiftype.cli.options.predictor import count_option, open_predictor, predictor_options
from swiftype.explore.queries.evidence import ExplainedWord, with_evidence


@click.command()
@click.argument("text")
@count_option
@predictor_options
@ignored_flag("--no-learn")
@json_option
def explain(text: str, k: int, as_json: bool, **options: Any) -> None:
    """Show why each suggestion for TEXT is offered.

    For each order: the context, how often the word followed it, and what that adds to the word's
    probability. Then its probability after each source. Text that ends in a space asks about the
    next word.

    \b
    Examples:
      swiftype explain "thank you very "
      swiftype explain -k 1 --json "see you tom"
    """
    with open_predictor(**options) as predictor:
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
