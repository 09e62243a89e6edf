"""Buttons, readers, and the links to seat boards and live cards. Nothing here knows the rules."""
