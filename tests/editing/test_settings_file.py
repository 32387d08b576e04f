import os

import pytest

from swiftype.editing.files.settings_file import write_setting
from swiftype.support.settings import SettingsError, load_settings

NEW = 'theme = "light"\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("start, line_end", [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    "before, after",
    [
        ('# Mine\n  theme="dark"   # why\n\n# End', '# Mine\n  theme="light"   # why\n\n# End'),
        ("theme = 'light'\n", "theme = 'light'\n"),
        ("# Mine\nlearn = true # why", f"# Mine\nlearn = true # why\n{NEW}"),
        ("learn = true\n\n# Hands\n[keys]\n", f"learn = true\n{NEW}\n# Hands\n[keys]\n"),
        ("# Mine\n\n# Hands\n  [keys]\n", f"# Mine\n{NEW}\n# Hands\n  [keys]\n"),
        ("# Hands\n[keys]\ntheme = 'f9'\n", f"{NEW}\n# Hands\n[keys]\ntheme = 'f9'\n"),
        ("keys.save = 'f9'\n\n[abbreviations]\n", f"keys.save = 'f9'\n{NEW}\n[abbreviations]\n"),
        ("abbreviations.a = '''\n[keys]\n'''\n", f"abbreviations.a = '''\n[keys]\n'''\n{NEW}"),
    ],
)
def test_only_the_value_changes(path, before, after, start, line_end):
    path.write_text(start + before, "utf-8", newline=line_end)
    write_setting(path, "theme", "light")
    assert path.read_bytes().decode() == start + after.replace("\n", line_end)


PRESETS = """key_preset = [ # mine
    "digits",  # sore hands
    # "no-chords",
    "readline", # bash
] # end
learn = true
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "value, after",
    [
        (("no-chords", "digits", "readline"), PRESETS.replace('"dig', '"no-chords",\n    "dig')),
        (("digits", "readline", "no-chords"), PRESETS.replace("]", '    "no-chords",\n]')),
        ("readline", PRESETS.replace('"digits"', '# "digits"')),
        ((), PRESETS.replace('"digits"', '# "digits"').replace('"read', '# "read')),
    ],
)
def test_comments_inside_a_list_stay(path, value, after, line_end):
    path.write_text(PRESETS, newline=line_end)
    write_setting(path, "key_preset", value)
    assert path.read_bytes().decode() == after.replace("\n", line_end)


def test_comments_follow_their_values_in_any_layout(path):
    path.write_text("""model = ['a#1', "b\\"#" # it's b\n, 'c', # c\n'c' # again\n] # end""")
    write_setting(path, "model", ("c", "new", 'b"#'))
    assert path.read_text() == (
        """model = [\n"c", # c\n"new",\n"b\\"#", # it's b\n# "c", # again\n] # end"""
    )


def test_a_missing_file_is_made(tmp_path):
    models = ("en", 'C:\\"é"\x1b.lmdb')
    write_setting(path := tmp_path / "new" / "settings.toml", "model", models)
    assert load_settings(path).model == models


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_and_the_mode_stay(path, tmp_path, link):
    (real := tmp_path / "dotfile").write_text("# Mine\n")
    real.chmod(0o640)
    link(real, path)
    write_setting(path, "theme", "light")
    assert path.samefile(real)
    assert (real.read_text(), real.stat().st_mode & 0o777) == (f"# Mine\n{NEW}", 0o640)


@pytest.mark.parametrize(
    "content, mode, value",
    [
        (b"# Mine\n", 0o444, "en"),
        (b"theme = \n", 0o644, "en"),
        (b"thme = 1\n", 0o644, "en"),
        (b"# \xff\n", 0o644, "en"),
        (b"# Mine\n", 0o644, "\udcff.lmdb"),
    ],
)
def test_what_cannot_be_written_leaves_the_file_alone(path, content, mode, value):
    path.write_bytes(content)
    path.chmod(mode)
    with pytest.raises(SettingsError, match=r"settings\.toml"):
        write_setting(path, "model", value)
    assert path.read_bytes() == content
