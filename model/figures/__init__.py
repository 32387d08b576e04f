"""What is derived from a model when someone looks: corpus figures, look-ups and explanations."""
