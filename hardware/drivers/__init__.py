"""Buttons, readers, the seat link and card art. Nothing here knows the rules."""
