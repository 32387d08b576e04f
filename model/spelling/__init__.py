"""Known words near a misspelling, compounds, and which words look misspelled."""
