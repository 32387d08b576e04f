import pytest

from swiftype.model.accepting import accept, type_after_accept
from swiftype.model.suggestion import Suggestion


def with_cursor(edit, text):
    return edit._replace(text=edit.text + "|").apply(text)


@pytest.mark.parametrize(
    ("text", "typed", "word", "result"),
    [
        ("than|", "than", "thanks", "thanks |"),
        ("than|\nnext", "than", "thanks", "thanks |\nnext"),
        ("see you tomo|row at ten", "tomo", "tomorrow", "see you tomorrow| at ten"),
        ("I do|n’t know", "do", "doubt", "I doubt| know"),
        ("caf|e\u0301.", "caf", "cafeteria", "cafeteria|."),
        ("(tomor|)", "tomor", "tomorrow", "(tomorrow|)"),
        ("'tomor|'", "tomor", "tomorrow", "'tomorrow|'"),
        ("**tomor|**", "tomor", "tomorrow", "**tomorrow|**"),
        ("see |*you*", "", "all", "see all |*you*"),
        ("see |_you_", "", "all", "see all |_you_"),
        ("__tomor|__", "tomor", "tomorrow", "__tomorrow|__"),
        ("an _important_|", "", "note", "an _important_ note |"),
        ("an __important__|", "", "note", "an __important__ note |"),
        ("an _|", "", "old", "an _old |"),
        ("_one_ and _|", "", "two", "_one_ and _two |"),
        ("retry_|", "", "count", "retry_count |"),
        ("ret|_count", "ret", "retry", "retry|_count"),
        ("see |you", "", "all", "see all |you"),
        ("a well-kn|", "kn", "known", "a well-known |"),
        ("a well-|", "", "known", "a well-known |"),
        ("thanks,|", "", "but", "thanks, but |"),
        ('he said "|', "", "no", 'he said "no |'),
        ('"no"|', "", "he", '"no" he |'),
        ("„nein“|", "", "sagte", "„nein“ sagte |"),
        ("(|", "", "see", "(see |"),
        ("|", "", "The", "The |"),
        ("sig|", "sig", "Yours,\nAnn\n", "Yours,\nAnn\n|"),
    ],
)
def test_accept(text, typed, word, result):
    before, after = text.split("|")
    edit = accept(before, after, Suggestion(word, 0.5, len(before) - len(typed)))
    assert with_cursor(edit, before + after) == result


@pytest.mark.parametrize(("after", "text"), [("", "all"), ("\nnext", "all"), ("you", "all ")])
def test_a_caller_can_do_without_the_space_at_a_lines_end(after, text):
    assert accept("see ", after, Suggestion("all", 0.5, 4), space_at_line_end=False).text == text


@pytest.mark.parametrize(
    ("text", "typed", "result", "automatic"),
    [
        ("thanks |", ",", "thanks, |", True),
        ("thanks. |", ".", "thanks.. |", True),
        ("thanks |", " ", "thanks |", False),
        ("thanks |", "\n", "thanks\n|", False),
        ("thanks |", "a", "thanks a|", False),
        ("thanks |", "(", "thanks (|", False),
        ("(tomorrow |", ")", "(tomorrow) |", True),
        ('"tomorrow |', '"', '"tomorrow" |', True),
        ('"one" and |', '"', '"one" and "|', False),
        ("“tomorrow |", "”", "“tomorrow” |", True),
        ("said |", "“", "said “|", False),
        ("„morgen |", "“", "„morgen“ |", True),
        ("«завтра |", "»", "«завтра» |", True),
        ("'don't go |", "'", "'don't go' |", True),
        ("it's John |", "'", "it's John'|", False),
        ("*tomorrow |", "*", "*tomorrow* |", True),
        ("**see you* |", "*", "**see you** |", True),
        ("*one* and |", "*", "*one* and *|", False),
        ("* an item |", "*", "* an item *|", False),
        ("run `make test |", "`", "run `make test` |", True),
        ("`a` or |", "`", "`a` or `|", False),
        ("<name |", ">", "<name> |", True),
        ("a < b and more |", ">", "a < b and more >|", False),
        ("an _important |", "_", "an _important_ |", True),
        ("__see you_ |", "_", "__see you__ |", True),
        ("~~see you~ |", "~", "~~see you~~ |", True),
        ("**_see you_ |", "*", "**_see you_* |", True),
        ("_set max_size first |", "_", "_set max_size first_ |", True),
        ("Done. |", "_", "Done. _|", False),
        ("retry |", "_", "retry_|", False),
        ("_one_ and retry |", "_", "_one_ and retry_|", False),
        ("_set max_size_ and retry |", "_", "_set max_size_ and retry_|", False),
        ("_max_size and retry |", "_", "_max_size and retry_|", False),
        ("`_size` and retry |", "_", "`_size` and retry_|", False),
        ("call `_retry |", "_", "call `_retry_|", False),
        ("well |", "-", "well-|", False),
        ("ann |", "@", "ann@|", False),
        ("tomorrow| at ten", ",", "tomorrow,| at ten", True),
        ("tomorrow| at ten", "m", "tomorrow m| at ten", False),
    ],
)
def test_the_key_after_an_accept(text, typed, result, automatic):
    before, after = text.split("|")
    edit = type_after_accept(before, after, typed)
    assert (with_cursor(edit, before + after), edit.automatic_space) == (result, automatic)
