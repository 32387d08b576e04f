"""Stage 4: counts into probabilities."""
