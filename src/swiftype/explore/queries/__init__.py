"""Questions about one word or phrase."""
