"""Text to counts to probabilities to LMDB."""
