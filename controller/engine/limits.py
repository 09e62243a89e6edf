"""How large things may be."""

from typing import Annotated

from controller.engine.fields import Between

MAX_SEATS = 8
MIN_PLACES, MAX_PLACES = 4, 5  # a seat's chip cards and displays
MAX_NAME = 20
MAX_REASON = 80
MAX_CREDITS = 1_000_000
MAX_SCORE = 1_000_000
MAX_VALUE = 99  # a display has room for a sign and two digits

Credits = Annotated[int, Between(1, MAX_CREDITS)]
Hands = Annotated[int, Between(1, 100_000)]
