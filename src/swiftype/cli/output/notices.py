"""Notices on standard error."""

import click

from swiftype.support.printing import printable


def tell(news: str) -> None:
    """One line, or none for empty news."""
    if news:
        click.echo(f"swiftype: {printable(news)}", err=True)
