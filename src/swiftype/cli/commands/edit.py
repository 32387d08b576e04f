"""swiftype edit"""

import os
import re
import sys
from pathlib import Path

import click

from swiftype.cli.options.neural import neural_options

_LINE = re.compile(r"\+(\d{0,18})")


@click.command()
@click.argument("arguments", nargs=-1, metavar="[+LINE] [FILE]")
@click.option(
    "-m",
    "--model",
    "models",
    multiple=True,
    metavar="NAME|PATH",
    help="The model. Repeat it for two languages.",
)
@neural_options
@click.option("--private", is_flag=True, help="Use no personal words and no recovery files.")
@click.option("--no-learn", is_flag=True, help="Use your personal words, but learn nothing.")
@click.option("--plain", is_flag=True, help="Line by line, for screen readers.")
def edit(
    arguments: tuple[str, ...],
    models: tuple[str, ...],
    neural: bool | None,
    neural_model: str | None,
    private: bool,
    no_learn: bool,
    plain: bool,
) -> None:
    """Write with suggestions. Tab accepts the first, and F1 is help.

    +LINE starts on that line, and + alone on the last. With - as FILE, the text comes from
    standard input and goes to standard output when you quit.

    \b
    Examples:
      swiftype letter.txt
      swiftype edit -m en -m de +12 notes.md
    """
    from swiftype.tui import launch

    lines = [match[1] for argument in arguments if (match := _LINE.fullmatch(argument))]
    names = [argument for argument in arguments if not _LINE.fullmatch(argument)]
    if len(names) > 1:
        raise click.UsageError("Only one file can be edited at a time.")
    in_a_pipe = not (names or plain or (os.isatty(0) and os.isatty(1)))
    piped = names == ["-"] or in_a_pipe
    request = launch.Request(
        path=Path(names[0]) if names and not piped else None,
        piped=piped,
        line=int(lines[-1] or sys.maxsize) if lines else None,
        models=models,
        neural=neural,
        neural_model=neural_model,
        private=private,
        no_learn=no_learn,
        plain=plain,
    )
    sys.exit(launch.edit(request))
