"""Text into tokens and sentences, the place of the cursor, and each language's rules."""
