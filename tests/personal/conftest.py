import subprocess
import sys

import pytest

from swiftype import Predictor


@pytest.fixture
def mine():
    """The built-in English model with this test's own personal store."""
    with Predictor(personal=True) as predictor:
        yield predictor


@pytest.fixture
def swiftype(tmp_path):
    def run(*arguments, status=0, stdin=None):
        command = [sys.executable, "-m", "swiftype", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
