"""Who is ahead in the match, its chart, and the evening's standings."""

from collections.abc import Iterable

from controller.engine.events import Stack
from controller.engine.house import HouseRules
from controller.engine.names import is_unnamed
from controller.engine.state import Game, Player, Standing

CHART_HANDS = 100
MAX_STANDINGS = 40
MAX_ROSTER = 100


def stacks(players: Iterable[Player]) -> tuple[Stack, ...]:
    return tuple([Stack(p.seat, p.name, p.score, p.credits) for p in players])


def result(player: Player, rules: HouseRules) -> int:
    """What the match is won by. Of credits, only those won and lost in play count."""
    return player.score if rules.win_by == "score" else player.net


def merit(game: Game, player: Player) -> tuple[bool, bool, int]:
    """The greatest wins the match: someone who has played, is still in it, and has done best."""
    rules, still_in = game.next_rules, True
    if game.variant.elimination:
        still_in = player.credits > 0
        if game.result and not any(each.credits for each in game.everyone()):
            # The last hand put everybody out, so its winners lasted longest.
            still_in = player.dealt_in and player.seat in game.result.winners
    elif rules.win_by == "score" and rules.stakes == "credits":
        # Nobody wins by going broke, and so leaving too few to play.
        if game.ended == "broke":
            still_in = player.seated and player.credits > 0
        elif game.ended == "too_few":
            still_in = player.credits > 0
    return player.played, still_in, result(player, rules)


def leaders(game: Game) -> list[Player]:
    merits = [(merit(game, player), player) for player in game.everyone() if player.played]
    best = max([each for each, _ in merits], default=None)
    return [player for each, player in merits if each == best]


def extend_chart(game: Game) -> None:
    row = tuple([result(player, game.rules) for player in game.players])
    game.chart = (*game.chart[1 - CHART_HANDS :], row)


def amend_chart(game: Game) -> None:
    """A late show or a correction belongs to the last hand played."""
    if game.chart and not (game.in_hand and game.rules.win_by == "credits"):
        game.chart = game.chart[:-1]
        extend_chart(game)


def clear_chart_line(game: Game, seat: int) -> None:
    game.chart = tuple((*row[: seat - 1], 0, *row[seat:]) for row in game.chart)


def mark_played(game: Game, player: Player) -> None:
    if not player.played and not (player.bot or is_unnamed(player.name)):
        game.roster = tuple(dict.fromkeys([player.name, *game.roster]))[:MAX_ROSTER]
    player.played = True


def add_to_standings(game: Game) -> None:
    players = [player for player in game.everyone() if player.played]
    _add_up(game, [Standing(p.name, 1, int(p.champion), p.score) for p in players], game.standings)


def join_standings(game: Game, was: str, name: str) -> None:
    moved = [Standing(name, s.matches, s.wins, s.score) for s in game.standings if s.name == was]
    _add_up(game, moved, [standing for standing in game.standings if standing.name != was])


def _add_up(game: Game, new: Iterable[Standing], earlier: Iterable[Standing]) -> None:
    totals: dict[str, Standing] = {}
    for each in (*new, *earlier):
        so_far = totals.get(each.name, Standing(each.name, 0, 0, 0))
        totals[each.name] = Standing(
            each.name,
            so_far.matches + each.matches,
            so_far.wins + each.wins,
            so_far.score + each.score,
        )
    # When there are too many names, the lowest of those who did not play make room.
    kept = [*totals.values()][:MAX_STANDINGS]
    game.standings = tuple(sorted(kept, key=lambda standing: (-standing.wins, -standing.score)))
