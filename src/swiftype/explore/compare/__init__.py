"""Building and scoring several settings on held-out text."""
