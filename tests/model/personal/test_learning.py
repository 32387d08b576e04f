import pytest
from samples import bar
from store_contents import QUORVATH, bytes_on_disk, uses

from swiftype import Predictor, SwiftypeError
from swiftype.model.personal.interpolation import Interpolation
from swiftype.model.personal.storage import counting
from swiftype.support.paths import data_folder


def test_a_word_typed_three_times_is_offered_after_a_restart(mine):
    mine.learn(QUORVATH)
    with Predictor(personal=True) as later:
        assert bar(later, "and quo")[0] == "Quorvath"
        assert "Quorvath" in bar(later, "They took the road to ")
        assert "Quorvath" not in bar(later, "They took the ")
        assert bar(later, "in Quorvaht")[0] == "Quorvath"
        assert later.misspellings("Quorvath is recieved") == [(12, 20)]


def test_the_second_word_back_chooses_among_the_users_words(mine):
    mine.learn("Feed the amber Quorvath.\n" * 6 + "Feed my amber Zorbulan.\n" * 6)
    assert bar(mine, "Look at the amber ")[0] == "Quorvath"
    assert bar(mine, "Look at my amber ")[0] == "Zorbulan"


def test_the_last_word_chooses_among_the_users_words(mine):
    mine.learn("Feed the amber Quorvath.\n" * 6 + "Feed the violet Quorvin.\n" * 6)
    assert bar(mine, "Look at that amber Quorv")[0] == "Quorvath"
    assert bar(mine, "Look at that violet Quorv")[0] == "Quorvin"


def test_a_word_typed_once_stays_in_its_document(mine):
    mine.learn("We sailed to Quorvath.")
    assert "Quorvath" not in bar(mine, "We sailed to Quo")
    assert "Quorvath" in bar(mine, "We sailed to Quorvath. Then Quo")


def test_a_name_that_only_starts_sentences_keeps_its_capital(mine):
    mine.learn("Quorvath is near.\n" * 3)
    assert bar(mine, "in quorv") == ["Quorvath"]


def test_a_plain_word_that_only_starts_sentences_does_not(mine):
    mine.learn("Perhaps it is so.\n" * 9)
    assert bar(mine, "it is perh")[0] == "perhaps"


def test_a_plain_word_that_the_user_writes_as_a_name_is_one(mine):
    mine.learn("We met Parsnip there.\n" * 4)
    assert "Parsnip" in bar(mine, "ask parsn")


@pytest.mark.slow
@pytest.mark.parametrize("slip", ["teh", "becuase", "recieve"])
def test_a_slip_is_not_learned_unless_added(mine, slip):
    mine.learn(f"I saw {slip} dog. {slip.capitalize()} cat ran.\n" * 50)
    assert slip.encode() not in bytes_on_disk()
    assert slip not in bar(mine, f"I saw {slip[:-1]}")
    mine.personal.add([slip])
    assert slip in bar(mine, f"I saw {slip[:-1]}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "text"),
    [
        ("en", "See you in Febuary"),
        ("en", "See you on Wendesday"),
        ("en", "Why Teh"),
        ("de", "Wir wohnen in der Wohnnug"),
        ("de", "Das ist eine lange Geschihte"),
    ],
)
def test_a_capital_does_not_make_a_slip_a_name(model, text):
    slip = text.split()[-1]
    with Predictor(model, personal=True) as mine:
        assert slip not in bar(mine, f"{text}.\n" * 5 + text[:-1])
        mine.learn(f"{text}.\n" * 50)
        assert slip.lower().encode() not in bytes_on_disk().lower()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Kristyn", "Thira", "Dariel", "Brightt"])
def test_a_name_near_another_word_is_learned(mine, name):
    mine.learn(f"We met {name} there.\n" * 3)
    assert name in bar(mine, f"We met {name[:-1]}")


def test_the_neighbours_of_a_slip_do_not_meet(mine):
    mine.learn("purple teh walrus\n" * 20)
    assert "walrus" not in bar(mine, "purple ")


def test_a_library_call_touches_nothing_unless_asked(mine):
    with Predictor() as plain:
        with pytest.raises(SwiftypeError, match="personal=True"):
            plain.learn(QUORVATH)
        mine.suggest("reading makes no fi")
        assert not list(data_folder().iterdir())
        mine.learn(QUORVATH)
        assert "Quorvath" not in bar(plain, "Quo")


