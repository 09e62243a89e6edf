"""The `[values]` section of a variant file, for a deck whose characters have no fixed value."""

from collections.abc import Sequence

from pydantic import AfterValidator

from controller.engine.variant import Card
from controller.file_keys import mistake


def every_one_of(characters: Sequence[Card]) -> AfterValidator:
    """The Idiot is worth 0 unless it says otherwise."""

    def check(values: dict[Card, int]) -> dict[Card, int]:
        values = {"idiot": 0} | values
        for card in (card for card in characters if card not in values):
            raise mistake(f"{card} is missing. Add a line such as: {card} = 7")
        return {card: values[card] for card in characters}

    return AfterValidator(check)
