"""Studying a corpus or a model: queries, figures, reports and comparisons."""
