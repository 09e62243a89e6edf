"""What a seat's places are marked, on its cards and buttons and on every page."""

NUMERALS = ("I", "II", "III", "IV", "V")
BUILT_NUMERALS = NUMERALS[:4]  # those of a seat board
