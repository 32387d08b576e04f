"""Optional libraries: a missing one is named with the command that installs it."""

import json
import shlex
import sys
from importlib import util

from swiftype.model.errors import SwiftypeError


def require_extra(extra: str, modules: list[str], who_needs: str) -> None:
    """`who_needs` starts the message, as "charts need" does."""
    if not all(map(util.find_spec, modules)):
        raise SwiftypeError(f"{who_needs} the '{extra}' extra: {_install_command(extra, modules)}")


def _install_command(extra: str, modules: list[str]) -> str:
    """By where this copy came from: the name on PyPI is another project's."""
    from importlib import metadata

    try:
        origin = json.loads(metadata.distribution("swiftype").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    arguments = modules
    if "vcs_info" in origin:
        arguments = [f"swiftype[{extra}] @ git+{origin['url']}"]
    elif "dir_info" in origin:
        from urllib.request import url2pathname

        folder = url2pathname(origin["url"].removeprefix("file://"))
        arguments = ["-e"] * origin["dir_info"].get("editable", False) + [f"{folder}[{extra}]"]
    if util.find_spec("pip"):
        return shlex.join([sys.executable, "-m", "pip", "install", *arguments])
    return shlex.join(["uv", "pip", "install", "--python", sys.executable, *arguments])
