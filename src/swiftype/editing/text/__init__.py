"""The text being edited, and its measure in cells. Nothing here draws, or knows of models."""
