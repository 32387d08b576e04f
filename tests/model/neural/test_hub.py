"""A hub that is busy, cuts downloads, or serves less than the real one."""

import json
import os
import shutil
from pathlib import Path

import pytest
from model.neural.fake_hub import COMMIT

from swiftype.model.neural.install.choice import DEFAULT, PINNED, choose
from swiftype.support.paths import data_folder

TEXT = "We like music. It is late. We need the "
GERMAN = "someone/German"

pytestmark = pytest.mark.slow


@pytest.fixture
def first_word(swiftype):
    """`violin` with the neural model, `company` without, and nothing after a failure."""
    return lambda name=DEFAULT: swiftype("predict", "--neural-model", name, TEXT).stdout.split(
        "\t"
    )[0]


@pytest.fixture
def german(hub):
    hub.name = GERMAN
    (hub.folder / "README.md").write_text("---\nlanguage: de\n---\n")
    return hub


def size_of_weights(hub):
    return (hub.folder / "model.safetensors").stat().st_size


def parts():
    return list(data_folder().glob("neural/*.part"))


@pytest.mark.parametrize("has_main_only", [False, True])
def test_the_default_model_is_pinned_where_the_hub_allows(first_word, hub, has_main_only):
    hub.has_main_only = has_main_only
    assert first_word() == "violin"
    revisions = [path.split("/")[-2] for _, path, _ in hub.requests]
    assert revisions[0] == PINNED[DEFAULT]
    assert set(revisions[1:]) == {"main" if has_main_only else PINNED[DEFAULT]}


def test_every_request_is_tried_again(first_word, german):
    files = ["config.json", "tokenizer.json", "README.md", "model.safetensors"]
    german.failures = {file: [None, 429, 503] for file in files}
    assert first_word(GERMAN) == "company"
    assert not any(german.failures.values())


def test_a_wait_that_is_too_long_is_not_begun(swiftype, hub):
    hub.status, hub.retry_after = 429, "86400"
    assert "error 429; try again later" in swiftype("predict", "--neural", TEXT).stderr
    assert len(hub.requests) == 1


@pytest.mark.parametrize(("status", "meanwhile"), [(403, "violin"), (500, "")])
def test_an_unread_card_does_not_make_a_model_english(first_word, german, status, meanwhile):
    german.failures = {"README.md": [status] * 99}
    assert first_word(GERMAN) == meanwhile
    german.failures = {}
    assert first_word(GERMAN) == "company"


def test_a_card_that_the_hubs_cache_lacks_is_asked_for_until_it_comes(first_word, german):
    cached = Path(os.environ["HF_HOME"], "hub", "models--someone--German")
    no_card = shutil.ignore_patterns("README.md")
    shutil.copytree(german.folder, cached / "snapshots" / COMMIT, ignore=no_card)
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(COMMIT)
    german.failures = {"README.md": [503]}
    assert [first_word(GERMAN), first_word(GERMAN)] == ["violin", "company"]
    german.requests.clear()
    assert (first_word(GERMAN), german.requests) == ("company", [])


def test_a_copy_that_an_earlier_version_took_for_english_is_put_right(first_word, german):
    first_word(GERMAN)
    file = choose(GERMAN).converted / "manifest.json"
    manifest = json.loads(file.read_text()) | {"languages": ["en"]}
    del manifest["has_read_card"]
    file.write_text(json.dumps(manifest))
    assert first_word(GERMAN) == "company"


def test_a_download_that_is_cut_again_and_again_goes_on(first_word, hub):
    hub.cuts_weights_at = size_of_weights(hub) // 6
    assert (first_word(), hub.weights_sent) == ("violin", size_of_weights(hub))


@pytest.fixture
def cut_short(first_word, hub):
    hub.cuts_weights_at, hub.status_after_weights = 1000, 503
    assert first_word() == ""
    hub.cuts_weights_at, hub.status_after_weights, hub.status = None, None, 200
    return hub


@pytest.mark.parametrize("has_ranges", [True, False])
def test_the_next_run_goes_on_from_a_cut(first_word, cut_short, has_ranges):
    cut_short.has_ranges = has_ranges
    assert (first_word(), parts()) == ("violin", [])
    assert cut_short.weights_sent == size_of_weights(cut_short) + 1000 * (not has_ranges)


def test_a_piece_of_another_version_is_not_used(first_word, cut_short):
    weights = cut_short.folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + bytes(4))
    assert first_word() != ""
    assert (cut_short.weights_sent, parts()) == (size_of_weights(cut_short) + 1000, [])


def test_a_damaged_piece_is_found_out(swiftype, first_word, cut_short):
    parts()[0].write_bytes(bytes(1000))
    assert "arrived damaged" in swiftype("predict", "--neural", TEXT).stderr
    assert first_word() == "violin"
