"""A word that was typed past gives way, as far as this typist's record warrants."""

import pytest

from swiftype.model.suggestion import Attention

ATTENTIVE_TYPING = "many ⇥⇥⇥⇥⇥.⏎" * 12


def test_the_predictor_takes_the_typist_to_be_attentive_unless_told(english):
    def bar(text, **options):
        return [each.text for each in english.suggest(text, **options)]

    first = bar("It was q")[0]
    assert bar("It was qu")[0] == first
    assert bar("It was qu", passed=[first])[0] == bar("It was qu")[1]
    assert bar("It was qu", passed=[first], attention=Attention(1, 1)) == bar("It was qu")
    assert bar("It is in the")[0] == "the" != bar("It is in the", passed=[])[0]
    assert bar("It is in london", passed=[])[0] == "London"


@pytest.mark.parametrize(
    ("earlier", "options", "gives_way"),
    [
        ("", {}, False),
        (ATTENTIVE_TYPING, {}, True),
        (ATTENTIVE_TYPING, {"give_way": False}, False),
        (ATTENTIVE_TYPING + "see you tom⇥at te⇥.⏎" * 60, {}, False),
    ],
)
def test_only_a_record_of_taking_words_at_first_sight_moves_the_bar(
    desk, earlier, options, gives_way
):
    at = desk(phrases=False, **options).keys(f"{earlier}is hel")
    before = at.bar[:2]
    at.keys("<backspace>")
    assert at.bar[:2] == before
    assert (at.keys("l").bar[0] != before[0]) == gives_way


def test_the_record_outlasts_a_restart_unless_nothing_is_learned(desk):
    desk(path="a.txt", learn=False).keys(f"{ATTENTIVE_TYPING}<ctrl+s>")
    assert desk(path="b.txt").editor.typist_record.attention == (1, 1)
    desk(path="b.txt").keys(f"{ATTENTIVE_TYPING}<ctrl+s>")
    assert desk(path="c.txt").editor.typist_record.attention.overlooks < 0.2


def test_a_few_dozen_words_at_first_sight_move_even_a_likely_word(desk, english):
    attention = desk().keys("⇥⇥⇥⇥⇥.⏎" * 6).editor.typist_record.attention
    first = english.suggest("It is q")[0].text
    later = [
        english.suggest(f"It is {x}", passed=[first], attention=attention) for x in ("qu", "qui")
    ]
    assert first not in [bar[0].text for bar in later]
