"""What marks before a line's first word, and the last word's capital, say about the next word."""

import pytest
from samples import bar

from swiftype import Predictor


@pytest.mark.parametrize(
    "start",
    ["# ", "### ", "- ", "  * ", "> ", "> - ", "2. ", "12) ", "- [ ] ", "  + [x] ", "1. [ ] "],
)
def test_a_heading_or_an_item_starts_a_sentence(english, start):
    assert bar(english, start) == bar(english, "")


def test_a_quote_does_not_go_on_with_the_line_above(english):
    assert all(word[0].isupper() for word in bar(english, "she wrote to me\n> "))


def test_the_last_words_capital_decides_between_a_name_and_a_plain_word(model_of):
    text = "we saw the Red Sea today\n" * 6 + "we saw the red car today\n" * 5
    with Predictor(model_of(text)) as predictor:
        assert bar(predictor, "we saw the Red ")[0] == "Sea"
        assert bar(predictor, "we saw the red ")[:2] == ["car", "Sea"]
