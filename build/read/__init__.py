"""Stage 1, read.

Input: files, folders, archives or standard input.
Output: batches of decoded text, less what is excluded, private, not sampled or held out.
Order: documents as the sources name them, those of a folder by name; lines as written.
"""
