"""`swiftype edit`."""

import os
import re
import sys
from pathlib import Path
from typing import Any

import click

from swiftype.cli.options.predictor import model_option, neural_options

_LINE = re.compile(r"\+(\d{0,18})")  # 18 digits fit in 64 bits.


@click.command()
@click.argument("arguments", nargs=-1, metavar="[+LINE] [FILE]")
@model_option
@neural_options
@click.option("--private", is_flag=True, help="Use no personal words and no recovery files.")
@click.option("--no-learn", is_flag=True, help="Use your personal words, but learn nothing.")
@click.option("--plain", is_flag=True, help="Line by line, for screen readers.")
def edit(arguments: tuple[str, ...], plain: bool, **options: Any) -> None:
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
    path = Path(names[0]) if names and not piped else None
    line = int(lines[-1] or sys.maxsize) if lines else None
    sys.exit(launch.edit(launch.Request(path, piped, line, plain=plain, **options)))
