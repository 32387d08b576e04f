"""What was written once is offered nowhere else, however often its paragraph is learned."""

import json
import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import bar, random_lines
from store_contents import all_uses, bytes_on_disk, uses

from swiftype.build.tokenise.chunks import tokenise_in_bulk
from swiftype.model.personal.learning import learner
from swiftype.model.personal.storage import passages
from swiftype.model.personal.transfer import export_text
from swiftype.model.personal.writing import Writing
from swiftype.model.text.token_arrays import tokenise_lines
from swiftype.model.text.tokeniser import get_tokeniser

PHRASE = "lantern oyster gravel mimic saddle tundra velvet walnut ember pigeon ribbon cactus"
NOTE = "Marjorie Vantongeren has shingles"
WORDS = f"""{PHRASE} {NOTE} the of and to in is you that it he was for on are as with his they at be
this have from or one by but not what all were we when your can said Quorvath zorbulan""".split()


def counted(mine):
    exported = json.loads(export_text(mine.personal))
    return [row[1] for row in exported["words"]] + [row[1:4] for row in exported["grams"]]


def tabbed(predictor, text, presses=6):
    for _ in range(presses):
        for first in predictor.suggest(text, k=1):
            text = f"{text[: first.start]}{first.text} "
    return text


@pytest.mark.slow
def test_tab_gives_back_nothing_of_a_text_without_repeats(mine, english):
    @settings(max_examples=40)
    @given(st.lists(st.sampled_from(WORDS), min_size=3, unique=True), st.sampled_from(" \n"))
    def check(words, space):
        mine.personal.forget_all()
        mine.learn(space.join(words))
        for start in ("", words[0][:2], *(f"{word} " for word in words[:4]), " ".join(words[:3])):
            assert tabbed(mine, start) == tabbed(english, start)

    check()


def test_a_phrase_among_much_other_writing_is_not_given_back(mine):
    # Each of its words is well known from elsewhere, and only their order is secret.
    mine.learn("\n".join(f"I like the {word} a lot." for word in PHRASE.split() * 3))
    mine.learn(PHRASE)
    pairs = [row for row in counted(mine) if isinstance(row, list)]
    assert not [row for row in pairs if {row[0], row[2]} <= set(PHRASE.split())]
    assert "oyster gravel" not in tabbed(mine, "lantern ")


@pytest.mark.parametrize(
    "text",
    [
        "My password is\nzorbulan",
        "Passwords\n\nbank zorbulan",
        "| Site | Password |\n|---|---|\n| bank | zorbulan |",
        "Mot de passe : zorbulan",
        "The wifi code is zorbulan",
    ],
)
def test_a_plain_word_that_was_written_once_cannot_be_read(mine, text):
    mine.learn(text)
    assert b"zorbulan" not in bytes_on_disk()
    assert "zorbulan" not in export_text(mine.personal)


def test_a_second_use_brings_in_the_first(mine):
    mine.learn("The parcel went to Quorvath by mistake.")
    assert counted(mine) == []
    mine.learn("Nobody has ever walked to Quorvath in winter, they say.")
    assert uses() == {"to": 2, "quorvath": 2}
    assert ["to", "", "quorvath"] in counted(mine)


EDITS = {
    "the same": lambda text: text,
    "a word added": lambda text: text.replace(" ", " indeed ", 1),
    "a word changed": lambda text: re.sub(r"\w+$", "changed", text),
    "capitals and marks": lambda text: f"- {text.upper()}!",
    "extended": lambda text: (
        f"Please never tell anyone, not even family, that {text}, whoever asks."
    ),
    "split": lambda text: re.sub(r"^(\w+ \w+) ", r"\1\n\n", text),
    "a word a line": lambda text: text.replace(" ", "\n\n"),
    "shortened": lambda text: text.partition(" ")[2],
}


@pytest.mark.slow
@pytest.mark.parametrize("text", [PHRASE, NOTE])
@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("is_one_run", [False, True])
def test_an_edited_paragraph_adds_no_use(mine, text, edit, is_one_run):
    versions = [Writing(text), Writing(EDITS[edit](text)), Writing(f"{text}.")]
    for run in [versions] if is_one_run else [[each] for each in versions]:
        list(mine.learn_all(run))
    assert counted(mine) == []
    assert set(all_uses(text).values()) == {1}


def test_a_phrase_made_into_a_numbered_list_adds_no_use(mine):
    mine.learn(PHRASE)
    mine.learn("\n".join(f"{number}) {word}" for number, word in enumerate(PHRASE.split(), 1)))
    assert counted(mine) == []


def test_a_long_paragraph_does_not_take_in_others_that_have_its_words(mine):
    mine.learn(" ".join(random_lines(0, lines=200)))
    later = random_lines(1, lines=300)
    long = [line for line in later if line.count(" ") > 6]
    assert sum(map(mine.learn, long)) > 0.7 * sum(len(line.split()) for line in long)


