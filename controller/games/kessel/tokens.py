"""Dealing the shift tokens, playing one, and giving them back after a void hand."""

from dataclasses import dataclass, replace
from typing import Annotated, Protocol, cast

from controller.decks.kessel.cards import FAMILIES
from controller.engine.cards import next_card, put, roll
from controller.engine.commands import Move, Seat
from controller.engine.drawing import turn_offer
from controller.engine.fields import Between
from controller.engine.offers import Offer
from controller.engine.pots import charge, give_back
from controller.engine.refusal import Refused
from controller.engine.state import Draft, Game, Player
from controller.games.kessel.hands import DRAWN, HIGHEST
from controller.games.kessel.token_state import (
    AIMED,
    AUDITS,
    HOSTILE,
    REFUNDS,
    TAXES,
    TERMS,
    Holding,
    PrimeChosen,
    Token,
    TokenPlayed,
    TokensVoided,
    enforce,
    holding,
    in_force,
    is_immune,
    note_paid,
    playing,
    tokens_in,
    with_term,
)


class Numbers(Protocol):
    """Those of the variant's that tokens depend on."""

    rounds: int
    stake: int
    tokens: int


@dataclass(frozen=True)
class PlayToken(Move):
    which: Token  # in a request, `token` already names the moment that its sender saw
    target: Seat | None = None


@dataclass(frozen=True)
class ChooseDie(Move):
    """One of the two that Prime Sabacc rolled."""

    value: Annotated[int, Between(1, HIGHEST)]


def held(game: Game, player: Player) -> tuple[Token, ...]:
    """None if the dealer has changed to a variant without them."""
    return holding(player).tokens if cast(Numbers, game.variant).tokens else ()


def deal_tokens(draft: Draft) -> None:
    """At every deal, though only a player who has had none in this match gets any."""
    game, count = draft.game, cast(Numbers, draft.game.variant).tokens
    for player in game.everyone():
        if isinstance(player.own, Holding):
            player.own = replace(player.own, at_the_deal=player.own.tokens, paid=0)
        elif count and player.seated and player.credits:
            drawn = draft.rng.sample([*Token], count)
            tokens = tuple(token for token in Token if token in drawn)
            player.own = Holding(tokens=tokens, at_the_deal=tokens)


def void_tokens(draft: Draft) -> None:
    """The engine has returned each stake as it now stands, which is not always what was paid."""
    for player in draft.game.everyone():
        if isinstance(own := player.own, Holding):
            # Someone who has left gets nothing back, and keeps nothing that they embezzled.
            due = own.paid - player.staked if player.dealt_in else min(own.paid, 0)
            if due := max(due, -player.credits):
                draft.post(player, TokensVoided(player.seat, player.name, due))
            player.own = replace(own, tokens=own.at_the_deal, paid=0)


def may_begin(move: Move, game: Game, player: Player) -> Offer:
    """Any move but one that finishes a draw, or a token."""
    offer = turn_offer(game, move)
    if DRAWN in player.held:
        raise Refused("keep_one_first")
    if in_force(game).dice and playing(game, player.seat):
        raise Refused("choose_die_first")
    return offer


def check_no_embargo(game: Game, player: Player) -> None:
    if in_force(game).embargoed == player.seat:
        raise Refused("embargoed", name=player.name)


def may_play(game: Game, player: Player) -> list[Offer]:
    may_begin(Move(player.seat), game, player)
    check_no_embargo(game, player)
    if playing(game, player.seat):
        raise Refused("one_token_a_turn")
    return [offer for token in held(game, player) if (offer := _offer(game, player, token))]


def _offer(game: Game, player: Player, token: Token) -> Offer | None:
    """None for a token that could do nothing."""
    offer = Offer(PlayToken.action(), PlayToken(player.seat, token), token=token)
    if token not in AIMED:
        return offer if _is_of_use(game, player, token) else None
    choices = tuple(
        offer._replace(move=PlayToken(player.seat, token, rival.seat), target=rival.seat)
        for rival in sorted(_victims(game, player, token), key=lambda rival: rival.seat)
    )
    return offer._replace(choices=choices) if choices[1:] else next(iter(choices), None)


def _is_of_use(game: Game, player: Player, token: Token) -> bool:
    if token in HOSTILE:
        return bool(_victims(game, player, token))
    if token in REFUNDS:
        return player.staked > 0
    if token == Token.IMMUNITY:
        return any(each in HOSTILE for p in _still_to_move(game, player) for each in held(game, p))
    return token == Token.PRIME_SABACC or token not in tokens_in(in_force(game).terms)


def _still_to_move(game: Game, player: Player) -> list[Player]:
    """The rivals who have a turn before the player's next one or the showdown, in that order."""
    holders = game.holders()
    at = [each.seat for each in holders].index(player.seat)
    another_round = game.round < cast(Numbers, game.variant).rounds
    return holders[at + 1 :] + (holders[:at] if another_round else [])


