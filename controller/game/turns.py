"""From the deal through a hand's rounds, whose stages are the game's own: whose turn it is."""

from controller.game.betting import next_to_bet
from controller.game.endings import gather_cards, reward_survivor
from controller.game.events import Dealt
from controller.game.pots import charge, return_uncalled, stake
from controller.game.rules import Phase
from controller.game.scores import stacks
from controller.game.state import Draft, Game, Player
from controller.game.ties import replayers, split_carried_pot

DEALERS = (Phase.DICE, Phase.READY)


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
            game.hand = game.variant.new_hand()


def course(game: Game) -> tuple[Phase, ...]:
    """The stages of a round, and then what follows the last round."""
    closed = game.closed or game.rules.betting == "closed"
    return (*[p for p in game.variant.stages if not (closed and p is Phase.BETTING)], Phase.READY)


def deal(draft: Draft) -> None:
    game = draft.game
    adopt_rules(game)
    players = replayers(game)
    game.replay = bool(players)
    if not game.replay:
        if game.last_stake is not None:
            split_carried_pot(draft)
        players = able_to_play(game)
    demanded = any(player.claim == "stayed" and player.tie_yes for player in players)
    game.closed = demanded or game.rules.betting == "closed"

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
        _pay_to_play(draft, player)
    for player in game.players:
        player.locks = player.locks[: rules.lock_limit]
    game.variant.deal(draft, players)
    _begin_stage(draft, 0)


def pass_the_turn(draft: Draft) -> None:
    """After a move, or after somebody has left the hand."""
    game = draft.game
    if not game.in_hand:
        return
    holders = game.holders()
    if len(holders) == 1:
        reward_survivor(draft)
    elif game.phase in DEALERS or (game.phase, game.rules.stakes) == (Phase.BETTING, "chips"):
        return  # nobody has the turn, and the stage lasts until the dealer ends it
    elif game.phase is Phase.BETTING:
        _give_turn(draft, next_to_bet(game))
    else:
        _give_turn(draft, next((player for player in holders if not player.acted), None))


def end_stage(draft: Draft) -> None:
    game = draft.game
    for player in game.players:
        player.bet, player.acted = 0, False
    stage = game.stage + 1
    if course(game)[stage] is Phase.READY and game.round < game.variant.last_round(game):
        game.round, stage = game.round + 1, 0
        for player in game.players:
            player.moved = None
    _begin_stage(draft, stage)


def _begin_stage(draft: Draft, stage: int) -> None:
    game = draft.game
    game.stage, game.phase = stage, course(game)[stage]
    game.turn, game.least_raise = None, game.rules.ante
    if game.phase is not Phase.BETTING:
        return_uncalled(draft, game.holders())
    pass_the_turn(draft)


def _give_turn(draft: Draft, player: Player | None) -> None:
    if player:
        draft.game.turn = player.seat
    else:
        end_stage(draft)


def _pay_to_play(draft: Draft, player: Player) -> None:
    game = draft.game
    banked = game.rules.stakes == "credits"
    if not game.replay:
        if banked and game.variant.has_betting:
            player.staked = min(game.rules.ante, player.credits)
            stake(draft, player, "ante", player.staked)
            if game.variant.has_sabacc_pot:
                player.sabacc_ante = charge(draft, player, "ante", game.rules.ante)
                player.all_in = not player.credits
        return
    if player.claim == "folded":
        stake(draft, player, "rejoin", game.last_stake or 0)
    player.all_in = banked and not player.credits
