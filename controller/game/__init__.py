"""The rules of sabacc: no I/O, no clock, and randomness passed in."""
