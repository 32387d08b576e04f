"""The options that choose and read text, shared by the commands that take sources."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from swiftype.cli.output.notices import tell

if TYPE_CHECKING:
    from swiftype.build.read.left_out import LeftOut

Command = TypeVar("Command", bound=Callable[..., Any])

encoding_option = click.option(
    "--encoding", metavar="NAME", help="The text's encoding. Default: UTF-8."
)
exclude_option = click.option(
    "--exclude", metavar="GLOB", multiple=True, help="Leave out these files."
)
include_private_option = click.option(
    "--include-private", is_flag=True, help="Also read files that seem to hold secrets."
)
_OPTIONS = [
    click.option("--language", metavar="CODE", help="Such as de or de_DE. Default: from the text."),
    encoding_option,
    exclude_option,
    include_private_option,
    click.option("--seed", type=int, default=0, help="Picks the sample and the held-out lines."),
    click.option("--save-sample", metavar="DIR", help="Also write the sample there."),
    click.option("--pretokenized", is_flag=True, help="Lines are sentences; spaces split words."),
]


def text_options(command: Command) -> Command:
    sample = click.option(
        "--sample", metavar="10%|5000", help="Use this many of each file's lines."
    )
    return sample(text_options_but_sample(command))


def text_options_but_sample(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def tell_of_unused_excludes(patterns: Iterable[str]) -> None:
    for pattern in patterns:
        tell(f"--exclude '{pattern}' matched no text file")


def tell_of_left_out(left_out: Iterable["LeftOut"]) -> None:
    from swiftype.build.read.left_out import (
        left_out_lines,  # The editor's start does without `build`.
    )

    for line in left_out_lines(left_out):
        tell(line)


def resource_options(command: Command) -> Command:
    memory = click.option(
        "--memory", metavar="SIZE", help="A ceiling, such as 1GB. Default: half the machine's."
    )
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    return memory(scheduler(command))
