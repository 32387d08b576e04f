"""Where the cursor is when a mail draft opens."""

from pathlib import Path

import pytest
from command_line import swiftype

from swiftype.editing.files.draft import Draft


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.eml", "From: a@example.org\nTo: b@example.org\nCc:\nSubject: Hi\n\n|> Hello\n"),
        ("mutt-1", "To:\r\n b@example.org\r\nSubject: Hi\r\n\r\n|"),
        ("a.eml", "From: a@example.org\nTo: |\nSubject:\n\nHello\n"),
        ("a.eml", "To: b@example.org\nSubject: Hi|"),
        ("a.eml", "|Note: this is\nthe body\n\nBye\n"),
        ("a.eml", "|"),
        ("a.txt", "|To: b@example.org\n\nHello\n"),
    ],
)
def test_a_draft_opens_where_writing_starts(desk, name, text):
    Path(name).write_bytes(text.replace("|", "").encode())
    at = desk()
    at.editor.open(Draft.open(Path(name), private=True))
    assert at.text == text


def test_a_given_line_comes_first(small_model):
    Path("a.eml").write_text("To: b@example.org\n\nHello\n")
    options = {"stdin": "Cc: me\n/save\n/quit\n", "start_new_session": True}
    swiftype("edit", "-m", small_model, "--plain", "+1", "a.eml", **options)
    assert Path("a.eml").read_text().startswith("Cc: me")
