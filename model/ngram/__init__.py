"""The n-gram model: its file, its exact best words, and its word classes."""
