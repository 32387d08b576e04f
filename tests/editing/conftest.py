"""These tests press keys, so they use the editor's fixtures."""

from tui.conftest import desk, home, small_model, terminal  # noqa: F401
