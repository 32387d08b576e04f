"""Leave the neural runtime out of an install on a machine for which it has no wheels.

The markers in pyproject.toml cannot tell musl, an old glibc, or a 32-bit or free-threaded Python.
swiftype is installed from source, so the machine that builds it is the one that will run it.
"""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.requirements import Requirement
from packaging.tags import sys_tags

# Those of ONNX Runtime's wheels. It has no source release to fall back on.
PLATFORMS = {
    "manylinux_2_28_x86_64",
    "manylinux_2_28_aarch64",
    "macosx_14_0_arm64",
    "win_amd64",
    "win_arm64",
}


class RuntimeHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        # safetensors has wheels for the stable ABI only, which free-threaded Pythons lack.
        if any(tag.abi == "abi3" and tag.platform in PLATFORMS for tag in sys_tags()):
            return
        core = self.metadata.core
        runtime = {Requirement(each).name for each in core.optional_dependencies["neural"]}
        core.dependencies[:] = [
            each for each in core.dependencies if Requirement(each).name not in runtime
        ]
