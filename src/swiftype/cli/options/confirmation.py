"""Asking before something is erased for good."""

import sys
from collections.abc import Iterable

import click

from swiftype.model.errors import SwiftypeError

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


def confirm_erasing(what: str, yes: bool, details: Iterable[str] = ()) -> None:
    """Raises unless the user agrees, or did so with `--yes`."""
    if yes:
        return
    for line in details:
        click.echo(line, err=True)
    try:
        if click.confirm(f"Erase {what} for good?", err=True):
            return
    except click.Abort:
        if sys.stdin.isatty():
            raise
        click.echo(err=True)  # The input ended with no answer.
    raise SwiftypeError("nothing was erased; --yes erases without asking")
