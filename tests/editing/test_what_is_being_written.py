"""A commit message draws on its diff, and a reply on the quoted mail. Neither is learned."""

import os
import subprocess

import pytest
from lsp.client import Client
from store_contents import all_uses
from tui.desk import Desk

CODE = '''class RetryPolicy:
    """Exponential backoff, as Quorvath asked."""
    def __init__(self, retry_timeout):
        self.retry_timeout = retry_timeout
'''
QUOTE = """On 3 May 2026, Annika Quorvath <annika@example.org> wrote:
> Could you send the mezzanine drawings before the scaffolding
> arrives? The max_load figure is wrong, and so we would like to
"""
PROSE = "We fixed it. Then we went home.\nThe day was long.\n" * 20


@pytest.fixture
def commit(tmp_path):
    """The file that `git commit -v` hands to an editor."""

    def make(code=CODE, comment="#"):
        (tmp_path / "net").mkdir()
        (tmp_path / "net/retry_loop.py").write_text(code)
        user = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        options = [*user, "-c", f"core.commentChar={comment}"]
        environment = {"PATH": os.environ["PATH"], "GIT_EDITOR": "true"}
        for command in (["init"], ["add", "net"], [*options, "commit", "-v"]):
            subprocess.run(["git", *command], cwd=tmp_path, env=environment, capture_output=True)
        return tmp_path / ".git/COMMIT_EDITMSG"

    return make


def bar(path, keys, model="en"):
    return Desk(model, path=path, private=True, phrases=False).keys(keys).bar


@pytest.mark.parametrize("comment", "#;")
def test_the_names_of_the_diff_complete_as_written(commit, comment):
    path = commit(comment=comment)
    assert {"retry_timeout", "RetryPolicy"} < set(bar(path, "Fix ret"))
    assert bar(path, "Fix retry_") == ["retry_timeout", "retry_loop.py"]
    assert bar(path, "Add Retry")[0] == "RetryPolicy"
    assert bar(path, "Move net/")[0] == "net/retry_loop.py"
    assert "backoff" in bar(path, "Add backo")
    assert not bar(path, "Ask me@retry_")
    at = Desk("en", path=path, private=True).keys("Use `r⇥` here")
    assert at.text.startswith("Use `retry_timeout` here|\n")


def test_code_does_not_crowd_out_words(commit, tmp_path):
    path = commit("".join(f"def reset_{c}(self): return self.result_{c}\n" for c in "abcdefgh") * 9)
    (tmp_path / "COMMIT_EDITMSG").write_text("")
    for keys in ("Fix it⏎⏎", "Fix it⏎⏎We ", "Fix it⏎⏎It is a d"):
        assert bar(path, keys) == bar(tmp_path / "COMMIT_EDITMSG", keys)
    assert sum("_" in word for word in bar(path, "Fix it⏎⏎The res")) <= 2


def test_a_long_diff_is_read_between_keys(commit):
    at = Desk("en", path=commit("x = some_value\n" * 3000 + "last_of_all = 1\n"), private=True)
    assert "last_of_all" not in at.keys("Set last_").bar
    while at.editor.index.is_behind:
        at.editor.index.catch_up()
    assert at.keys("o").bar == ["last_of_all"]


def test_only_the_subject_starts_as_subjects_do(commit, model_of):
    path, model = commit(), model_of("§ Mend the door\n" * 9 + PROSE)
    assert bar(path, "", model)[0] == bar(path, "⏎", model)[0] == "Mend"
    assert bar(path, "fix(door): ", model)[0].lower() == "mend"
    assert "Mend" not in bar(path, "Mend it⏎⏎", model)[:3]
    Desk(model, path=path).keys("⇥it<ctrl+s>")
    assert path.read_text().startswith("Mend it\n")
    assert set(all_uses(f"mend it {CODE.lower()}")) == {"mend", "it"}


@pytest.mark.parametrize("more", ["", "§ 12 applies here.\n" * 9])
def test_a_model_without_subjects_starts_as_usual(commit, model_of, tmp_path, more):
    model = model_of(PROSE + more)
    assert bar(commit(), "", model) == bar(tmp_path / "plain.txt", "", model)


@pytest.mark.slow
def test_the_server_does_the_same(commit, model_of):
    path = commit()
    with Client("--learn", "-m", model_of("§ Mend the door\n" * 9 + PROSE)) as client:
        page = client.open(path.read_text(), path.as_uri(), "gitcommit")
        assert page.labels(0)[0] == "Mend"
        for at, character in enumerate("Mend retry_"):
            page.replace(at, at, character)
        page.apply(page.items(11)[0]["textEdit"])
        assert page.text.startswith("Mend retry_timeout\n")
        page.replace(18, 18, ".")
        stop = {"triggerKind": 2, "triggerCharacter": "."}
        assert not page.ask("completion", position=page.position(19), context=stop)["items"]
        page.save()
    assert set(all_uses(f"mend {CODE.lower()}")) == {"mend"}


@pytest.mark.parametrize("text", [f"|\n\n{QUOTE}", f"{QUOTE}|"])
def test_a_reply_draws_on_the_quote_above_or_below(text):
    for keys, word in [("Hi An", "Annika"), ("The sc", "scaffolding"), ("The max_", "max_load")]:
        assert word in Desk("en", text).keys(keys).bar[:2]
    assert all(word[0].isupper() for word in Desk("en", text).bar)


def test_the_quote_is_not_learned(tmp_path):
    (tmp_path / "reply.eml").write_text(f"\n\n{QUOTE}")
    Desk("en", path=tmp_path / "reply.eml").keys("Sent today.<ctrl+s>")
    assert set(all_uses(f"sent today {QUOTE.lower()}")) == {"sent", "today"}
