"""The table's memory: one SQLite file."""
