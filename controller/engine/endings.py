"""The ways a hand ends: at the showdown, with one survivor, or void."""

from collections.abc import Callable, Sequence

from controller.engine.cards import next_card
from controller.engine.events import HandEnded, HandEnding, Shown, TurnedUp
from controller.engine.pots import award, charge, give_back, return_uncalled, share_out
from controller.engine.refusal import Refused
from controller.engine.rules import rules_of
from controller.engine.scores import extend_chart, mark_played, stacks
from controller.engine.state import Draft, Game, Player
from controller.engine.variant import TIE_CARD, Card, Phase, Rank


def reward_survivor(draft: Draft) -> None:
    [survivor] = draft.game.holders()
    return_uncalled(draft, [survivor])
    share_out(draft, [survivor], "pot", draft.game.pot)
    end_hand(draft, [survivor], "all_folded")


def void_hand(draft: Draft) -> None:
    game = draft.game
    if not game.in_hand:
        raise Refused("no_hand_to_void")
    for player in map(game.player, game.order):
        if refund := player.staked + player.fee:
            give_back(draft, player, "refund", refund)
        award(draft, [player], "refund", player.sabacc_ante)
    # What removed players had put in leaves with them.
    game.pot = game.carried
    dealt_in = [game.player(seat) for seat in game.order if game.player(seat).dealt_in]
    rules_of(game).hand_ended(draft, "void")
    gather_cards(game)
    _close(draft, HandEnded("void", (), None, game.pot, stacks(dealt_in)))


def gather_cards(game: Game) -> None:
    """Forget the hand."""
    game.hand = rules_of(game).new_hand()
    game.round, game.pulses, game.dice, game.forfeits, game.result = 1, 0, (), (), None
    for player in game.players:
        player.cards = player.face_up = player.dice = ()
        player.shown = player.moved = None
        player.dealt_in = player.folded = player.all_in = player.acted = False
        player.bet = player.staked = player.gained = player.won = 0
        player.fee = player.sabacc_ante = 0


def reveal(draft: Draft, player: Player, as_cards: Sequence[Card] = ()) -> Rank:
    """Show the hand, and give its rank. `as_cards` are what wild cards have turned out to be."""
    variant, cards = rules_of(draft.game).as_played(draft.game), tuple(player.held.values())
    worth = variant.appraise(as_cards or cards, draft.game.rules)
    values = variant.values_of(as_cards or cards)
    rank = variant.rank(values, worth, as_cards or cards)
    player.shown = Shown(player.seat, player.name, cards, values, worth, variant.game, (*rank,))
    _score(player, worth.score)
    draft.record(player.shown)
    return rank


def best_of(players: Sequence[Player], rank: Callable[[Player], Rank]) -> list[Player]:
    ranks = list(map(rank, players))
    best = max(ranks, default=())
    return [player for player, each in zip(players, ranks, strict=True) if each == best]


def tie_card(draft: Draft, player: Player, number: int) -> Card:
    """A player's tie-breaking cards count from 0. Each is drawn once, and serves for every pot."""
    hand = draft.game.hand
    if number == len(tie_cards(draft.game, player)):
        card = next_card(draft)
        hand.tie_cards += ((player.seat, card),)
        draft.record(TurnedUp(player.seat, player.name, draft.game.variant.game, "tie", (card,)))
    return tie_cards(draft.game, player)[number]


def tie_cards(game: Game, player: Player) -> tuple[Card, ...]:
    return tuple([card for seat, card in game.hand.tie_cards if seat == player.seat])


def _score(player: Player, points: int) -> None:
    player.score += points
    player.gained += points


def end_hand(draft: Draft, winners: list[Player], how: HandEnding | None = None) -> None:
    game = draft.game
    how = how or ("split" if winners[1:] else "best_hand" if winners else "no_winner")
    rules_of(game).hand_ended(draft, how)
    bonus = winners[0].seat if len(winners) == 1 else None
    for player in winners:
        _score(player, game.variant.bonus if bonus else game.variant.tie_bonus)
    for player in game.players:
        player.bet = 0
    game.last_hand_played = game.last_hand
    dealt_in = [player for player in map(game.player, game.order) if player.dealt_in]
    for player in dealt_in:
        mark_played(game, player)
    if game.variant.elimination:
        _charge_the_absent(draft, dealt_in)
    extend_chart(game)
    seats, for_a_pot = tuple([player.seat for player in winners]), bool(game.variant.antes)
    decided = _decided(game, winners[0]) if bonus and winners[0].shown else ()
    _close(draft, HandEnded(how, seats, bonus, game.pot, stacks(dealt_in), for_a_pot, *decided))


def _charge_the_absent(draft: Draft, dealt_in: Sequence[Player]) -> None:
    """Or a player could outlast the rest by sitting out, or by leaving."""
    heaviest = max(0, *(-player.won for player in dealt_in))
    for player in draft.game.everyone():
        if not player.dealt_in:
            player.won = -charge(draft, player, "absent", heaviest)


def _decided(game: Game, winner: Player) -> tuple[str, int | None]:
    """The first decider in which the winner's hand differs from the next best, and that hand."""
    ranks = {player.seat: player.shown.merits for player in game.players if player.shown}
    best = ranks.pop(winner.seat)
    second = max(ranks, key=lambda seat: (ranks[seat], len(tie_cards(game, game.player(seat)))))
    merits = zip(game.variant.deciders, best, ranks[second], strict=True)
    return next((name for name, ours, theirs in merits if ours != theirs), TIE_CARD), second


def _close(draft: Draft, result: HandEnded) -> None:
    game = draft.game
    game.phase, game.awaits, game.turn, game.result = Phase.SHOWDOWN, "next", None, result
    for player in game.players:
        player.fixed = ()
    draft.record(result)
