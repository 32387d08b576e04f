"""The SQLite file that holds personal data."""
