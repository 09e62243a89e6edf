"""Who is at the table, and the dealer's corrections to their credits and scores."""

from dataclasses import replace

from controller.game.betting import high_bet, throw_in
from controller.game.checks import clean_name, clean_reason, player_at, whole
from controller.game.draft import Draft
from controller.game.events import Corrected, Rebought, Renamed, SeatNote
from controller.game.match import check_match_is_on
from controller.game.pots import return_uncalled
from controller.game.refusal import Refused
from controller.game.rules import MAX_CREDITS, MAX_SEATS, RULE_RANGES
from controller.game.scores import amend_chart, clear_chart_line
from controller.game.state import Game, Player
from controller.game.turns import after_fold

MAX_CORRECTION = RULE_RANGES["target_score"][1]


def extend_table(game: Game, seats: int) -> None:
    added = range(len(game.players) + 1, seats + 1)
    game.players += tuple(Player(seat) for seat in added)
    game.chart = tuple(row + (0,) * len(added) for row in game.chart)


def seat_player(draft: Draft, seat: int, name: str, bot: bool) -> None:
    game = draft.game
    if not whole(seat, 1, MAX_SEATS):
        raise Refused("bad_seat", malformed=True)
    name = clean_name(game, seat, name)
    extend_table(game, seat)
    player = game.player(seat)
    if player.seated:
        raise Refused("seat_taken", seat=seat, name=player.name)
    player.name, player.bot, player.seated = name, bot, True
    player.credits = game.rules.credits
    player.tenure += 1
    draft.record(SeatNote(seat, name, "seated"))


def remove(draft: Draft, seat: int) -> None:
    game = draft.game
    player = player_at(game, seat)
    if game.in_hand and player.dealt_in:
        if player.cards:
            throw_in(draft, player)
        return_uncalled(draft, [player])
        if not high_bet(game):  # the round's only bet has left with its player
            game.least_raise = game.rules.ante
        game.forfeits += (player.staked,)
    game.discards += player.cards
    # The locks and the draw counters belong to the seat's pad and displays, which stay.
    empty = Player(seat, tenure=player.tenure + 1, draws=player.draws, locks=player.locks)
    game.players = (*game.players[: seat - 1], empty, *game.players[seat:])
    game.champions = tuple(champion for champion in game.champions if champion != seat)
    clear_chart_line(game, seat)
    draft.record(SeatNote(seat, player.name, "removed"))
    if game.in_hand:
        after_fold(draft)


def rename(draft: Draft, seat: int, name: str) -> None:
    game = draft.game
    player = player_at(game, seat)
    was, player.name = player.name, clean_name(game, seat, name)
    if all(standing.name != player.name for standing in game.standings):
        game.standings = tuple(
            replace(standing, name=player.name) if standing.name == was else standing
            for standing in game.standings
        )
    draft.record(Renamed(seat, player.name, was))


def sit_out(draft: Draft, player: Player, out: bool) -> None:
    if out and player.sitting_out:
        raise Refused("already_sitting_out", name=player.name)
    if not out and not player.sitting_out:
        raise Refused("not_sitting_out", name=player.name)
    player.sitting_out, player.tie_yes = out, False
    draft.record(SeatNote(player.seat, player.name, "sat_out" if out else "sat_in"))


def rebuy(draft: Draft, seat: int, amount: int) -> None:
    game = draft.game
    if not whole(amount, 1, MAX_CREDITS):
        raise Refused("bad_rebuy", malformed=True, most=MAX_CREDITS)
    player = player_at(game, seat)
    check_match_is_on(game)
    if game.next_rules.stakes == "chips":
        raise Refused("rebuy_with_chips")
    if game.in_hand and player.cards:
        raise Refused("rebuy_in_hand", name=player.name)
    if player.credits + amount > MAX_CREDITS:
        raise Refused("rebuy_too_large", name=player.name, most=MAX_CREDITS)
    player.credits += amount
    draft.record(Rebought(seat, player.name, amount))


def correct_score(draft: Draft, seat: int, points: int, reason: str) -> None:
    if not whole(points, -MAX_CORRECTION, MAX_CORRECTION) or points == 0:
        raise Refused("bad_correction", malformed=True, most=MAX_CORRECTION)
    reason = clean_reason(reason)
    player = player_at(draft.game, seat)
    check_match_is_on(draft.game)
    player.score += points
    amend_chart(draft.game)
    draft.record(Corrected(seat, player.name, points, reason))
