"""How commands print results, notices and progress."""
