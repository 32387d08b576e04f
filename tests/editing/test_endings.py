"""The key that offers a word's other endings."""

from contextlib import closing

import pytest
from tui.desk import Desk

from swiftype import Predictor
from swiftype.model.ranking.endings import Endings


@pytest.mark.parametrize(
    ("model", "text", "first", "absent"),
    [
        ("en", "we have two meeting", "meetings", "meeting"),
        ("en", "nice to meeting", "meet", "meetup"),
        ("en", "in many city", "cities", "citizen"),
        ("en", "my car", "cars", "card"),
        ("en", "TWO BIG DOG", "DOGS", "DOGMA"),
        ("de", "mit den Kind", "Kindern", "Kino"),
        ("fi", "asun talo", "talossa", "talvi"),
        ("ru", "я читаю книга", "книги", "книжный"),
    ],
)
def test_endings_come_from_the_vocabulary_and_fit_the_context(model, text, first, absent):
    with Predictor(model) as predictor:
        found = [each.text for each in predictor.endings(text, 10)]
    assert first in found[:2]
    assert absent not in found


@pytest.mark.parametrize(
    ("model", "text", "present", "absent"),
    [
        ("en", "she try", "tries tried trying", "true"),
        ("en", "we are hope", "hoping hoped", "hop hopping"),
        ("en", "it is happy", "happily happier happiness", "hap happen"),
        ("en", "so happily", "happy", "hap"),
        ("en", "they carry", "carried carries", "care car Carrie"),
        ("en", "a meeting", "meetings meet", "meed"),
        ("en", "we stop", "stopped stops", "stocks"),
        ("en", "a child", "children", "chill"),
        ("en", "a city", "cities", "citation cit"),
        ("de", "das Haus", "Häuser Hauses", "Haut"),
        ("ru", "я читаю", "читал читает", "чистый читинский"),
    ],
)
def test_forms_share_a_stem(model, text, present, absent):
    with Predictor(model) as predictor:
        found = {each.text for each in predictor.endings(text, 100)}
    assert found >= set(present.split())
    assert not found & set(absent.split())


def test_a_language_with_no_stemmer_has_endings_too():
    with Predictor("en") as predictor:
        endings = Endings(predictor.dictionaries[0].model.vocabulary, "zz")
        assert {"walks", "walked", "walking"} <= set(endings.other_forms("walk"))
        assert not {"care", "car"} & set(endings.other_forms("carry"))
        assert "chill" not in endings.other_forms("child")


@pytest.mark.parametrize(
    "text", ["", "she went", "see ", "see www.example.org", "room 12", "x" * 100, "shi"]
)
def test_no_word_and_no_filtered_word(text):
    with Predictor() as predictor:
        found = [each.text for each in predictor.endings(text, 100)]
    assert "shit" not in found if text == "shi" else not found


@pytest.mark.parametrize(
    ("start", "keys", "result"),
    [
        ("many ", "than⇥<alt+e>⇥", "many thank |"),
        ("many ", "than⇥<alt+e>⇥,", "many thank, |"),
        ("many ", "than⇥.<alt+e>⇥", "many thank. |"),
        ("many than| for", "⇥<alt+e>⇥", "many thank| for"),
        ("many tha|nks for", "<alt+e>⇥", "many thank| for"),
        ("many thanks |for", "<alt+e>⇥", "many thank |for"),
        ("many ", "than⇥<alt+e>⇥<ctrl+z>", "many thanks |"),
        ("many ", "than⇥<alt+e>⇥<ctrl+z>,", "many thanks, |"),
        ("many ", "than⇥<alt+e>⇥<ctrl+z><ctrl+z>", "many than|"),
        ("many ", "than⇥<alt+e>so", "many thanks so|"),
        ("many ", "than⇥<alt+e><escape>⇥", "many thanks for |"),
    ],
)
def test_an_ending_replaces_the_word(desk, start, keys, result):
    at = desk(start if "|" in start else start + "|", phrases=False)
    if "<alt+e>⇥" in keys:  # The small model's `than` and `thank` are both forms of `thanks`.
        before, _, after = keys.partition("<alt+e>⇥")
        place = [word.rstrip(".") for word in at.keys(before + "<alt+e>").bar].index("thank")
        at.editor.run(f"accept_{place + 1}")
        keys = after
    assert at.keys(keys).text == result


def test_the_key_again_shows_more_and_then_the_first():
    at = Desk("en", "we walk|", suggestions=2)
    with closing(at.editor):
        pages = [at.keys("<alt+e>").bar for _ in range(16)]
    assert not set(pages[0]) & set(pages[1])
    assert pages[0] in pages[2:]
