"""Coruscant Shift: choose the cards that add up to the target on the dice."""
