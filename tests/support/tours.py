"""A short match of any game at the table, with each move made as a person would make it."""

from collections import deque
from copy import copy
from dataclasses import replace

from controller.engine.commands import EndMatch, Next, Pulse, SetLocks
from controller.engine.play import play
from controller.views.buttons import HOLD, meanings
from tests.support.evening import card_id
from tests.support.fair_play import check_command
from tests.support.games import Explorer, own_moves

BUTTONS = ("ok", "1", "2", "3", "4", "fold", HOLD)


def _presses(wall, seat):
    """The fewest presses that make each move, if the buttons do as the legend says."""
    ways, seen, found = deque([(seat, ())]), set(), {}
    while ways:
        seat, presses = ways.popleft()
        for button, meaning in meanings(wall, seat).items():
            if button not in BUTTONS or meaning[1:] in seen:
                continue
            seen.add(meaning[1:])
            if meaning.move:
                found.setdefault(meaning.move, (*presses, button))
            elif len(presses) < 2 or not meaning.dialled:
                chosen = dict(zip(meaning._fields[2:], meaning[2:], strict=True))
                ways.append((replace(seat, **chosen), (*presses, button)))
    return found


def on_buttons(evening, offer, move):
    """Every other move that is on offer must be within reach too."""
    seat = evening.wall.seat(move.seat)
    presses = _presses(evening.wall, seat)
    assert {move, *own_moves(seat.offers, game_of(evening).player(seat.seat))} <= presses.keys()
    for each in presses[move]:
        evening.press("fold" if each == HOLD else each, seat=move.seat, held=each == HOLD)


def on_live_cards(evening, offer, move):
    for place in getattr(move, "places", ()):
        evening.work(card_id(move.seat, place), "menu")
    card = card_id(move.seat, 1)
    for _ in range(40):
        evening.work(card, "up")
        if offer in evening.views.cards[card].choice.offer.choices:
            evening.work(card, "push")
        if evening.views.cards[card].choice.move == move:
            return evening.work(card, "push", "menu")
    raise AssertionError(f"The rocker never comes to {move}.")


def game_of(evening):
    return evening.table.parts.game


def step(evening, explorer):
    """The next thing that a player or the dealer does, sent as an order."""
    offer, command = explorer.choose(game_of(evening))
    evening.order(command, at_seat=bool(offer))


def tour(evening, make_move):
    """Plays until each kind of offer has been taken. Names each phase and move when it is new."""
    explorer, named, pulsed = Explorer(), set(), False
    yield "lobby"
    evening.place(1, 1)
    while not {"showdown", "shown"} <= named or explorer.untried:
        before = game_of(evening)
        assert before.deals < 8, f"never taken: {explorer.untried}"
        if before.in_hand and evening.wall.can_pulse and not pulsed:
            offer, command, pulsed = None, Pulse(), True
        else:
            offer, command = explorer.choose(before)
        expected, events = play(before, command, copy(evening.rng))
        if offer:
            make_move(evening, offer, command)
        else:
            evening.press("next" if command == Next() else "pulse")
        for seat in expected.order:  # locks that a game had fixed follow the pads again
            lying = tuple(place for whose, place in evening.lying if whose == seat)
            expected, _ = play(expected, SetLocks(seat, lying), evening.rng)
        assert game_of(evening) == expected, (command, evening.notice)
        check_command(before, command, events, game_of(evening))
        scene = {expected.phase, *(type(event).__name__.lower() for event in events)}
        scene |= {offer.action} if offer else set()
        if new := scene - named:
            named |= scene
            yield " ".join(sorted(new))
    if not game_of(evening).ended:
        evening.order(EndMatch())
        yield "match_over"
