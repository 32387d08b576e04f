import os
import time
from pathlib import Path

import pytest
from lsp.client import Client
from samples import bar

from swiftype.model.personal.store import PersonalStore


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SWIFTYPE_HOME", str(tmp_path_factory.mktemp("home")))
        with Client(seconds=600) as client:
            yield client


def test_it_asks_for_changes_only(client):
    assert client.capabilities["textDocumentSync"]["change"] == 2
    assert " " in client.capabilities["completionProvider"]["triggerCharacters"]


@pytest.mark.slow
def test_a_word_of_any_script_asks_for_a_menu(model_of):
    with Client("-m", model_of("Բարեւ աշխարհ. שלום עולם. 안녕 세상.\n")) as client:
        assert set("СсÉΩԲբש안") < set(
            client.capabilities["completionProvider"]["triggerCharacters"]
        )


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("completion", {"position": {"line": -1, "character": 0}}),
        ("completion", {"position": {"line": 0, "character": -1}}),
        ("completion", {"position": {"line": "one", "character": 2**40}}),
        ("completion", {"position": None}),
        ("completion", {}),
        ("codeAction", {"range": [], "context": {}}),
    ],
)
def test_bad_parameters_get_an_error_reply(client, method, params):
    page, told = client.open("see you tom"), len(client.notices)
    reply = client.reply_to(f"textDocument/{method}", textDocument=page.name, **params)
    assert reply["error"]["code"] == -32602
    assert (page.labels()[0], client.notices[told:]) == ("tomorrow", [])


@pytest.mark.parametrize("text", ["", "Thank you very ", "see you tom", "I did not recieve"])
def test_the_ranking_is_the_predictors(client, english, text):
    assert client.open(text).labels() == bar(english, text, phrases=True)


@pytest.mark.parametrize(
    ("marked", "label", "result"),
    [
        ("Thank you very |", "much", "Thank you very much"),
        ("see you tom|, Ann", "tomorrow", "see you tomorrow, Ann"),
        ("see you tom|orow then", "tomorrow", "see you tomorrow then"),
        ("Thank you very |Ann", "much", "Thank you very much Ann"),
        ("Yes,|", "I", "Yes, I"),
        ("One\r\nTwo\rI did not recieve|\nFour", "receive", "One\r\nTwo\rI did not receive\nFour"),
        ("a\fb\u2028c. See you tom|", "tomorrow", "a\fb\u2028c. See you tomorrow"),
    ],
)
def test_an_item_replaces_the_word(client, marked, label, result):
    page = client.open(marked.replace("|", ""))
    page.apply(next(i for i in page.items(marked.index("|")) if i["label"] == label)["textEdit"])
    assert page.text == result


def test_a_correction_is_marked_and_passes_a_clients_filter(client):
    item = client.open("I did not recieve").items()[0]
    assert [item[key] for key in ("label", "detail", "filterText")] == [
        "receive",
        "correction",
        "recieve",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_ranges_are_in_the_clients_units(encoding):
    with Client(encoding=encoding) as client:
        assert client.capabilities["positionEncoding"] == encoding
        page = client.open("😀\n👨‍👩‍👧 Café — 🎉 See you  🙂 and a freind")
        at = page.text.index("  ") + 1
        page.replace(at, at, "tom")
        page.apply(page.items(at + 3)[0]["textEdit"])
        (edit,) = page.actions(len(page.text) - 2)[0]["edit"]["changes"][page.name["uri"]]
        page.apply(edit)
        assert page.text == "😀\n👨‍👩‍👧 Café — 🎉 See you tomorrow 🙂 and a friend"


def test_words_come_and_go_with_the_document(client):
    page = client.open("We met Quo\n\nThey sailed to Quorvath.\n")
    assert "Quorvath" in page.labels(10)
    assert "Quorvath" not in client.open("We met Quo", "file:///notes/other.txt").labels()
    page.replace(10, len(page.text), "")
    assert "Quorvath" not in page.labels()
    page.change(text="We met Quo\nQuozzlewick")
    assert "Quozzlewick" in page.labels(10)


def test_a_long_document_is_read_while_the_client_is_idle(client):
    filler = "".join(f"This is line {number} of a long text.\n" for number in range(1000))
    page = client.open(f"We met Quo\nThey sailed to Quorvath.\n{filler}")
    while "Quorvath" not in page.labels(10):  # The client's watchdog ends a wait in vain.
        time.sleep(0.1)
    assert client.notices == []


def test_markdown_code_is_quiet_by_language_or_by_suffix(client):
    text = "```\nsee you tom"
    assert client.open(text, "untitled:1", "markdown").labels() == []
    assert client.open(text, "file:///notes/a.md").labels() == []
    assert client.open("`a freind`", "file:///notes/a.md").actions(5) == []
    assert client.open(text).labels()[0] == "tomorrow"


def test_a_misspelling_can_be_added_to_the_users_words(client):
    page = client.open("a good wrod")
    assert page.actions(3) == []
    command = page.actions(8)[-1]["command"]
    client.request(
        "workspace/executeCommand", command=command["command"], arguments=command["arguments"]
    )
    assert page.actions(8) == []
    assert "wrod" in page.labels(10)


@pytest.mark.slow
def test_settings_and_personal_words_are_shared():
    settings = 'suggestions = 2\n[abbreviations]\nsig = "Best wishes,\\nAnn"'
    Path(os.environ["SWIFTYPE_HOME"], "settings.toml").write_text(settings)
    with Client() as client, Client("--private") as private, PersonalStore() as store:
        assert len(client.open("Thank you ").labels()) == 2
        assert client.open("sig").items()[0]["textEdit"]["newText"] == "Best wishes,\nAnn"
        store.add(["Quorvath"])
        assert "Quorvath" in client.open("We met Quor").labels()
        assert "Quorvath" not in private.open("We met Quor").labels()


@pytest.mark.slow
def test_bad_messages_stop_nothing_and_log_no_text():
    with Client() as client:
        client.send(b"{not json")
        client.notify("textDocument/didOpen", textDocument={"text": "confidential"})
        page = client.open("\ud83d see you tom")
        far = page.ask("completion", position={"line": 99, "character": 99})
        assert far["items"][0]["label"] == "tomorrow"
        client.notify("textDocument/didClose", textDocument=page.name)
        page.change(text="too late")
        assert page.ask("completion", position={"line": 0, "character": 0}) is None
        client.request("shutdown")
        client.notify("exit")
        assert client.process.wait(60) == 0
    assert client.errors == b""
