from contextlib import closing

import pytest
from samples import FIVE_GRAM_CASES, FIVE_GRAM_TEXT
from tui.desk import Desk

from swiftype.model.text.tokeniser import count_words


@pytest.mark.parametrize(
    ("start", "keys", "result"),
    [
        ("and ", "hell⇥wor⇥", "and hello world |"),
        ("many ", "than⇥,", "many thanks, |"),
        ("many ", "thanks ,", "many thanks ,|"),
        ("many ", "than⇥ ,", "many thanks ,|"),
        ("many ", "than⇥ ", "many thanks |"),
        ("many ", "than⇥⏎", "many thanks\n|"),
        ("many ", "than⇥.⏎", "many thanks.\n|"),
        ("many |\nnext", "than⇥<down>", "many thanks\nnext|"),
        ("many ", "than⇥<backspace>", "many thanks|"),
        ("see you ", "(tomor⇥)⏎", "see you (tomorrow)\n|"),
        ("see you ", '"tomor⇥"⏎', 'see you "tomorrow"\n|'),
        ("see you ", "tomor⇥<ctrl+z>", "see you tomor|"),
        ("see you ", "tomor⇥<ctrl+z><ctrl+y>,", "see you tomorrow, |"),
        ("I will see you tomo|row at ten", "⇥", "I will see you tomorrow| at ten"),
        ("I will see you tomo|row at ten", "⇥<ctrl+z>", "I will see you tomo|row at ten"),
        ("I will se| at ten", "⇥⇥⇥", "I will see you tomorrow| at ten"),
        ("I will se| at ten", "⇥them", "I will see them| at ten"),
        *(("is ", f"{m}import⇥{m}to", f"is {m}important{m} to|") for m in ("*", "_", "__", "~~")),
        ("", "Room 2", "Room 2|"),
        ("", "see www.example.o⇥", "see www.example.o|"),
        ("", "ann@example.c⇥", "ann@example.c|"),
        ("", "src/mai⇥ #ta⇥ @na⇥", "src/mai #ta @na|"),
        ("a👨‍👩‍👧‍👦", "<backspace>", "a|"),
        ("🇩🇪🇫🇮", "<backspace>", "🇩🇪|"),
        ("|e\u0301x", "<delete>", "|x"),
        ("Done. ", "tomor⇥", "Done. Tomorrow |"),
        ("we met in ", "lond⇥", "we met in London |"),
        ("", "a<ctrl+k>b", "a\tb|"),
        ("it isn't here  ", "<ctrl+w><ctrl+w>", "it |"),
        ("one two", "<ctrl+shift+left>x", "one x|"),
        ("", "one two<ctrl+z>", "one|"),
    ],
)
def test_keys(desk, start, keys, result):
    assert desk(start if "|" in start else start + "|", phrases=False).keys(keys).text == result


@pytest.mark.parametrize(("typed", "word"), FIVE_GRAM_CASES)
def test_the_fourth_word_back_decides_what_tab_takes(model_of, typed, word):
    at = Desk(model_of(FIVE_GRAM_TEXT, order=5), phrases=False)
    with closing(at.editor):
        assert at.keys(f"{typed}⇥").text == f"{typed}{word} |"


def test_swap_goes_round_the_bar_and_undo_gives_back_what_was_typed(desk):
    at = desk(phrases=False).keys("many th")
    bar = at.bar
    assert len(bar) > 2
    assert at.keys("⇥").text == f"many {bar[0]} |"
    for word in [*bar[1:], bar[0]]:
        assert at.keys("<shift+tab>").text == f"many {word} |"
    assert at.keys("<ctrl+z>").text == "many th|"


def test_swap_needs_a_word_just_accepted(desk):
    at = desk().keys("many than⇥x<shift+tab>")
    assert at.text == "many thanks x|"
    assert "no word just accepted" in at.editor.notice.text


def test_function_keys_take_the_others(desk):
    at = desk().keys("many th")
    third = at.bar[2]
    assert at.keys("<f3>").text == f"many {third} |"


def test_ghost_and_bar_follow_the_cursor_and_a_paste(desk):
    at = desk(phrases=False).keys("see you tomor")
    assert at.editor.typing.ghost() == "row"
    assert at.keys("<left>").editor.typing.ghost() == ""
    at.keys("<end>").editor.paste("row and many than")
    assert (at.bar[0], at.editor.typing.ghost()) == ("thanks", "ks")


def test_keystrokes_saved_are_counted_and_undone(desk):
    at = desk(phrases=False).keys("see you tom⇥")
    assert at.editor.document.effort == (len("see you tomorrow "), len("orrow ") - 1)
    assert at.keys("<ctrl+z>").editor.document.effort == (len("see you tom"), 0)


def test_one_key_takes_a_phrase(desk):
    at = desk().keys("we will come as soon ")
    choice = next(n for n, offer in enumerate(at.editor.offers(), 1) if offer.kind == "phrase")
    at.editor.run(f"accept_{choice}")
    assert at.text == "we will come as soon as possible |"


def test_an_abbreviation_expands_to_several_lines_with_the_files_line_ends(desk):
    at = desk("a\r\n|", abbreviations={"sig": "Yours,\nAnn"}).keys("sig")
    assert at.text == "a\r\nsig|"
    assert at.keys("⇥").text == "a\r\nYours,\r\nAnn |"


def test_a_name_in_the_document_is_offered_until_it_is_deleted(desk):
    at = desk("we met Quorvath today\n" + "hello world\n" * 300 + "|").keys("we met Quo")
    assert "Quorvath" in at.bar
    assert "Quorvath" not in at.keys("<ctrl+home><ctrl+x><ctrl+end>").bar


def test_a_large_text_is_read_in_batches_while_it_is_edited(desk):
    at = desk("we met Quorvath today\n" + "".join(f"line {n} of many\n" for n in range(4000)) + "|")
    index = at.editor.index
    assert index.is_counting
    at.keys("<up><ctrl+x>we met Quo")
    while index.is_behind:
        index.catch_up()
    assert index.words == count_words(at.editor.document.text)
    assert "Quorvath" in at.bar


def test_one_key_goes_back_to_a_misspelling_and_the_cursor_returns(desk):
    at = desk(phrases=False).keys("you will recieve the letter, many than⇥<ctrl+l>")
    assert at.text == "you will recieve| the letter, many thanks "
    assert at.bar[0] == "receive"
    assert at.keys("⇥.").text == "you will receive the letter, many thanks. |"


def test_the_spelling_key_goes_further_back_and_escape_changes_nothing(desk):
    at = desk("you will recieve\nthe lettre today|").keys("<ctrl+l><ctrl+l>")
    assert at.text == "you will recieve|\nthe lettre today"
    assert at.keys("<escape>").text == "you will recieve\nthe lettre today|"


def test_changes_say_where_their_text_came_from(desk):
    at = desk(phrases=False)
    seen = []
    at.editor.document.watchers.append(lambda change, old: seen.append(change.origin))
    at.keys("w⇥<backspace><ctrl+z>").editor.paste("text")
    assert seen == ["typed", "accepted", "deleted", "undone", "pasted"]
