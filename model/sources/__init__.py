"""One file for each source of suggestions. `Predictor` lists them in order."""
