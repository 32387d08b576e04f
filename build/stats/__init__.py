"""The corpus figures that a model carries."""
