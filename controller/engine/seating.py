"""Who is at the table, and the dealer's corrections to their credits and scores."""

from dataclasses import replace

from controller.engine.betting import fold, high_bet
from controller.engine.commands import SitOut
from controller.engine.events import Corrected, Joined, Rebought, Renamed, SeatNote
from controller.engine.limits import MAX_CREDITS, MIN_PLACES
from controller.engine.match import check_match_is_on
from controller.engine.names import is_unnamed, likeness
from controller.engine.offers import Offer
from controller.engine.pots import return_uncalled
from controller.engine.refusal import Refused
from controller.engine.scores import amend_chart, clear_chart_line, join_standings, mark_played
from controller.engine.state import Draft, Game, Player
from controller.engine.turns import pass_the_turn
from controller.engine.variant import Phase

# What goes with a player from seat to seat.
PERSONAL = (
    *("name", "bot", "sitting_out", "own"),
    *("score", "credits", "net", "played", "champion"),
)


def seat_at(game: Game, seat: int) -> Player:
    if not 1 <= seat <= len(game.players):
        raise Refused("bad_seat", malformed=True)
    return game.player(seat)


def player_at(game: Game, seat: int) -> Player:
    if not seat_at(game, seat).seated:
        raise Refused("seat_empty", seat=seat)
    return game.player(seat)


def _check_name_is_free(game: Game, seat: int, name: str) -> None:
    for other in game.seated():
        if other.seat != seat and likeness(other.name) == likeness(name):
            raise Refused("name_taken", malformed=True, name=other.name)


def extend_table(game: Game, seats: int) -> None:
    added = range(len(game.players) + 1, seats + 1)
    draws = min((player.draws for player in game.players), key=len, default=(0,) * MIN_PLACES)
    game.players += tuple(Player(seat, draws=(0,) * len(draws)) for seat in added)
    game.chart = tuple(row + (0,) * len(added) for row in game.chart)


def seat_player(draft: Draft, seat: int, name: str, bot: bool) -> None:
    game = draft.game
    _check_name_is_free(game, seat, name)
    extend_table(game, seat)
    player = game.player(seat)
    if player.seated:
        raise Refused("seat_taken", seat=seat, name=player.name)
    player.name, player.bot, player.seated = name, bot, True
    too_late = game.variant.elimination and game.phase != Phase.LOBBY
    player.credits = 0 if too_late else game.rules.credits
    player.tenure += 1
    if earlier := _take_departed(game, name):
        player.name = earlier.name
        player.absorb(earlier)
        amend_chart(game)
    draft.record(SeatNote(seat, player.name, "seated", player.credits))


def _take_departed(game: Game, name: str) -> Player | None:
    found = next((p for p in game.departed if likeness(p.name) == likeness(name)), None)
    game.departed = tuple(player for player in game.departed if player is not found)
    return found


def remove(draft: Draft, seat: int) -> None:
    game = draft.game
    player = player_at(game, seat)
    if game.in_hand and player.dealt_in:
        if player.cards:
            fold(draft, player)
        return_uncalled(draft, [player])
        if not high_bet(game):  # the round's only bet has left with its player
            game.least_raise = game.rules.ante
        game.forfeits += (player.staked,)
        mark_played(game, player)
    if game.phase != Phase.LOBBY and (player.played or game.variant.elimination):
        game.departed += (_person(player, Player(seat)),)
    game.hand.discards += tuple(player.held.values())
    _put(game, _empty(player))
    clear_chart_line(game, seat)
    draft.record(SeatNote(seat, player.name, "removed"))
    pass_the_turn(draft)


def _empty(player: Player) -> Player:
    """The locks and the draw counters belong to the seat's pad and displays, which stay."""
    empty = Player(player.seat, tenure=player.tenure + 1)
    return replace(empty, draws=player.draws, locks=player.locks, unasked=player.unasked)


def _person(player: Player, seat: Player) -> Player:
    """That seat, with all that is this player's own."""
    return replace(seat, **{field: getattr(player, field) for field in PERSONAL})


def _put(game: Game, player: Player) -> None:
    game.players = (*game.players[: player.seat - 1], player, *game.players[player.seat :])


def move(draft: Draft, seat: int, to: int) -> None:
    game = draft.game
    extend_table(game, to)
    one, other = player_at(game, seat), game.player(to)
    if game.in_hand:
        raise Refused("hand_under_way")
    if one is other:
        raise Refused("seat_taken", seat=seat, name=one.name)
    for player, place in (one, other), (other, one):
        game.hand.discards += tuple(player.held.values())  # or the other would see them
        _put(game, replace(_person(player, _empty(place)), seated=player.seated))
        if player.seated:
            draft.record(SeatNote(place.seat, player.name, "moved"))
    swapped = {seat: to, to: seat}
    seats = [swapped.get(player.seat, player.seat) for player in game.players]
    game.chart = tuple(tuple(row[each - 1] for each in seats) for row in game.chart)


