import pytest
import samples

from swiftype import Predictor


@pytest.fixture
def mine():
    """The built-in English model with this test's own personal store."""
    with Predictor(personal=True) as predictor:
        yield predictor


@pytest.fixture
def swiftype(tmp_path):
    def run(*arguments, status=0, stdin=None):
        done = samples.swiftype(*arguments, stdin=stdin, cwd=tmp_path)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
