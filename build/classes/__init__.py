"""Word classes, after Brown et al. (1992) but by k-means. An optional step before counting.

Input: the token streams, in text order.
Output: a class for each word id, and how much each class raises each class one and two words on.
"""