def _victims(game: Game, player: Player, token: Token) -> list[Player]:
    """The rivals whom a hostile token can harm."""
    rivals = [rival for rival in game.holders() if rival.seat != player.seat]
    if token == Token.EMBARGO:
        stake, following = cast(Numbers, game.variant).stake, _still_to_move(game, player)[:1]
        rivals = [rival for rival in following if rival.credits >= stake or held(game, rival)]
    elif token == Token.EMBEZZLEMENT:
        rivals = [rival for rival in rivals if rival.staked]
    elif token in TAXES:
        rivals = [rival for rival in rivals if rival.credits]
    if token in AUDITS:
        rivals = [rival for rival in rivals if rival.seat in in_force(game).standing]
    return [rival for rival in rivals if not is_immune(game, rival)]


def play_token(draft: Draft, player: Player, move: PlayToken, offer: Offer) -> None:
    game, token, own = draft.game, move.which, holding(player)
    rival = game.player(move.target) if move.target else None
    whose = [rival] if rival else _victims(game, player, token) if token in HOSTILE else [player]
    amounts = [(each, due) for each in whose if (due := _amount(token, each))]
    event = TokenPlayed(
        *(player.seat, player.name, token, game.round, move.target, rival.name if rival else ""),
        amounts=tuple((each.name, due) for each, due in amounts),
        discards=tuple(rival.held.values()) if rival and token == Token.EXHAUSTION else (),
    )
    draft.record(event)
    player.own = replace(own, tokens=tuple(each for each in own.tokens if each != token))
    enforce(game, played=(*in_force(game).played, event), fresh=True, dice=())
    for each, due in amounts:
        _move_credits(draft, token, player, each, due)
    if rival:
        _strike(draft, token, player, rival)
    elif token == Token.PRIME_SABACC:
        _roll_for_prime(draft, player)
    elif token in TERMS:
        enforce(game, terms=with_term(in_force(game).terms, token, True))


def _amount(token: Token, player: Player) -> int:
    """How many of this player's credits the token moves."""
    if token in TAXES:
        return min(TAXES[token], player.credits)
    return min(1 if token == Token.EMBEZZLEMENT else REFUNDS.get(token, 0), player.staked)


def _move_credits(draft: Draft, token: Token, player: Player, whose: Player, amount: int) -> None:
    if token in TAXES:
        note_paid(whose, charge(draft, whose, "tax", amount))
        return
    whose.staked -= amount
    if token == Token.EMBEZZLEMENT:
        player.staked += amount
    else:
        give_back(draft, player, "refund", amount)
        note_paid(player, -amount)


def _strike(draft: Draft, token: Token, player: Player, rival: Player) -> None:
    mine, theirs = player.held, rival.held
    if token == Token.EMBARGO:
        enforce(draft.game, embargoed=rival.seat)
    elif token == Token.EXHAUSTION:
        # The new cards are drawn first, so that a refilled stock cannot hand the old ones back.
        for place, family in enumerate(FAMILIES, 1):
            put(rival, place, next_card(draft, family))
        draft.game.hand.pile += tuple(theirs.values())
    elif token == Token.DIRECT_TRANSACTION:
        for place in mine:
            put(player, place, theirs[place])
            put(rival, place, mine[place])


def _roll_for_prime(draft: Draft, player: Player) -> None:
    low, high = sorted(roll(draft, player.name))
    if low == high:
        _set_prime(draft, player, low)
    else:
        enforce(draft.game, dice=(low, high))


def may_choose(game: Game, player: Player) -> list[Offer]:
    turn_offer(game, Move(player.seat))
    dice = in_force(game).dice if playing(game, player.seat) else ()
    return [Offer(ChooseDie.action(), ChooseDie(player.seat, die), token=str(die)) for die in dice]


def choose_die(draft: Draft, player: Player, move: ChooseDie, offer: Offer) -> None:
    _set_prime(draft, player, move.value)


def _set_prime(draft: Draft, player: Player, value: int) -> None:
    terms = with_term(in_force(draft.game).terms, Token.PRIME_SABACC, value)
    enforce(draft.game, terms=terms, dice=())
    draft.record(PrimeChosen(player.seat, player.name, value))


def note_move(game: Game, player: Player, *, stood: bool) -> None:
    """The player has stood, or drawn."""
    was = in_force(game)
    standing = {*was.standing, player.seat} if stood else {*was.standing} - {player.seat}
    fresh = was.fresh and playing(game, player.seat) is not None
    embargoed = None if was.embargoed == player.seat else was.embargoed
    enforce(game, standing=tuple(sorted(standing)), fresh=fresh, embargoed=embargoed)
