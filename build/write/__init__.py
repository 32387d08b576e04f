"""Stage 5: probabilities into a model file."""
