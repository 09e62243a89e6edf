"""Each deck has its own folder: its cards in `cards.py`, and their names and art in `art.py`."""
