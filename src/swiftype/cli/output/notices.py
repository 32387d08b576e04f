"""Notices on standard error."""

import click

from swiftype.support.printing import printable


def tell(news: str) -> None:
    """Say something that stops nothing."""
    if news:
        click.echo(f"swiftype: {printable(news)}", err=True)
