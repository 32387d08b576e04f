"""Stage 3, count. `corpus_counts.py` runs it.

Input: the token streams.
Output: for each part, files with its n-grams' counts and continuation counts; and `CorpusCounts`.
Order: parts by the last word of the context. Within one, each order is sorted by its context, read
from the nearest word back, and then by the word that follows.
"""
