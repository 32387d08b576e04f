import pytest

from swiftype.model.errors import SwiftypeError
from swiftype.support.settings import Settings, load_settings


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("SWIFTYPE_HOME", str(tmp_path))
    return tmp_path / "settings.toml"


def test_no_file_means_defaults(file):
    assert load_settings() == Settings()
    assert load_settings().filter_offensive


def test_values_are_read(file):
    file.write_text(
        '\ufeffmodel = "de"\nspelling = "british"\nfilter_offensive = false\nsuggestions = 3\n'
        '[keys]\nsave = "f10"\nquit = []\n[abbreviations]\nsig = """Yours,\nAnn"""\n',
        encoding="utf-8",
    )
    assert load_settings() == Settings(
        model=("de",),
        spelling="british",
        filter_offensive=False,
        suggestions=3,
        keys={"save": ("f10",), "quit": ()},
        abbreviations={"sig": "Yours,\nAnn"},
    )


def test_several_models(file):
    file.write_text('model = ["en", "de"]')
    assert load_settings().model == ("en", "de")


@pytest.mark.parametrize(
    ("source", "line", "says"),
    [
        (b'# theme\n\nthme = "dark"\n', 3, 'did you mean "theme"'),
        (b'model = "en"\ntheme = "pink"\n', 2, '"high-contrast"'),
        (b"suggestions = true", 1, "from 1 to 9"),
        (b"suggestions = 10", 1, "from 1 to 9"),
        (b'\nghost_text = "no"', 2, "true or false"),
        (b'\nmodel = [\n"en",\n3,\n]\n', 2, "list"),
        (b"\n\ntheme = dark\n", 3, "Invalid value"),
        (b'\ntheme = "dark', 2, "Unterminated"),
        (b'[abbreviations]\ntheme = "light"', 2, "must stand above [abbreviations]"),
        (b'[keys]\ntheme = "f10"\nghost_text = false', 3, "must stand above [keys]"),
        (b"keys = 3", 1, "[keys]"),
        (b'[abbreviations]\na = """\nb = 1\n"""\nb = 1\n', 5, "text in quotes"),
        (b"\n# caf\xe9\n", 2, "UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_line(file, source, line, says):
    file.write_bytes(source)
    with pytest.raises(SwiftypeError) as caught:
        load_settings()
    assert str(caught.value).startswith(f"{file}, line {line}: ")
    assert says in str(caught.value)


def test_what_is_kept_beside_the_settings_cannot_be_set(file):
    file.write_text('path = "elsewhere"')
    with pytest.raises(SwiftypeError, match="there is no setting 'path'"):
        load_settings()
