import re
import tomllib


def test_the_package_ships_each_licence_that_the_credits_link_to(request):
    root = request.config.rootpath
    patterns = tomllib.loads((root / "pyproject.toml").read_text())["project"]["license-files"]
    shipped = {path for pattern in patterns for path in root.glob(pattern)}
    credits = root / "model/data/CREDITS.md"
    linked = re.findall(r"\]\((licenses/[^)]+)\)", credits.read_text("utf-8"))
    assert {credits.parent / name for name in linked} == shipped - {credits, root / "LICENSE"}
    texts = "".join(path.read_text("utf-8") for path in shipped - {credits})
    assert all(name in texts for name in ("Apache License", "Kevin Atkinson", "Geoff Kuenning"))
