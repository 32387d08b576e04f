"""The options that add the neural model."""

import click

from swiftype.cli.options.sources import Command


def neural_options(command: Command) -> Command:
    switch = click.option(
        "--neural/--no-neural",
        default=None,
        help="Add the neural model. The default one is a 269 MB download, made once.",
    )
    name = click.option(
        "--neural-model",
        metavar="NAME|PATH",
        help="Add this neural model: a Hugging Face name or a folder.",
    )
    return switch(name(command))
