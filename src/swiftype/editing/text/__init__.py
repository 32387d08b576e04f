"""The text being edited and its layout. Nothing here knows of Textual or of models."""
