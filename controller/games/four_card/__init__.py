"""The four-card game: a hand of four, one exchange, and a total of 23."""
