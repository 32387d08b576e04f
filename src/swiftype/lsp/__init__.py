"""The language server: the editor's text, predictor and learning, behind pygls."""
