"""Stage 5, write. `model_writer.py` runs it, and estimates each part just before it is written.

Input: each part's trie levels, the lexicon, the statistics and any word classes.
Output: the model file that docs/format.md describes.
Order: LMDB's, as it is only appended to: blocks by first context, sections by name, word pages.
"""
