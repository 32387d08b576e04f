import random
import subprocess
import sys
from contextlib import closing

import lmdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import WORDS, bar, random_lines, random_text

from swiftype import Predictor
from swiftype.build import build_model
from swiftype.model.errors import ModelError
from swiftype.model.ngrams import NgramModel
from swiftype.model.store import seal
from swiftype.model.store.reader import Store


@pytest.fixture(scope="module", params=[{}, {"max_size": "90kB"}], ids=["whole", "pruned"])
def path(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    (folder / "a.txt").write_text(random_text(7, 6000, 155))
    build_model([folder / "a.txt"], folder / "m.lmdb", **request.param)
    return folder / "m.lmdb"


@settings(max_examples=150)
@given(
    line=st.sampled_from(random_lines(8, 100, 155)),
    prefix=st.sampled_from(["", *WORDS[:30], "z"]),
    k=st.sampled_from([1, 5, 200]),
    barred=st.integers(2, 9),
)
def test_the_best_k_are_those_of_brute_force(path, line, prefix, k, barred):
    with closing(NgramModel(Store(path))) as model:
        after = model.after(tuple(reversed(["<s>", *line.split()])))
        everything = [
            (after.cost(number), number)
            for number, word in enumerate(model.vocabulary)
            if word.startswith(prefix) and number % barred
        ]
        found = after.best(*model.starting_with(prefix), k, lambda number: number % barred)
        assert found == sorted(everything)[:k]


def test_every_context_is_found_by_its_key(path):
    with closing(Store(path)) as store:
        contexts = dict(store.contexts())
        assert list(contexts) == sorted(contexts)
        for context, listed in contexts.items():
            found = store.followers(context)
            assert found.words[found.start : found.end] == listed.words[listed.start : listed.end]
            absent = (*context[:-1], context[-1] + 1)
            assert (store.followers(absent) is None) == (absent not in contexts)


def test_the_file_is_plain_lmdb(path):
    with (
        lmdb.open(str(path), subdir=False, readonly=True, lock=False) as env,
        env.begin() as reading,
    ):
        assert {key[:1] for key, _ in reading.cursor()} == {b"\0", b"c", b"s", b"w"}


def test_one_process_opens_a_model_twice(path):
    with Predictor(path) as first:
        with Predictor(path) as second:
            expected = bar(second, "b ")
        assert bar(first, "b ") == expected


def test_each_kind_of_bad_file_has_its_message(path, tmp_path, monkeypatch):
    whole, bad = path.read_bytes(), tmp_path / "bad.lmdb"
    cases = [(b"", "not a swiftype model"), (b"plain text" * 999, "not a swiftype model")]
    cases += [(whole[:size], "cut short") for size in (100, 5000, 9000, len(whole) - 1)]
    for content, message in cases:
        bad.write_bytes(content)
        with pytest.raises(ModelError, match=message):
            Predictor(bad)
    with pytest.raises(ModelError, match="no such model"):
        Predictor(tmp_path / "absent.lmdb")
    bad.write_bytes(whole)
    with monkeypatch.context() as patch:
        patch.setattr(seal, "FORMAT_VERSION", 99)
        seal.write_seal(bad)
    with pytest.raises(ModelError, match="format 99 needs a newer swiftype"):
        Predictor(bad)


READ_EACH = """
import sys
from pathlib import Path
from samples import stored_ngrams
from swiftype.model.errors import ModelError
expected = stored_ngrams(Path(sys.argv[1]))
for path in sorted(Path(sys.argv[2]).iterdir()):
    try:
        print("same" if stored_ngrams(path) == expected else "wrong")
    except ModelError:
        print("refused")
"""


def test_damage_is_refused_or_harmless_and_never_a_signal(model_of, tmp_path, request):
    path = model_of(random_text(3, 500))
    whole, lots = path.read_bytes(), random.Random(0)
    (tmp_path / "bad").mkdir()
    for number in range(150):
        bad = bytearray(whole)
        page = lots.randrange(len(whole) // 4096) * 4096
        at = page + lots.choice([lots.randrange(32), lots.randrange(4096)])
        size = min(lots.choice([1, 8, 4096]), len(whole) - at)
        bad[at : at + size] = lots.randbytes(size)
        (tmp_path / "bad" / f"{number}").write_bytes(bad)
    command = [sys.executable, "-c", READ_EACH, path, tmp_path / "bad"]
    done = subprocess.run(command, cwd=request.config.rootpath / "tests", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert set(done.stdout.split()) == {b"same", b"refused"}
