"""Stage 2, tokenise. `corpus.py` runs it.

Input: batches of text.
Output: for each batch a file of type numbers, and the `Lexicon` that turns those into word ids.
Order: tokens as in the text. Word ids follow the order of spelling, by code point.
"""
