"""`swiftype lsp`."""

import click

from swiftype.cli.options.neural import neural_options
from swiftype.cli.options.predictor import model_option, open_predictor, private_option
from swiftype.support.settings import load_settings


@click.command()
@model_option
@neural_options
@private_option
@click.option(
    "--learn/--no-learn",
    default=None,
    help="Learn from what you type and save. Default: lsp_learn in the settings file, else no.",
)
# Some clients add this to every server's command.
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)
def lsp(
    models: tuple[str, ...],
    neural: bool | None,
    neural_model: str | None,
    private: bool,
    learn: bool | None,
) -> None:
    """Suggest words in Neovim, Helix, Emacs and others.

    This is a language server on standard input and output, for your editor to start.

    \b
    Examples:
      swiftype lsp
      swiftype lsp --learn -m en -m de
    """
    from swiftype.lsp.server import Server

    settings = load_settings().with_neural(neural, neural_model)
    if learn is None:
        learn = settings.learn and settings.lsp_learn
    with open_predictor(models, not private) as predictor:
        Server(predictor, settings, learn and not private).serve()
