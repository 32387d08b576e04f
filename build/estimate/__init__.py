"""Stage 4, estimate.

Input: the counts of one part, and the discounts that `corpus_parameters.py` fits to all the parts.
Output: a `TrieLevel` for each length of context, with probabilities and back-off weights, pruned.
Order: that of the counts.
"""
