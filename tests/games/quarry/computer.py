"""A computer player that only nudges, and only when that puts its own hand closer."""


def chance(public, hand):
    return 1 / (1 + hand.worth.total)


def best_locks(public, hand):
    return ()


def own_move(public, hand):
    moves = [each.move for offer in hand.offers.own if not offer.counts for each in offer.complete]
    miss = sum(hand.values) - public.own
    return min(moves, key=lambda move: abs(miss - getattr(move, "by", 0)), default=None)
