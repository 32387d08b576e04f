"""Fetching a neural model, and converting it for the runtime."""
