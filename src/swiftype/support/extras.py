"""Optional libraries: a missing one is named with the command that installs it."""

import json
import re
import shlex
import sys
from importlib import util

from swiftype.model.errors import SwiftypeError


def require_extra(extra: str, modules: list[str], who_needs: str) -> None:
    """`who_needs` starts the message, as "charts need" does."""
    if not all(map(util.find_spec, modules)):
        raise SwiftypeError(f"{who_needs} the '{extra}' extra: {_install_command(extra)}")


def _install_command(extra: str) -> str:
    """By where this copy came from: the name on PyPI is another project's."""
    from importlib import metadata

    try:
        installed = metadata.distribution("swiftype")
    except metadata.PackageNotFoundError:
        return f"pip install '.[{extra}]' in a clone"
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if "dir_info" in origin:
        from urllib.request import url2pathname

        folder = url2pathname(origin["url"].removeprefix("file://"))
        arguments = ["-e"] * origin["dir_info"].get("editable", False) + [f"{folder}[{extra}]"]
    else:
        # The libraries alone: a wheel may be gone by now, and a git branch may have moved on.
        marked = (each.partition(";") for each in installed.requires or ())
        wanted = re.compile(f"""extra == ['"]{extra}['"]""")
        arguments = [library.strip() for library, _, marker in marked if wanted.search(marker)]
    if util.find_spec("pip"):
        return shlex.join([sys.executable, "-m", "pip", "install", *arguments])
    return shlex.join(["uv", "pip", "install", "--python", sys.executable, *arguments])