def rename(draft: Draft, seat: int, name: str, someone_new: bool) -> None:
    game = draft.game
    player = player_at(game, seat)
    _check_name_is_free(game, seat, name)
    if name == player.name:
        raise Refused("name_unchanged", malformed=True, name=name)
    if someone_new:
        remove(draft, seat)
        seat_player(draft, seat, name, player.bot)
        return
    was, earlier = player.name, _take_departed(game, name)
    if earlier:
        player.absorb(earlier)
    player.name = earlier.name if earlier else name
    draft.record(Renamed(seat, player.name, was))
    if not is_unnamed(was):  # which many people have been called
        _join(draft, was, player.name)
    elif player.played and not player.bot:
        game.roster = tuple(dict.fromkeys([player.name, *game.roster]))


def join_names(draft: Draft, was: str, name: str) -> None:
    game = draft.game
    known = {*game.roster, *(player.name for player in game.everyone())}
    if was == name or not {was, name} <= known:
        raise Refused("bad_join", malformed=True)
    if any(player.name == was for player in game.seated()):
        raise Refused("join_seated", name=was)
    if earlier := next((player for player in game.departed if player.name == was), None):
        if later := next((player for player in game.everyone() if player.name == name), None):
            later.absorb(earlier)
            _take_departed(game, was)
        earlier.name = name
    _join(draft, was, name)


def _join(draft: Draft, was: str, name: str) -> None:
    game = draft.game
    game.roster = tuple(dict.fromkeys(name if each == was else each for each in game.roster))
    join_standings(game, was, name)
    draft.record(Joined(was, name))


def set_places(draft: Draft, seat: int, count: int) -> None:
    player = seat_at(draft.game, seat)
    if draft.game.in_hand and seat in draft.game.order:
        raise Refused("hand_under_way")
    if max(player.held, default=0) > count:  # a hand that is over loses the card
        draft.game.hand.discards += tuple(player.held.values())
        player.cards = ()
    player.draws = (*player.draws, 0)[:count]
    player.cards = player.cards and (*player.cards, None)[:count]
    player.locks = tuple(place for place in player.locks if place <= count)


def may_sit(game: Game, player: Player) -> Offer:
    action = "sit_in" if player.sitting_out else "sit_out"
    return Offer(action, SitOut(player.seat, not player.sitting_out))


def sit(draft: Draft, player: Player, move: SitOut, offer: Offer) -> None:
    if move != offer.move:
        raise Refused("already_sitting_out" if move.out else "not_sitting_out", name=player.name)
    player.sitting_out = move.out
    draft.record(SeatNote(player.seat, player.name, "sat_out" if move.out else "sat_in"))


def rebuy(draft: Draft, seat: int, amount: int) -> None:
    game = draft.game
    player = player_at(game, seat)
    check_match_is_on(game)
    if game.next_rules.stakes == "chips":
        raise Refused("rebuy_with_chips")
    if game.variant.elimination:
        raise Refused("rebuy_in_elimination")
    if game.in_hand and player.cards:
        raise Refused("rebuy_in_hand", name=player.name)
    if player.credits + amount > MAX_CREDITS:
        raise Refused("rebuy_too_large", name=player.name, most=MAX_CREDITS)
    draft.post(player, Rebought(seat, player.name, amount))


def correct(draft: Draft, seat: int, points: int, credits: int, reason: str) -> None:
    game = draft.game
    if not (points or credits):
        raise Refused("bad_correction", malformed=True)
    player = player_at(game, seat)
    check_match_is_on(game)
    if credits:
        _check_credits(game, player, credits)
    player.score += points
    draft.post(player, Corrected(seat, player.name, points, reason, credits))
    amend_chart(game)


def _check_credits(game: Game, player: Player, change: int) -> None:
    """In a hand, a correction must neither put a player all-in nor let them bet more."""
    if game.next_rules.stakes == "chips":
        raise Refused("rebuy_with_chips")
    playing = game.in_hand and bool(player.cards)
    if playing and (change > 0 or player.all_in):
        raise Refused("rebuy_in_hand", name=player.name)
    least, most = int(playing) - player.credits, max(0, MAX_CREDITS - player.credits)
    if not least <= change <= most:
        raise Refused("bad_whole", malformed=True, field="credits", least=least, most=most)
