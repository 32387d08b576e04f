"""Running the network: from text to the probabilities of the next token."""