MARKET = "We went to the market on Saturday and bought far too many apples for the two of us."
WORK = "Work has been slow this month because our supplier keeps changing its delivery dates."


@pytest.mark.parametrize("secret", [NOTE, PHRASE])
@pytest.mark.parametrize("later", ["{0}\n\n{1} {2}.", "{1} {2}.", "{0}\n\n{2}. Or so I was told."])
def test_a_sentence_that_is_moved_adds_no_use(mine, secret, later):
    mine.learn(f"{MARKET} {secret}.\n\n{WORK}")
    before = uses()
    mine.learn(later.format(MARKET, WORK, secret))
    assert uses() == before


@pytest.mark.parametrize(
    ("versions", "path"),
    [
        (["The wifi code is zorbulan", "Guest network: zorbulan"], Path("a.txt")),
        ([f"{MARKET}\n\nzorbulan", f"{MARKET}\n\nAsk at reception for zorbulan, I think"], None),
    ],
)
def test_a_line_that_is_rewritten_within_its_document_adds_no_use(mine, versions, path):
    for text in versions:
        list(mine.learn_all([Writing(text, "file", path)]))
    assert all_uses("zorbulan") == {"zorbulan": 1}


def test_like_sentences_in_different_files_are_different_uses(mine):
    for number, text in enumerate(
        [
            "Please send the report to Quorvath by Friday.",
            "Please send the invoice to Quorvath tomorrow.",
            "Can you send the photos to Quorvath?",
        ]
    ):
        list(mine.learn_all([Writing(text, "file", Path(f"{number}.txt"))]))
    assert bar(mine, "Quo")[0] == "Quorvath"


def test_a_sign_off_that_is_typed_in_each_letter_counts_each_time(mine):
    for number, body in enumerate([MARKET, WORK, PHRASE]):
        text = f"{body}\n\nKind regards from Quorvath Industries"
        list(mine.learn_all([Writing(text, "typed", Path(f"{number}.txt"))]))
    assert uses()["quorvath"] == 3


@pytest.mark.slow
def test_a_paragraph_stays_itself_through_any_number_of_small_edits(mine):
    @settings(max_examples=25)
    @given(st.lists(st.tuples(st.integers(0, 11), st.booleans()), max_size=15))
    def check(edits):
        mine.personal.forget_all()
        words, unused = PHRASE.split(), iter(WORDS[12:])
        mine.learn(PHRASE)
        for place, replaces in edits:
            words[place : place + replaces] = [next(unused)]
            mine.learn(" ".join(words))
        assert counted(mine) == []

    check()


def test_an_edit_adds_only_what_it_adds(mine):
    text = "We sailed to Quorvath. The road to Quorvath is long."
    mine.learn(f"{text}\n{text}")
    assert mine.learn(f"{text} I love Quorvath.\nSo {text}") == 4
    assert (uses()["quorvath"], uses()["road"]) == (5, 2)


def test_first_uses_expire(mine, monkeypatch):
    mine.learn(NOTE)
    later = date.today() + timedelta(passages.DAYS_KEPT + 1)
    monkeypatch.setattr(passages, "today", later.isoformat)
    mine.learn(f"{NOTE} again")
    assert counted(mine) == []
    assert all_uses(NOTE)["vantongeren"] == 1


def test_the_oldest_first_uses_make_room(mine, monkeypatch):
    monkeypatch.setattr(passages, "MOST_HASHES", 40)
    mine.learn(NOTE)
    mine.learn(PHRASE)
    assert all_uses(f"{NOTE} {PHRASE}").keys() == set(PHRASE.split())


def test_each_store_has_hashes_of_its_own(mine):
    def hashes():
        mine.personal.forget_all()
        mine.learn(NOTE)
        query = "SELECT hashes FROM passages UNION SELECT fingerprint FROM fingerprints"
        return mine.personal.database.read(set, query)

    assert hashes().isdisjoint(hashes())


def test_a_text_longer_than_a_batch_is_counted_whole(mine, monkeypatch):
    monkeypatch.setattr(learner, "_BATCH_CHARACTERS", 30)
    text = "\n\n".join(f"Quorvath {word} {word}s" for word in PHRASE.split())
    assert sum(step.words for step in mine.learn_all([Writing(text, "file", Path("a.txt"))])) == 36
    assert uses() == {"quorvath": 12}
    assert bar(mine, "Quo")[0] == "Quorvath"


@given(st.lists(st.text("aB é.'!?,1#-“", max_size=30), min_size=1), st.booleans())
def test_the_builders_tokenising_gives_the_same_tokens(lines, pretokenized):
    def tokens(tokenise):
        types, numbers, edges = tokenise(lines, get_tokeniser("en", pretokenized))
        return [types[number] for number in numbers], edges.tolist()

    assert tokens(tokenise_in_bulk) == tokens(tokenise_lines)
