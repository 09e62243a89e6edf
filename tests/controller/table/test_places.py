"""A seat has four or five places, and any of them may be empty."""

import pytest

from controller.engine.refusal import Refused
from controller.games.four_card.rules import Exchange


def test_the_fifth_place_stays_empty_through_a_hand_of_four_cards(evening):
    table = evening(places=5, display="none")
    table.press("next")
    table.place(1, 5)
    table.place(1, 2)
    kept = table.cards(1)[1]
    table.press("pulse")
    assert (table.cards(1)[1], table.cards(1)[4], table.locked(1)) == (kept, None, [2, 5])
    assert table.wall.seat(1).filled == (True, True, True, True, False)
    with pytest.raises(Refused, match="bad_places"):
        table.order(Exchange(1, (5,)))
    table.stand_pat()
    table.press("next")
    assert table.wall.seat(1).shown.cards == table.cards(1)[:4]


def test_a_change_of_places_waits_for_the_end_of_the_hand(evening):
    table = evening(display="none")
    table.press("next")
    table.restart(places=5)
    table.place(1, 5)
    assert table.wall.seat(1).locked == (False,) * 4
    table.stand_pat()
    table.press("next", "next")
    assert (len(table.cards(1)), table.locked(1)) == (5, [5])
