"""Seats, the match, turns, betting, pots and undo, for any game.

There is no I/O here and no clock, and randomness is passed in.
"""
