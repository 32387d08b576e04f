"""The Textual app: editor, suggestion bar and corpus panels."""
