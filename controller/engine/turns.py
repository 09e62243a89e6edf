"""From the deal through a hand's rounds, whose stages are the game's own: whose turn it is."""

from controller.engine.betting import next_to_bet
from controller.engine.endings import gather_cards, reward_survivor
from controller.engine.events import Dealt
from controller.engine.pots import charge, return_uncalled, stake
from controller.engine.refusal import Refused
from controller.engine.rules import rules_of
from controller.engine.scores import stacks
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import BETTING, READY, Stage


def able_to_play(game: Game) -> list[Player]:
    return [player for player in solvent(game) if not player.sitting_out]


def solvent(game: Game) -> list[Player]:
    return [p for p in game.seated() if p.credits or game.next_rules.stakes == "chips"]


def adopt_rules(game: Game) -> None:
    if game.coming and not game.changing_game:
        (game.variant, house), game.coming, game.coming_waits = game.coming, None, False
        game.rules = game.variant.in_force(house)
        game.house = None if house == game.rules else house
        if not game.holders():
            game.hand = rules_of(game).new_hand()


def course(game: Game) -> tuple[Stage, ...]:
    """The stages of a round, and then what follows the last round."""
    stages = game.variant.stages
    if game.closed or game.rules.betting == "closed":
        stages = tuple([stage for stage in stages if stage != BETTING])
    return (*stages, READY)


def deal(draft: Draft) -> None:
    game = draft.game
    adopt_rules(game)
    own = rules_of(game)
    players = own.replayers(game)
    game.replay = bool(players)
    if not game.replay:
        own.settle_pot(draft)
        players = able_to_play(game)
    for player in players:
        if len(player.draws) < own.places_needed:
            raise Refused("too_few_places", name=player.name, count=own.places_needed)
    game.closed = game.rules.betting == "closed"

    # A void hand is dealt again under the same number, with the same player first.
    onward = not game.voided
    first = game.order[0] + onward if game.order else 1
    players.sort(key=lambda player: player.seat < first)
    game.order = tuple([player.seat for player in players])
    game.hand_number += onward
    game.deals += 1
    game.carried = game.pot
    gather_cards(game)
    rules, opening = game.rules, stacks(players)
    pots = game.pot, game.replay, game.sabacc_pot
    others = stacks([p for p in game.players if p.seated and p.seat not in game.order])
    draft.record(Dealt(game.match, game.hand_number, game.variant, rules, opening, *pots, others))
    for player in players:
        player.dealt_in = True
    if game.replay:
        own.begin_replay(draft, players)
    else:
        _take_antes(draft, players)
    for player in game.players:
        player.locks = player.locks[: rules.lock_limit]
    own.deal(draft, players)
    _begin_stage(draft, 0)


def pass_the_turn(draft: Draft) -> None:
    """After a move, or after somebody has left the hand."""
    game = draft.game
    if not game.in_hand:
        return
    holders = game.holders()
    if len(holders) == 1:
        reward_survivor(draft)
    elif game.awaits == "bets":
        if game.rules.stakes == "credits":  # with real chips, the dealer ends the betting
            _give_turn(draft, next_to_bet(game))
    elif game.awaits == "moves":
        _give_turn(draft, next((player for player in holders if not player.acted), None))


def end_stage(draft: Draft) -> None:
    game = draft.game
    for player in game.players:
        player.bet, player.acted = 0, False
    stage = game.stage + 1
    if course(game)[stage] == READY and game.round < rules_of(game).last_round(game):
        game.round, stage = game.round + 1, 0
        for player in game.players:
            player.moved = None
    _begin_stage(draft, stage)


def _begin_stage(draft: Draft, stage: int) -> None:
    game = draft.game
    game.stage, (game.phase, game.awaits) = stage, course(game)[stage]
    game.turn, game.least_raise = None, game.rules.ante
    if game.awaits != "bets":
        return_uncalled(draft, game.holders())
    pass_the_turn(draft)


def _give_turn(draft: Draft, player: Player | None) -> None:
    if player:
        draft.game.turn = player.seat
    else:
        end_stage(draft)


def _take_antes(draft: Draft, players: list[Player]) -> None:
    game, ante = draft.game, draft.game.rules.ante
    for player in players if game.rules.stakes == "credits" else ():
        if "pot" in game.variant.antes:
            player.staked = min(ante, player.credits)
            stake(draft, player, "ante", player.staked)
        if "sabacc_pot" in game.variant.antes:
            player.sabacc_ante = charge(draft, player, "ante", ante)
            player.all_in = not player.credits
