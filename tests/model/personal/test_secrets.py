import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from store_contents import bytes_on_disk, uses

from swiftype.model.personal.learning.secrets import GAP, hide_secrets
from swiftype.model.personal.transfer import export_text

SECRETS = {
    "hunter2!x": "hunter",
    "4111 1111 1111 1111": "4111",
    "4111-1111-1111-1111": "4111",
    "DE89 3704 0044 0532 0130 00": "de89",
    "sk-zorbulan-9f8e7d6c5b4a": "zorbulan",
    "ghp_zorbulanABCdefGHI": "zorbulan",
    "AKIAZORBULANEXAMPLEKEY": "zorbulan",
    "xKqPzLmWvRtY": "xkqp",
    "Tr0ub4dor&3": "dor",
    "p@ssZorbulan": "zorbulan",
    "zorbulan!night": "zorbulan",
    "zorbulan-horse-battery-staple": "zorbulan",
    "zorbulan.smith@example.org": "zorbulan",
    "(https://zorbulan.example/a/b)": "zorbulan",
    "zorbulan.dev": "zorbulan",
    "/home/zorbulan/notes": "zorbulan",
    "@zorbulan": "zorbulan",
    "TOKEN=zorbulan": "zorbulan",
    "my password is zorbulan": "zorbulan",
    "Passwort: Zorbulan": "zorbulan",
    "the password for it:\nzorbulan": "zorbulan",
    "DB_PASSWORD = zorbulan": "zorbulan",
    "api_key: zorbulan": "zorbulan",
    "пароль зорбулан": "зорбулан",
    "\n-----BEGIN PRIVATE KEY-----\nzorbulan\n-----END PRIVATE KEY-----\n": "zorbulan",
}


@pytest.mark.parametrize(("secret", "trace"), SECRETS.items())
def test_a_secret_is_never_stored(mine, secret, trace):
    mine.learn(f"Please use {secret} today.\nThanks again.\n" * 5)
    assert trace.encode() not in bytes_on_disk()
    assert trace not in export_text(mine.personal).lower()
    assert uses()["please"] == uses()["thanks"] == 5


def test_random_keys_are_hidden():
    chooser = random.Random(0)
    alphabets = [string.ascii_letters + string.digits, string.ascii_letters, "0123456789abcdef"]
    keys = ["".join(chooser.choices(each, k=n)) for each in alphabets for n in range(16, 64)]
    assert {hide_secrets(key).strip(GAP) for key in keys} == {""}


@pytest.mark.parametrize(
    "prose",
    [
        "“Well—I don’t know,” she said (twice), e.g. on 3 May at 10:30… for $5.",
        "McDonald's iPhone is a well-known *thing*; the key is to wait...what?",
        "Die Donaudampfschifffahrtsgesellschaft mag Angstschweiß, z. B. „so“!",
        "Ещё раз — «привет», кто-нибудь?",
    ],
)
def test_prose_passes(prose):
    assert hide_secrets(prose) == prose


@given(st.text())
def test_hiding_keeps_offsets_and_only_hides(text):
    assert all(a == b or b == GAP for a, b in zip(text, hide_secrets(text), strict=True))


def test_any_text_can_be_learned(mine):
    @given(st.text(st.characters() | st.sampled_from("ab .\n'\ud800")))
    def learn(text):
        assert mine.learn(text) <= len(text)
        assert mine.learn(text) == 0

    learn()
