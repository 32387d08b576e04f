import shutil
from pathlib import Path

import command_line
import pytest
from model.neural.fake_hub import FakeHub

from swiftype import Predictor
from swiftype.build import build_model
from swiftype.model.neural.install.choice import choose
from swiftype.model.neural.install.installation import ensure_converted
from swiftype.model.neural.runtime.token_model import TokenModel

# What the n-gram model is built from. `Zorbanek` is left out on purpose.
CORPUS = {
    "We like music and cooking and hiking.": 3,
    "It is late. It is cold.": 3,
    "We need the company now.": 12,
    "We need the money now.": 9,
    "We need the compass now.": 5,
    "We need the kettle now.": 4,
    "Here is a violin, a violet, a violet and a compass with mittens.": 2,
    "We met at the right times there.": 3,
    "We don't know. We said shit again.": 2,
    "We like the color and the colour red a lot.": 2,
}


@pytest.fixture(scope="session")
def tiny():
    """A Llama that knows the texts in tools/tiny_llama.py by heart."""
    return Path(__file__).parent / "tiny"


@pytest.fixture
def tiny_copy(tiny, tmp_path):
    return Path(shutil.copytree(tiny, tmp_path / "llama"))


@pytest.fixture(scope="session")
def ngrams(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ngrams")
    text = "".join(f"{line}\n" * times for line, times in CORPUS.items())
    (folder / "corpus.txt").write_text(text)
    build_model([folder / "corpus.txt"], folder / "small.lmdb")
    return folder / "small.lmdb"


@pytest.fixture
def predictor(ngrams, tiny):
    with Predictor(ngrams, neural=tiny) as opened:
        yield opened


@pytest.fixture
def swiftype(ngrams):
    return lambda command, *arguments: command_line.swiftype(command, "-m", ngrams, *arguments)


@pytest.fixture
def new_reader(tiny):
    return lambda: TokenModel(ensure_converted(choose(tiny), lambda _: None), "tiny")


@pytest.fixture
def hub(tiny_copy, tmp_path, monkeypatch):
    """Processes that a test starts take this for the Hugging Face hub."""
    with FakeHub(tiny_copy) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub-home"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in ("HF_HUB_OFFLINE", "HF_HUB_CACHE"):
            monkeypatch.delenv(name, raising=False)
        yield server
