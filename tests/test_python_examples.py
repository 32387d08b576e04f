import doctest
import re
from dataclasses import fields
from pathlib import Path

import pytest

from swiftype.build import BuildSummary
from swiftype.build.options import BuildOptions

REFERENCE = Path(__file__).parents[1] / "docs/python.md"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_examples_of_the_reference():
    failed, tried = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_reference_names_every_option_and_result_of_a_build():
    names = {field.name for field in fields(BuildOptions) + fields(BuildSummary)}
    named = set(re.findall(r"`(\w+)`", REFERENCE.read_text("utf-8")))
    assert names - named == {"holdout_start"}  # Only `compare` has a use for it.
