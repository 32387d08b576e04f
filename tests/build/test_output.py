import signal
import subprocess
import sys
import time

import lmdb
import pytest
from command_line import start, swiftype
from samples import bar, random_text

from swiftype import Predictor
from swiftype.build import build_model
from swiftype.model.errors import SwiftypeError

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits")


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def test_only_a_model_is_overwritten(model_of):
    model = model_of("old words")
    text = model.with_name("text.txt")
    lmdb.open(str(model.with_name("other.lmdb")), subdir=False, lock=False).close()
    before = contents(model.parent)
    for output in (text, model.with_name("other.lmdb"), model.parent):
        with pytest.raises(SwiftypeError, match="is not a swiftype model"):
            build_model([text], output)
    assert contents(model.parent) == before


def test_a_model_is_replaced_under_its_reader(model_of):
    model = model_of("old words")
    model.with_name("text.txt").write_text("old news")
    with Predictor(model) as old:
        build_model([model.with_name("text.txt")], model)
        with Predictor(model) as new:
            assert (bar(old, "old ")[0], bar(new, "old ")[0]) == ("words", "news")


@pytest.mark.parametrize("stage", ["Reading", "Sorting", "Counting", "Smoothing", "Done"])
def test_cancelling_leaves_the_old_model_and_no_litter(model_of, stage):
    model = model_of(random_text(1))
    before = contents(model.parent)

    def cancel(progress):
        if progress.stage == stage:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_model([model.with_name("text.txt")], model, order=2, on_progress=cancel)
    assert contents(model.parent) == before


def test_progress_rises_to_one(model_of):
    seen = []
    model_of(random_text(1, 3000), max_size="60kB", on_progress=lambda p: seen.append(p.fraction))
    assert seen == pytest.approx(sorted(seen))
    assert seen[-1] == 1


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_leaves_no_litter(model_of, name):
    model = model_of("old words")
    before = contents(model.parent)
    with start(
        *["build", "-", "-o", model],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not list(model.parent.glob(".*/.*")) and process.poll() is None:
            time.sleep(0.02)
        process.stdin.write(b"new words\n" * 20_000)  # More than a pipe holds: it is reading.
        process.send_signal(getattr(signal, name))
        _, errors = process.communicate(timeout=60)
        assert (process.returncode, errors.strip()) == (130, b"")
    assert contents(model.parent) == before


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("room", [100, 12_000])
def test_a_full_disk_leaves_the_old_model(model_of, room):
    import resource

    model = model_of("old words")
    before = contents(model.parent)
    done = swiftype(
        *("build", "-", "-o", model),
        stdin="new words",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "cannot build" in done.stderr
    assert contents(model.parent) == before


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("has_work_dir", [False, True])
def test_the_next_build_removes_the_work_files_of_a_killed_one(model_of, tmp_path, has_work_dir):
    model, work = model_of("old words"), tmp_path / "work"
    (work / ".swiftype-personal").mkdir(parents=True)
    call = ["build", "-o", model, *["--work-dir", work] * has_work_dir]
    before = set(tmp_path.rglob("*"))
    with start(*call, "-", stdin=subprocess.PIPE) as process:
        process.stdin.write(b"new words\n" * 20_000)  # More than a pipe holds: it is reading.
        running = set(tmp_path.rglob("*")) - before
        assert running
        assert all(path.stat().st_mode & 0o077 == 0 for path in running if path.is_dir())
        assert swiftype(*call, model.with_name("text.txt")).returncode == 0
        assert all(path.exists() for path in running)
        process.kill()
    assert swiftype(*call, model.with_name("text.txt")).returncode == 0
    assert set(tmp_path.rglob("*")) == before
