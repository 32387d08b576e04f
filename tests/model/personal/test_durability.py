import json
import random
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing

import pytest
from command_line import start
from samples import bar, random_lines
from store_contents import QUORVATH, all_uses, uses

from swiftype import Predictor, SwiftypeError
from swiftype.model.personal.store import PersonalStore
from swiftype.model.personal.transfer import export_text
from swiftype.support.paths import personal_file

# Learns a text that gains a sentence each time, and prints how many times it has.
LEARNER = """
import sys
from swiftype import Predictor
with Predictor(personal=True) as predictor:
    for done in range(1, int(sys.argv[2]) + 1):
        predictor.learn(f"{sys.argv[1]} came.\\n" * done)
        predictor.suggest("We met ")
        if done % 5 == 0:
            predictor.forget("nothing")
        print(done, flush=True)
"""


def learner(name, times):
    command = [sys.executable, "-c", LEARNER, name, str(times)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def set_aside():
    return list(personal_file().parent.glob("*.damaged-*"))


@pytest.mark.slow
def test_processes_that_learn_at_once_lose_nothing():
    for process in [learner(name, 40) for name in ("Quorvath", "Zorbulan", "Blenwick")]:
        process.communicate()
        assert process.returncode == 0
    assert uses() == {"quorvath": 40, "zorbulan": 40, "blenwick": 40, "came": 120}


@pytest.mark.slow
def test_a_kill_at_any_moment_loses_nothing_that_was_learned(mine):
    chooser = random.Random(0)
    counted = 0
    for round_ in range(1, 7):
        name = f"Zorbula{'bcdfgh'[round_ - 1]}"
        victim = learner(name, 10**6)
        first = victim.stdout.readline()
        mine.learn("We met Quorvath at dawn.\n" * round_)
        time.sleep(chooser.random() / 20)
        victim.kill()
        confirmed = int((first + victim.stdout.read()).split()[-1])
        victim.communicate()
        found = all_uses(f"{name} Quorvath came")
        assert found[name.lower()] in (confirmed, confirmed + 1)
        assert found["quorvath"] == round_
        assert found["came"] == (counted := counted + found[name.lower()])
    assert mine.personal.database.read(list, "PRAGMA integrity_check") == [("ok",)]
    assert not set_aside()


@pytest.mark.slow
def test_two_runs_of_learn_on_one_file_count_it_once(tmp_path):
    (tmp_path / "a.txt").write_text("We met Quorvath at dawn.\n" * 3000)
    runs = [start("learn", tmp_path / "a.txt", stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert uses()["quorvath"] == 3000


@pytest.mark.skipif(sys.platform == "win32", reason="no modes")
def test_only_the_user_can_read_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SWIFTYPE_HOME", str(tmp_path / "new ?#% folder"))
    with PersonalStore() as store:
        store.add(["Quorvath"])
    assert stat.S_IMODE(personal_file().stat().st_mode) == 0o600
    assert stat.S_IMODE(personal_file().parent.stat().st_mode) == 0o700
    assert uses() == {"quorvath": 0}


def someone_elses_database(_):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE words (word)")
        return connection.serialize()


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"not a database " * 99,
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:4096] + b"\xff" * (len(whole) - 4096),
        someone_elses_database,
    ],
)
def test_a_damaged_store_is_set_aside_and_typing_goes_on(mine, damage):
    mine.learn(QUORVATH)
    mine.close()
    personal_file().write_bytes(damaged := damage(personal_file().read_bytes()))
    with Predictor(personal=True) as predictor:
        assert bar(predictor, "thank you very ")[0] == "much"
        (aside,) = set_aside()
        assert str(aside) in predictor.personal.take_problem()
        assert aside.read_bytes() == damaged
        predictor.learn(QUORVATH)
        assert "Quorvath" in bar(predictor, "Quo")


@pytest.mark.slow
def test_whichever_page_is_lost_the_rows_of_the_others_are_saved(mine):
    mine.learn("\n".join(random_lines(0, lines=600)))
    mine.personal.block(["gulls"])
    mine.personal.add(["kubectl"])
    before = json.loads(export_text(mine.personal))
    whole = personal_file().read_bytes()
    grams_per_page = 4096 // 16
    rules_lost = 0
    for at in range(0, len(whole), 4096):
        mine.personal.forget_all()
        personal_file().write_bytes(whole[:at] + bytes(4096) + whole[at + 4096 :])
        after = json.loads(export_text(mine.personal))
        lost = {name for name in ("words", "grams", "rules") if after[name] != before[name]}
        assert len(lost) <= 1
        assert len(after["grams"]) >= len(before["grams"]) - grams_per_page > 0
        assert all(row in before["grams"] for row in after["grams"])
        assert not lost or "could be saved" in mine.personal.take_problem()
        rules_lost += "rules" in lost
    assert rules_lost == 1


def test_too_old_a_sqlite_is_named_and_the_store_is_untouched(mine, monkeypatch):
    mine.learn(QUORVATH)
    before = personal_file().read_bytes()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with Predictor(personal=True) as predictor:
        assert bar(predictor, "thank you very ")[0] == "much"
        assert "3.24 or later, and this is 3.22.0" in predictor.personal.take_problem()
        with pytest.raises(SwiftypeError, match=r"3\.22"):
            predictor.learn(QUORVATH)
    assert (personal_file().read_bytes(), set_aside()) == (before, [])


@pytest.mark.slow
def test_no_changed_byte_stops_typing_or_learning(mine):
    mine.learn(QUORVATH)
    mine.personal.add(["Zorbulan"])
    mine.personal.record_effort(10, 4)
    whole, chooser = personal_file().read_bytes(), random.Random(0)
    places = [place for place, byte in enumerate(whole) if byte]
    for place in chooser.sample(places, 250):
        mine.personal.database.close()
        personal_file().unlink(missing_ok=True)
        personal_file().write_bytes(whole[:place] + chooser.randbytes(1) + whole[place + 1 :])
        for text in ("We sailed to ", "Quo", "the road to quorvaht", "I love Z", "in s"):
            assert isinstance(mine.suggest(text, phrases=True), list)
        mine.personal.entries(), mine.personal.days()
        try:
            assert mine.learn("Zebras graze where zebras can.") == 5
        except SwiftypeError as error:
            assert "newer" in str(error) or "readonly" in str(error)


def test_a_store_from_a_newer_version_is_left_alone(mine):
    mine.learn(QUORVATH)
    mine.personal.database.write(lambda connection: connection.execute("PRAGMA user_version = 3"))
    before = personal_file().read_bytes()
    with Predictor(personal=True) as predictor:
        assert "Quorvath" not in bar(predictor, "Quo")
        assert "newer" in predictor.personal.take_problem()
        with pytest.raises(SwiftypeError, match="newer"):
            predictor.learn(QUORVATH)
    assert personal_file().read_bytes() == before


def test_a_store_that_is_removed_while_open_starts_anew(mine):
    mine.learn(QUORVATH)
    assert "Quorvath" in bar(mine, "Quo")
    personal_file().unlink()
    assert "Quorvath" not in bar(mine, "Quo")
    mine.learn("Hello, hello.")
    assert uses() == {"hello": 2}
