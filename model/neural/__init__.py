"""Suggestions from a small language model, mixed with the n-gram model's."""

import os

# Both libraries report to their makers, unless told otherwise before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# The hub's other transport keeps logs and a cache of its own, and cannot be stopped midway.
os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
