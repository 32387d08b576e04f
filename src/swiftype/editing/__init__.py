"""Editing with suggestions, with no screen. The editor and the language server share it."""
