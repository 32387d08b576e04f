"""Keys from the terminal, and the clipboard."""
