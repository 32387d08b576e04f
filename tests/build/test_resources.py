"""The model is the same whatever the ceiling on memory, and on a real Dask cluster."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from samples import random_text

from swiftype.build.count import corpus_counts, partitions
from swiftype.build.read import text_reader
from swiftype.build.run import memory
from swiftype.model.errors import OptionError, SwiftypeError

TEXT = random_text(1, 4000, 150) + "a McCoy or a MCcoy. Then one McCOY, too.\n" + random_text(2)


@pytest.fixture
def many_tasks(monkeypatch):
    monkeypatch.setattr(partitions, "PART_POSITIONS", 1500)
    monkeypatch.setattr(text_reader, "PIECE_CHARACTERS", 2000)
    monkeypatch.setattr(corpus_counts, "SMALL_CORPUS_WORDS", 0)


def test_batches_and_ceilings_do_not_change_the_model(model_of, many_tasks, monkeypatch):
    expected = model_of(TEXT).read_bytes()
    monkeypatch.setattr("swiftype.build.tokenise.corpus.LARGEST_BATCH", 3000)
    assert model_of(TEXT, memory="250MB").read_bytes() == expected


def test_a_ceiling_that_cannot_be_kept_is_refused(model_of, monkeypatch):
    with pytest.raises(OptionError, match="at least 250MB"):
        model_of(TEXT, memory="10MB")
    monkeypatch.setattr(memory, "_LIBRARIES", 249_999_000)
    with pytest.raises(SwiftypeError, match=r"needs --memory \d+MB or more"):
        model_of(TEXT, memory="250MB")


def test_the_default_ceiling_follows_the_container(tmp_path, monkeypatch):
    (tmp_path / "limit").write_text("600000000\n")
    monkeypatch.setattr(memory, "_CONTAINER_LIMITS", [tmp_path / "absent", tmp_path / "limit"])
    assert memory.MemoryBudget(None).ceiling == 300_000_000


def test_work_files_go_where_they_are_told_and_are_removed(model_of, tmp_path):
    (work := tmp_path / "work").mkdir()

    def fail(progress):
        if progress.stage == "Counting":
            assert list(work.glob(".*/rows-*"))
            raise RuntimeError("stop here")

    with pytest.raises(RuntimeError, match="stop here"):
        model_of(TEXT, work_dir=work, on_progress=fail)
    assert not list(work.iterdir())


def test_a_missing_work_folder_is_named(model_of, tmp_path):
    with pytest.raises(SwiftypeError, match=r"work files in .*absent: No such file"):
        model_of("a b c", work_dir=tmp_path / "absent")


@pytest.mark.parametrize("address", ["127.0.0.1", "foo://127.0.0.1:1", "127.0.0.1:99999", "tcp://"])
def test_a_malformed_scheduler_address_is_refused_at_once(model_of, address):
    with pytest.raises(OptionError, match="such as tcp://HOST:8786"):
        model_of("a b c", scheduler=address)


@pytest.fixture
def cluster(tmp_path):
    from distributed import Client

    with ExitStack() as running:

        def dask(*arguments):
            command = [sys.executable, "-P", "-m", "dask", *arguments, "--host", "127.0.0.1"]
            local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen([*command, *local], cwd=tmp_path, stderr=subprocess.DEVNULL)
            running.callback(process.wait)
            running.callback(process.kill)
            return process

        note = tmp_path / "scheduler.json"
        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", note)
        while not (note.exists() and note.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(note.read_text())["address"]
        workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


@pytest.mark.slow
def test_a_cluster_builds_the_same_model_even_if_a_worker_dies(model_of, many_tasks, cluster):
    address, workers = cluster
    expected = model_of(TEXT).read_bytes()
    assert model_of(TEXT, scheduler=address).read_bytes() == expected

    def kill_one(progress):
        if progress.stage == "Counting" and progress.fraction > 0.55:
            workers[0].kill()

    path = model_of(TEXT, scheduler=address, on_progress=kill_one)
    assert workers[0].wait(10) != 0
    assert path.read_bytes() == expected
    assert sorted(each.name for each in path.parent.iterdir()) == ["model.lmdb", "text.txt"]