def test_forgetting_erases_the_word_while_another_has_the_store_open(mine):
    filler = "".join(f"The {a} {b} met Quorvath near a {b} {a}.\n" for a in WORDS for b in WORDS)
    mine.learn((filler + "It is Quorvath's way. Quorvath'll do.\n") * 2)
    with Predictor(personal=True) as other:
        assert any("Quorvath" in each for each in bar(other, "The red dog met ", phrases=True))
        assert mine.forget("QUORVATH")
        assert b"quorvath" not in bytes_on_disk()
        for text in ("Quo", "The red dog met ", "The red dog m"):
            assert not any("Quorvath" in each for each in bar(other, text, phrases=True))
    assert "Quorvath" not in bar(mine, "I saw Quorvath and Quo")
    assert uses()["met"] == 2 * len(WORDS) ** 2
    assert not mine.forget("Quorvath")


WORDS = "red dog old cat big hen sad fox new owl shy bee wet ant tall elk".split()  # noqa: SIM905


def test_a_blocked_word_is_never_offered_until_unblocked(mine):
    mine.learn("Thank you very much.\n" * 5)
    mine.personal.block(["Much"])
    for text in ("Thank you very ", "mu", "so mcuh", "Thank you ve", "much much mu"):
        assert not any("much" in each.lower().split() for each in bar(mine, text, phrases=True))
    assert mine.misspellings("very much") == []
    assert mine.personal.unblock("much")
    assert bar(mine, "Thank you very ")[0] == "much"


def test_an_offensive_word_is_offered_only_once_added(mine):
    mine.learn("Oh shit, it broke.\n" * 30)
    assert "shit" not in bar(mine, "Oh ") + bar(mine, "Oh shi") + bar(mine, "Oh shti")
    mine.personal.add(["shit"])
    assert "shit" in bar(mine, "Oh shi")


@pytest.mark.slow
def test_recent_use_counts_for_more(mine, monkeypatch):
    monkeypatch.setattr(counting, "HALF_LIFE", 1000)
    mine.learn("Ask Zorbulan.\n" * 8)
    mine.learn("It is what it is.\n" * 600)
    mine.learn("Ask Zorbekian.\n" * 4)
    assert bar(mine, "Ask Zorb")[:2] == ["Zorbekian", "Zorbulan"]


def test_turning_the_clock_back_changes_no_weight(mine, monkeypatch):
    monkeypatch.setattr(counting, "HALF_LIFE", 1000)
    monkeypatch.setattr(counting, "LATEST_CLOCK", 1500)
    mine.learn("Ask Zorbulan.\n" * 500)
    mine.learn("Ask Zorbekian.\n" * 500)
    mine.suggest("")
    counts = mine.dictionaries[0].user_words
    assert counts.use_weight == 1
    assert counts.followers("ask", "").weights == {"zorbekian": 500, "zorbulan": 250}


@pytest.mark.slow
def test_the_weight_follows_how_well_it_has_predicted(mine):
    def weight_after(lines):
        for number in range(len(lines)):
            mine.learn("".join(line * 20 for line in lines[: number + 1]))
        mine.suggest("")
        return mine.dictionaries[0].user_words.fitted_weights[1]

    when_right = weight_after(["The purple walrus juggles marmalade.\n"] * 8)
    when_wrong = weight_after([f"The {word} walrus is purple and juggles it.\n" for word in WORDS])
    assert when_right > 0.8
    assert when_wrong < when_right - 0.05


def test_the_scorer_keeps_probabilities_near_a_sum_of_one(model_of):
    text = "the cat sat on the mat. the dog sat on the rug. a cat saw a dog.\n"
    with Predictor(model_of(text * 3), personal=True) as predictor:
        predictor.learn(text * 10)
        assert 0.7 < sum(each.probability for each in predictor.suggest("on the ", k=50)) < 1.1
        scorer = Interpolation(predictor.dictionaries[0].user_words, ("the", "on"))
        assert scorer.adjusted("mat", 0.1) > scorer.adjusted("saw", 0.1)


def test_the_faintest_counts_make_room(mine, monkeypatch):
    monkeypatch.setattr(counting, "LIMITS", {"words": 10, "grams": 20, "fingerprints": 5})
    mine.learn("\n".join([QUORVATH * 5, *(f"Ask {word}." for word in WORDS * 2)]))
    read = mine.personal.database.read
    assert len(uses()) <= 10
    assert "quorvath" in uses()
    assert b"elk" not in bytes_on_disk()
    assert len(read(list, "SELECT * FROM grams")) <= 20
    assert len(read(list, "SELECT * FROM fingerprints")) <= 5


@pytest.mark.slow
def test_each_language_has_its_own_words():
    with Predictor(["en", "de"], personal=True) as both:
        both.learn(QUORVATH + " Wir fahren mit dem Zug nach Zwirnhausen." * 3)
    with Predictor("en", personal=True) as english, Predictor("de", personal=True) as german:
        assert ("Quorvath" in bar(english, "Quo"), "Quorvath" in bar(german, "Quo")) == (
            True,
            False,
        )
        assert "Zwirnhausen" in bar(german, "nach Zwi")
        assert "Zwirnhausen" not in bar(english, "nach Zwi")
