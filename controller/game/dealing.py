"""The start of a hand: who is in, the ante and the deal."""

from controller.game.cards import DECK, HAND_SIZE
from controller.game.draft import Draft
from controller.game.endings import gather_cards
from controller.game.events import Dealt, Staked
from controller.game.pots import put_in
from controller.game.scores import stacks
from controller.game.state import Game, Player
from controller.game.ties import replayers, split_carried_pot
from controller.game.turns import begin_betting


def able_to_play(game: Game) -> list[Player]:
    with_chips = game.next_rules.stakes == "chips"
    return [p for p in game.seated() if not p.sitting_out and (with_chips or p.credits > 0)]


def adopt_rules(game: Game) -> None:
    if game.coming:
        (game.variant, game.rules), game.coming = game.coming, None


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
    game.hand += onward
    game.deals += 1
    game.carried = game.pot
    gather_cards(game)
    draft.record(
        Dealt(
            game.match, game.hand, game.variant, game.rules, stacks(players), game.pot, game.replay
        )
    )
    for player in players:
        _pay_to_play(draft, player)
    _hand_out_cards(draft, players)
    begin_betting(draft)


def _pay_to_play(draft: Draft, player: Player) -> None:
    game = draft.game
    banked = game.rules.stakes == "credits"
    if not game.replay:
        if banked:
            player.staked = min(game.rules.ante, player.credits)
            put_in(game, player, player.staked)
            draft.record(Staked(player.seat, player.name, "ante", player.staked, 0, player.all_in))
        return
    fee = (game.last_stake or 0) if player.claim == "folded" else 0
    put_in(game, player, fee)
    player.all_in &= banked
    if player.claim == "folded":
        draft.record(Staked(player.seat, player.name, "rejoin", fee, 0, player.all_in))


def _hand_out_cards(draft: Draft, players: list[Player]) -> None:
    game = draft.game
    deck = list(DECK)
    draft.rng.shuffle(deck)
    for player in players:
        player.dealt_in = True
        player.cards = tuple(deck[:HAND_SIZE])
        player.draws = tuple([count + 1 for count in player.draws])
        del deck[:HAND_SIZE]
    game.stock = tuple(deck)
    for player in game.players:
        player.locks = player.locks[: game.rules.lock_limit]
