"""What must hold in any game, after any command: secrecy, stasis and undo."""

from collections import Counter
from dataclasses import is_dataclass, replace
from random import Random

from controller.engine.commands import Call, Fold, Raise, SetLocks, Stand, Undo
from controller.engine.events import Pulsed, Rolled, TurnedUp
from controller.engine.play import play
from controller.engine.variant import Variant
from controller.views.build import public_view, seat_view


def face_up(game):
    """The cards that the room may know."""
    cards = [*game.hand.pile, *(card for _, card in game.hand.tie_cards)]
    for player in game.players:
        cards += [card for place, card in player.held.items() if place in player.face_up]
        cards += player.shown.cards if player.shown else ()
    return Counter(cards)


def words_in(value):
    """Every string in it, however deep. A variant names cards too, but nobody's."""
    if isinstance(value, str):
        return {value}
    if is_dataclass(value) and not isinstance(value, Variant):
        value = vars(value)
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, tuple | list):
        return set().union(*map(words_in, value))
    return set()


def twins(game, rng):
    """For each hidden hand, its seat and a game in which that hand and the stock are different."""
    for player in (player for player in game.holders() if not player.shown):
        twin = game.copy()
        twin.player(player.seat).cards = tuple(
            card if place in player.face_up or not card else rng.choice(game.variant.deck)
            for place, card in enumerate(player.cards, 1)
        )
        twin.hand.stock, twin.hand.discards = twin.hand.discards, twin.hand.stock[::-1]
        yield player.seat, twin


def check_views_hide_cards(game, rng):
    public = public_view(game)
    for seat, twin in twins(game, rng):
        assert public_view(twin) == public
        assert seat_view(twin, seat, blind=True) == seat_view(game, seat, blind=True)
        for other in (player.seat for player in game.holders() if player.seat != seat):
            assert seat_view(twin, other) == seat_view(game, other)


def check_command(before, command, events, after):
    _check_secrecy(before, command, events, after)
    _check_pulses(before, events, after)
    if not isinstance(command, Undo | SetLocks):
        _check_undo(before, command, events, after)


def _check_secrecy(before, command, events, after):
    named = words_in(events) & {*after.variant.deck}
    assert named <= {*face_up(before), *face_up(after)}, "an event names a hidden card"
    if isinstance(command, Fold):
        assert not face_up(after) - face_up(before), "a fold shows cards"
    for was, now in zip(before.players, after.players, strict=False):
        turned = [e.cards for e in events if isinstance(e, TurnedUp) and e.seat == now.seat]
        for place in now.face_up if now.cards and now.tenure == was.tenure else ():
            kept = place in was.face_up and now.draws[place - 1] == was.draws[place - 1]
            assert kept or now.held[place] in words_in(turned), "a new card lies face up"


def _check_pulses(before, events, after):
    for pulse in (event for event in events if isinstance(event, Pulsed)):
        assert pulse.held == {player.seat: len(player.held) for player in before.holders()}
        for was in before.holders():
            now = after.player(was.seat)
            stayed = tuple(n for n in now.held if now.draws[n - 1] == was.draws[n - 1])
            assert pulse.locks[was.seat] == stayed == tuple(sorted({*was.locks} & {*was.held}))
            assert all(now.held[place] == was.held[place] for place in stayed)
            assert now.held.keys() == was.held.keys()


def _check_undo(before, command, events, after):
    held = [Counter(c for p in game.players for c in p.held.values()) for game in (before, after)]
    rolled = any(isinstance(event, Rolled) for event in events)
    if rolled or face_up(after) - face_up(before) or held[1] - held[0]:
        assert not after.undo, "a card or a die that has been seen can be taken back"
    elif isinstance(command, Call | Raise | Fold | Stand) and len(events) == 1:
        back, _ = play(after, Undo(), Random(0))
        assert replace(back, step=before.step) == before
