"""When the computer plays a token, and on whom.

Each play on offer is valued in credits: those that it saves the computer, and those that it costs
the rivals, shared among them. The best is made if it gains more than a token is worth keeping.
"""

from controller.engine.commands import Move
from controller.games.kessel.hands import Terms
from controller.games.kessel.odds import Plan, Rival, likely_hands, mean
from controller.games.kessel.position import Choice, Position
from controller.games.kessel.rules import SOURCES
from controller.games.kessel.showdown import FACES
from controller.games.kessel.token_state import (
    AUDITS,
    HOSTILE,
    ON_CARDS,
    REFUNDS,
    TAXES,
    TERMS,
    Token,
    with_term,
)
from controller.games.kessel.tokens import ChooseDie, PlayToken
from controller.views.public import PublicSeat

KEEPING = 0.5  # what a token is worth for later, with plenty of credits left
PLENTY = 6  # with fewer there may be no later hand, so it is worth less
KNOCKOUT = 1.0  # what taking a rival's last credit is worth, beside the credit
THREAT = 0.25  # the share of the harm in rivals' tokens that is expected within one round


def best_token(position: Position, plain: Choice) -> Move | None:
    """`plain` is the best that it can do without one."""
    moves = [each.move for offer in position.hand.offers.own for each in offer.complete]
    gains = {move: _gain(position, plain, move) for move in moves if isinstance(move, PlayToken)}
    best = max(gains, key=gains.__getitem__, default=None)
    last = position.public.last_hand or position.public.hand == position.public.rules.hands
    keeping = 0 if last else KEEPING * min(1, position.me.credits / PLENTY)
    return best if best and gains[best] > keeping else None


def best_die(position: Position) -> Move:
    def worth(die: int) -> float:
        plan = position.plan(terms=position.force.terms._replace(prime_sabacc=die))
        return plan.holding(position.pair, min(position.turns, position.draws, 1))[0]

    return ChooseDie(position.me.seat, max(position.force.dice, key=worth))


def _gain(position: Position, plain: Choice, move: PlayToken) -> float:
    token, me = move.which, position.me
    rivals = [seat for seat in position.public.rivals(me.seat) if not seat.own.immune]
    if token == Token.FREE_DRAW:
        draws = (position.after(kind(me.seat), position.plan(), free=True) for kind in SOURCES)
        return max(draw.worth for draw in draws) - plain.worth
    if token in REFUNDS:
        return float(min(REFUNDS[token], me.own.stake)) * (1 - plain.share)
    if token == Token.EMBEZZLEMENT:
        return sum(seat.own.stake > 0 for seat in rivals) * plain.share
    if token in TAXES:
        taxed = [seat for seat in rivals if move.target in (None, seat.seat)]
        harm = sum(_harm(token, seat) for seat in taxed if seat.own.standing or token not in AUDITS)
        return harm / len(position.rivals)
    if token == Token.IMMUNITY:
        return THREAT * _danger(position, plain)
    if token in TERMS:
        return _new_terms(position, plain, token)
    return _against_cards(position, plain, token, move.target or 0)


def _harm(token: Token, seat: PublicSeat) -> float:
    out = seat.credits <= TAXES[token] and not seat.own.stake
    return min(TAXES[token], seat.credits) + KNOCKOUT * out


def _danger(position: Position, plain: Choice) -> float:
    """What the rivals' tokens could cost it now."""
    me, stands = position.me, type(plain.move) not in SOURCES
    theirs = [token for seat in position.public.rivals(me.seat) for token in seat.own.tokens]
    return sum(
        _harm(token, me) if token in TAXES else 3 * plain.share if token in ON_CARDS else 0.5
        for token in theirs
        if token in HOSTILE and (stands or token not in AUDITS)
    )


def _standing(position: Position, plan: Plan) -> float:
    """What the hand is worth as it is."""
    return plan.holding(position.pair, 0)[0]


def _new_terms(position: Position, plain: Choice, token: Token) -> float:
    def worth(value: object) -> float:
        terms: Terms = with_term(position.force.terms, token, value)
        return _standing(position, position.plan(terms=terms))

    if token != Token.PRIME_SABACC:
        return worth(True) - plain.worth
    # Only a die that makes its own hand prime matters much, so one other stands for the rest.
    own = max(position.hand.values)
    if not position.hand.worth or position.hand.worth.total or not own:
        return 0.0
    missed = (1 - 1 / len(FACES)) ** 2
    return missed * worth(own % len(FACES) + 1) + (1 - missed) * worth(own) - plain.worth


def _against_cards(position: Position, plain: Choice, token: Token, seat: int) -> float:
    rival = position.rivals[seat]
    turns = max(0, rival.turns - bool(position.public.seat(seat).moved))
    if token == Token.EMBARGO:
        plan = position.plan({seat: rival._replace(turns=max(0, turns - 1))})
        return _standing(position, plan) - _standing(position, position.plan())
    plan = position.plan({seat: Rival(0, "", turns)})
    if token == Token.EXHAUSTION:
        # A rival who loses a sabacc also pays for draws, or a heavier tax.
        harm = (rival.move == "stood") * 1.5 / len(position.rivals)
        return harm + _standing(position, plan) - _standing(position, position.plan())
    theirs = likely_hands(rival._replace(turns=int(rival.move == "drew"))).items()
    return mean((p, plan.holding(pair, 0)) for pair, p in theirs)[0] - plain.worth
