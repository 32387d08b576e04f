from functools import partial

import command_line
import pytest

from swiftype import Predictor


@pytest.fixture
def mine():
    """The built-in English model with this test's own personal store."""
    with Predictor(personal=True) as predictor:
        yield predictor


@pytest.fixture
def swiftype(tmp_path):
    return partial(command_line.swiftype, status=0, cwd=tmp_path)
