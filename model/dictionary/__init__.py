"""Which words one language has, how they are written, and which may be offered."""
