"""Figures that are derived from a corpus's stored statistics when someone looks."""
