from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import bar, random_text

from swiftype import Predictor
from swiftype.model import document_cache
from swiftype.model.sources import document


def test_a_name_used_once_completes(english):
    assert "Quorvath" not in bar(english, "We met Quo")
    assert bar(english, "Quorvath left early. We met Quo")[0] == "Quorvath"
    assert "Quorvath" in bar(english, "I saw Quorvath.\n" + "And then more. " * 1200 + "So quo")


def test_a_phrase_of_the_document_comes_again(english):
    text = "We need the amber relay socket. Order the amber relay socket. Fit the amb"
    assert "amber relay socket" in bar(english, text, phrases=True)


def test_of_two_names_the_recent_one_comes_first(english):
    filler = "And then there was more. " * 100
    for early, late in (("Quorvath", "Quorvin"), ("Quorvin", "Quorvath")):
        assert bar(english, f"I saw {early}. {filler}I saw {late}. Then came Quorv")[0] == late


@pytest.mark.parametrize("times", [1, 4, 40])
def test_the_words_of_the_text_obey_the_context(english, times):
    text = (
        "The shed was rusty and the gate was rusty, so the man left the dog in the yard. " * times
    )
    assert {"the", "and", "was"}.isdisjoint(bar(english, text + "It works once the "))
    assert {"rusty", "the", "gate"}.isdisjoint(bar(english, text + "I would like to "))
    assert bar(english, text + "It looks very ru")[0] == "rusty"


@pytest.mark.parametrize(
    "word, rest",
    [("Hi", " Priyanka,\n\nThanks for the notes. "), ("Hey", " team,\n\n- buy milk\n- ")],
)
def test_one_sentence_start_says_little_of_the_next(english, word, rest):
    assert word not in bar(english, word + rest)
    assert word in bar(english, f"{word} Ann. {word} Bob. {word}{rest}")


@pytest.mark.parametrize("fragment", ["qu", "th", "unfortu"])
def test_a_word_left_unfinished_once_is_not_offered(english, fragment):
    assert fragment not in bar(english, f"It is {fragment}\nIt is ")


def test_short_words_that_are_meant_are_offered(english):
    assert "repo" in bar(english, "We use the repo daily.\nWe use the ")
    assert "Qu" in bar(english, "It is Qu\nIt is ")
    assert "qu" in bar(english, "It is qu\nIt is qu\nIt is ")


def test_parts_of_addresses_are_not_words(english):
    assert "quorvath" not in bar(english, "open src/quorvath/x or quorvath@example.com and quo")


def test_lines_can_be_added_and_taken_out(english):
    memory = english.new_document()
    memory.add("Ask Quorvath.")
    assert "Quorvath" in bar(english, "Hi Quo", document=memory)
    memory.remove("Ask Quorvath.")
    assert "Quorvath" not in bar(english, "Hi Quo", document=memory)
    assert (memory.words, memory.after, memory.forms) == (0, {}, {})


@pytest.mark.slow
@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-40, 400)), min_size=2, max_size=12))
def test_the_answer_does_not_depend_on_earlier_calls(model_of, moves):
    text = random_text(4, 200).replace("\n", ". ", 90).replace("d ", "Qd, ", 30)
    path, end = model_of(random_text(5)), 0
    with pytest.MonkeyPatch.context() as patch, ExitStack() as opened:
        patch.setattr(document_cache, "WINDOW", 300)
        patch.setattr(document_cache, "_BLOCK", 64)
        for module in (document_cache, document):
            patch.setattr(module, "RECENT", 100)
        used = opened.enter_context(Predictor(path))
        for start, step in moves:
            end = max(end + step, 0)
            for before in (text[start // 3 : end + more] for more in range(4)):
                with Predictor(path) as fresh:
                    assert used.suggest(before) == fresh.suggest(before)
