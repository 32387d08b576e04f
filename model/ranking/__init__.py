"""From the sources' probabilities to the suggestions on the bar."""
