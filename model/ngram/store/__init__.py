"""The model file, for writing and for reading. docs/format.md describes it."""
