"""The corpus statistics that a model carries, from before pruning and weighting.

Input: `CorpusCounts`. Output: JSON sections for the whole and for each source, commonest first.
"""
