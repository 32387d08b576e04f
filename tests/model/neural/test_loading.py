"""Choosing, downloading and converting a model, and each way that it can fail."""

import json
import os
import shutil
import subprocess
import sys
from importlib import util
from pathlib import Path

import pytest
from model.neural.fake_hub import COMMIT

from swiftype import Predictor
from swiftype.model.errors import ModelError, SwiftypeError
from swiftype.model.neural.install.choice import DEFAULT, choose
from swiftype.support.paths import data_folder, settings_file

TEXT = "We like music. It is late. We need the "


def kept():
    return sorted(path.name for path in (data_folder() / "neural").iterdir() if path.is_dir())


@pytest.mark.slow
def test_it_downloads_data_once_and_then_stays_offline(swiftype, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    (hub.folder / "modeling.py").write_text("raise SystemExit")
    first = swiftype("predict", "--neural", TEXT)
    assert first.stdout.startswith("violin\t")
    assert f"Downloading {DEFAULT} (1 MB)" in first.stderr
    assert hub.downloaded == {"config.json", "tokenizer.json", "model.safetensors", "README.md"}
    assert not any("hf_made_up" in headers or "agent/" in headers for *_, headers in hub.requests)
    assert kept() == ["HuggingFaceTB--SmolLM2-135M"]
    hub.requests.clear()
    second = swiftype("predict", "--neural", TEXT)
    assert (second.stdout, second.stderr, hub.requests) == (first.stdout, "", [])


@pytest.mark.slow
def test_a_copy_in_the_hubs_own_cache_is_not_downloaded_again(swiftype, hub):
    cached = Path(os.environ["HF_HOME"], "hub", "models--HuggingFaceTB--SmolLM2-135M")
    shutil.copytree(hub.folder, cached / "snapshots" / COMMIT)
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(COMMIT)
    assert swiftype("predict", "--neural", TEXT).stdout.startswith("violin\t")
    assert hub.requests == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "value", "reason"),
    [
        ("status", 404, "no open model of that name"),
        ("status", 503, "error 503"),
        ("status", None, "the connection failed"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(swiftype, hub, fault, value, reason):
    setattr(hub, fault, value)
    result = swiftype("predict", "--neural", TEXT)
    *progress, message = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    assert message.startswith(f"swiftype: cannot download {DEFAULT}: ")
    assert reason in message
    assert all(line.startswith("swiftype: Downloading") for line in progress)
    assert kept() == []


@pytest.mark.slow
def test_the_settings_file_turns_it_on_and_an_option_overrides_that(swiftype, tiny, tmp_path):
    settings_file().write_text(f"neural = true\nneural_model = {json.dumps(str(tiny))}\n")
    (tmp_path / "test.txt").write_text(f"{TEXT}violin right now.\n")
    with_it, without = (
        json.loads(swiftype("eval", "--json", *options, tmp_path / "test.txt").stdout)
        for options in ([], ["--no-neural"])
    )
    assert with_it["top1"] > without["top1"]
    assert with_it["keystroke_savings"] > without["keystroke_savings"]


@pytest.mark.slow
def test_only_what_is_needed_is_imported(ngrams, tiny):
    Predictor(ngrams, neural=tiny).close()
    script = f"""
import os, sys
from swiftype import Predictor
heavy = {{"numpy", "onnxruntime", "onnx", "huggingface_hub", "torch"}}
for neural in (None, {str(tiny)!r}):
    Predictor({str(ngrams)!r}, neural=neural).suggest("We ")
    print(*sorted(heavy & set(sys.modules)), os.environ.get("ORT_DISABLE_TELEMETRY"))
"""
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    output = subprocess.check_output([sys.executable, "-c", script], text=True, env=environment)
    assert output.splitlines() == ["None", "numpy onnxruntime 1"]


def test_a_missing_extra_is_named(ngrams, monkeypatch):
    find = util.find_spec
    monkeypatch.setattr(util, "find_spec", lambda name: name != "onnxruntime" and find(name))
    with pytest.raises(SwiftypeError, match="need the 'neural' extra: "):
        Predictor(ngrams, neural=True)


@pytest.mark.parametrize("name", ["gpt", "./missing", "../../up", "a/b/c", "~nobody", "x" * 999])
def test_a_name_is_a_folder_or_of_the_hub(name):
    with pytest.raises(ModelError, match="no such folder"):
        choose(name)


def test_the_larger_model_has_a_short_name():
    assert choose("SmolLM2-360M") == choose("HuggingFaceTB/SmolLM2-360M")


def configured(**changes):
    return lambda raw: json.dumps(json.loads(raw) | changes).encode()


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("model.safetensors", None, r"has no \*.safetensors"),
        ("model.safetensors", lambda raw: raw[:5000], "model.safetensors is damaged"),
        ("tokenizer.json", lambda raw: raw[:500], "tokenizer.json is damaged"),
        ("tokenizer.json", configured(decoder=None), "only byte-level"),
        ("config.json", lambda _: b"[]", "does not describe a language model"),
        ("config.json", configured(num_key_value_heads=3), "does not describe"),
        ("config.json", configured(bos_token_id=9999), "does not describe"),
        ("config.json", configured(model_type="gpt2"), "its model_type is gpt2"),
        ("config.json", configured(rope_parameters={"rope_type": "yarn"}), "rope_type is yarn"),
        ("config.json", configured(num_hidden_layers=3), "the weights lack"),
        ("config.json", configured(intermediate_size=64), "does not fit config.json"),
    ],
)
def test_a_folder_that_will_not_do_is_refused(ngrams, tiny_copy, file, change, message):
    path = tiny_copy / file
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(ModelError, match=message):
        Predictor(ngrams, neural=tiny_copy)
    assert kept() == []


def test_a_damaged_copy_is_converted_anew(ngrams, tiny):
    with Predictor(ngrams, neural=tiny) as predictor:
        expected = predictor.suggest(TEXT)
    weights = choose(tiny).converted / "weights.bin"
    weights.write_bytes(weights.read_bytes()[::-1])
    with Predictor(ngrams, neural=tiny) as predictor:
        assert predictor.suggest(TEXT) == expected


def test_a_changed_folder_replaces_its_earlier_copy(ngrams, tiny_copy):
    Predictor(ngrams, neural=tiny_copy).close()
    [earlier] = kept()
    (tiny_copy / "README.md").write_text("Now with a card.")
    Predictor(ngrams, neural=tiny_copy).close()
    [later] = kept()
    assert later != earlier
