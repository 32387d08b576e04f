"""`swiftype models`."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from swiftype.cli.options.common import json_option
from swiftype.model.errors import ModelError
from swiftype.model.ngram.catalogue import LISTED_LANGUAGES, MODEL_SUFFIX, named_models
from swiftype.model.ngram.store.reader import Store
from swiftype.support.paths import models_folder
from swiftype.support.printing import printable, size_text


@click.command()
@json_option
def models(as_json: bool) -> None:
    """List the models that -m can name.

    \b
    Example:
      swiftype models
    """
    found = [_describe(name, path) for name, path in named_models().items()]
    if as_json:
        click.echo(json.dumps(found))
        return
    width = max((len(model["name"]) for model in found), default=0)
    for model in found:
        about = model.get("error") or (
            f"{model['language']}, order {model['order']}, {model['ngrams']:,} n-grams,"
            f" {size_text(model['bytes'])}"
        )
        click.echo(printable(f"{model['name']:<{width}}  {about}"))
    listed = " ".join(code for code in LISTED_LANGUAGES if code not in named_models())
    click.echo(f"From word lists, with the 'languages' extra: {listed}", err=True)
    click.echo(f"To add one, save it as NAME{MODEL_SUFFIX} in {models_folder()}", err=True)


def _describe(name: str, path: Path) -> dict[str, Any]:
    found: dict[str, Any] = {"name": name, "path": str(path)}
    try:
        with closing(Store(path)) as store:
            return found | {
                "language": store.header.language,
                "order": store.order,
                "ngrams": sum(store.header.ngrams),
                "bytes": path.stat().st_size,
            }
    except ModelError as error:
        return found | {"error": str(error)}
