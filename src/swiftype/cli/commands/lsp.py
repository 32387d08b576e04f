"""`swiftype lsp`."""

from typing import Any

import click

from swiftype.cli.options.common import ignored_flag
from swiftype.cli.options.predictor import open_predictor, predictor_options
from swiftype.support.settings import load_settings


@click.command()
@predictor_options
@click.option(
    "--learn/--no-learn",
    default=None,
    help="Learn from what you type and save. Default: lsp_learn in the settings file, else no.",
)
@ignored_flag("--stdio")  # Some clients add it to every server's command.
def lsp(models: tuple[str, ...], private: bool, learn: bool | None, **neural: Any) -> None:
    """Suggest words in Neovim, Helix, Emacs and others.

    This is a language server on standard input and output, for your editor to start.

    \b
    Examples:
      swiftype lsp
      swiftype lsp --learn -m en -m de
    """
    from swiftype.lsp.server import Server

    settings = load_settings().with_neural(**neural)
    if learn is None:
        learn = settings.learn and settings.lsp_learn
    with open_predictor(models, private) as predictor:
        Server(predictor, settings, learn and not private).serve()
