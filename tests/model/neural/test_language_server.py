"""The language server answers with n-grams until the neural model is ready."""

import time

import pytest
from lsp.client import Client

TEXT = "We like music. It is late. We need the "

pytestmark = pytest.mark.slow


def ask_until(page, condition):
    """The client ends a server that takes too long, and asking then fails."""
    while not condition(labels := page.labels()):
        time.sleep(0.05)
    return labels


def has_told(client, text):
    return lambda _: any(text in notice for notice in client.notices)


def test_it_answers_during_the_download_and_then_takes_the_model_up(ngrams, hub):
    hub.may_send_weights.clear()
    with Client("-m", ngrams, "--neural") as client:
        page = client.open(TEXT)
        assert ask_until(page, has_told(client, "Downloading"))[0] == "company"
        hub.may_send_weights.set()
        ask_until(page, lambda labels: labels[0] == "violin")
    assert (client.process.returncode, client.errors) == (0, b"")


def test_it_ends_during_the_download(ngrams, hub):
    hub.may_send_weights.clear()
    with Client("-m", ngrams, "--neural") as client:
        ask_until(client.open(TEXT), has_told(client, "Downloading"))
        client.request("shutdown")
        client.notify("exit")
    assert (client.process.returncode, client.errors) == (0, b"")


@pytest.mark.parametrize("option", ["--neural", "--neural-model=./missing"])
def test_it_says_why_the_model_cannot_be_had_and_goes_on(ngrams, hub, option):
    hub.status = 503
    with Client("-m", ngrams, option) as client:
        page = client.open(TEXT)
        ask_until(page, has_told(client, "Neural suggestions are off"))
        assert (page.labels()[0], len(client.notices)) == ("company", 1)
    assert client.process.returncode == 0
