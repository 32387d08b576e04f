"""Names, values and text that nobody planned for end in an answer or in one line."""

import random

import pytest

from swiftype import Predictor, SwiftypeError, cli
from swiftype.build import build_model
from swiftype.model.accepting import accept
from swiftype.support.settings import load_settings

SCRAPS = [
    *" \n\r\t\0'’.-@#(`İıßẞǅﬁΣ²\u0301\u200d\u00ad\ufeff\u2028\ud800",
    *(
        "the ",
        "Teh",
        "Mr.",
        "...",
        "3.5",
        "http://a.b/",
        "\x1b[1m",
        "👩‍💻",
        "日本",
        "<s>",
        "a" * 70,
    ),
]


def test_a_file_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~draft.txt").write_text("why do they sing")
    build_model(["~draft.txt"], "~draft.lmdb")
    with Predictor("~draft.lmdb") as predictor:
        assert predictor.suggest("why do they ")[0].text == "sing"


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["nested", "long"])
def test_a_setting_too_big_to_parse_is_one_line(tmp_path, value):
    (path := tmp_path / "settings.toml").write_text(f"suggestions = {value}")
    with pytest.raises(SwiftypeError, match=r"settings\.toml"):
        load_settings(path)


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    def exhaust(**_):
        raise MemoryError

    monkeypatch.setattr(cli.swiftype, "main", exhaust)
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    assert capsys.readouterr().err == "swiftype: out of memory\n"


def test_any_text_gets_suggestions_that_fit_it():
    lots = random.Random(0)
    with Predictor() as predictor:
        for _ in range(300):
            text = "".join(lots.choices(SCRAPS, k=lots.randint(1, 7)))
            for each in predictor.suggest(text, phrases=True):
                assert 0 <= each.start <= len(text)
                assert 0 <= each.probability <= 1
                assert each.text in accept(text, "", each).apply(text)
            assert all(0 <= a < b <= len(text) for a, b in predictor.misspellings(text))
