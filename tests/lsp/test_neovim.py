import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from store_contents import all_uses

HERE = Path(__file__).parent

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")
def test_a_letter_is_written_in_neovim_with_the_manuals_setup(tmp_path, monkeypatch):
    manual = (HERE.parents[1] / "docs/lsp.md").read_text("utf-8")
    (tmp_path / "manual.lua").write_text(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
    shutil.copy(HERE / "neovim.lua", tmp_path)
    Path(os.environ["SWIFTYPE_HOME"], "settings.toml").write_text(
        'lsp_learn = true\nmodel = ["en", "ru"]'
    )
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind))
    done = subprocess.run(
        ["nvim", "--headless", "--clean", "-n", "-S", "neovim.lua"],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    written = (tmp_path / "letter.md").read_text("utf-8")
    assert written == "Спасибо\n😀 Thank you very much, 🎉 my friend\n"
    assert all_uses("thank much friend").keys() == {"thank", "much", "friend"}
