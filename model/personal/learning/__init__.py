"""From the user's text to the counts that may be kept of it."""
