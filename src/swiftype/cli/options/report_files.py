"""The options that write a report to a page or to a folder of charts."""

from pathlib import Path

import click

from swiftype.cli.options.common import option_group
from swiftype.explore.report.files import IMAGE_FORMATS, require_plots
from swiftype.model.errors import SwiftypeError

_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
file_options = option_group(
    click.option("--html", type=_FILE, help="Write a report page."),
    click.option("--charts", type=_FOLDER, help="Save each chart."),
    click.option(
        "--chart-format", type=click.Choice(IMAGE_FORMATS), default="svg", help="Default: svg."
    ),
)


def check_file_options(html: Path | None, charts: Path | None) -> None:
    """Before the count, which may be long. A slip such as `--html *.txt` must cost no text."""
    if html or charts:
        require_plots()
    if html and not html.absolute().parent.is_dir():
        raise SwiftypeError(f"{html.parent}: no such folder")
    is_other_kind = html and html.suffix.lower() not in (".html", ".htm")
    if html and is_other_kind and html.is_file() and html.stat().st_size:
        raise SwiftypeError(f"{html}: exists and is not an .html file, so it is not overwritten")
