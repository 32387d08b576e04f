"""Stage 1: sources into batches of text."""
