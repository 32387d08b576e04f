"""The panels are checked against the same corpus as the figures that they show."""

from explore.conftest import corpus, model, oracles  # noqa: F401
