"""The neural runtime is asked for only where it has wheels."""

import tomllib

import pytest
from packaging.requirements import Requirement


@pytest.mark.parametrize(
    "system, machine, release, python, has_wheels",
    [
        ("linux", "x86_64", "6.1.0-22-amd64", "3.11", True),
        ("linux", "aarch64", "6.6.20+rpt-rpi-v8", "3.14", True),
        ("linux", "x86_64", "6.1.0", "3.15", False),
        ("linux", "armv7l", "6.1.0", "3.11", False),
        ("darwin", "arm64", "23.0.0", "3.12", True),
        ("darwin", "arm64", "22.6.0", "3.12", False),
        ("darwin", "x86_64", "24.1.0", "3.12", False),
        ("win32", "AMD64", "2022Server", "3.13", True),
        ("freebsd14", "amd64", "14.1-RELEASE", "3.11", False),
        ("netbsd10", "x86_64", "10.0", "3.11", False),
    ],
)
def test_markers(request, system, machine, release, python, has_wheels):
    project = tomllib.loads((request.config.rootpath / "pyproject.toml").read_text())["project"]
    environment = {
        "sys_platform": system,
        "platform_machine": machine,
        "platform_release": release,
        "python_version": python,
    }
    extra = {Requirement(each).name for each in project["optional-dependencies"]["neural"]}
    runtime = [each for each in map(Requirement, project["dependencies"]) if each.name in extra]
    assert "onnxruntime" in {each.name for each in runtime}
    assert {each.marker.evaluate(environment) for each in runtime} == {has_wheels}
