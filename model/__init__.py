"""Everything that typing needs: tokeniser, store, predictor and evaluation."""
