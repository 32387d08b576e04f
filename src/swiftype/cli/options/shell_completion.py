"""What a shell offers for a parameter's value. Its placeholder in `--help` says what it takes."""

import re
from collections.abc import Iterable

import click
from click.shell_completion import CompletionItem

_PATH = re.compile(r"FILE|DIR|SOURCE|MODEL|PATH")


def names_or_files(names: Iterable[str], incomplete: str) -> list[CompletionItem]:
    """Shells take either a list or the request to complete a path."""
    matching = [CompletionItem(name) for name in names if name.startswith(incomplete)]
    return matching or [CompletionItem(incomplete, type="file")]


class _PathText(click.types.StringParamType):
    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        from swiftype.model.ngram.catalogue import named_models

        return names_or_files(named_models() if "--model" in param.opts else (), incomplete)


def complete_paths(command: click.Command) -> None:
    for parameter in command.params:
        placeholder = parameter.metavar or parameter.human_readable_name
        if parameter.type is click.STRING and _PATH.search(placeholder):
            parameter.type = _PathText()
    for subcommand in getattr(command, "commands", {}).values():
        complete_paths(subcommand)
