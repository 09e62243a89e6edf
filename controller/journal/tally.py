"""Players' statistics, counted from public events alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, fields

from controller.game.endings import WINNERS_BONUS
from controller.game.events import Exchanged, Folded, Paid, Pulsed, Shown, Staked
from controller.game.worth import Category
from controller.journal.hand import Hand


@dataclass(frozen=True)
class Tally:
    name: str
    matches: int  # played to their end
    matches_won: int
    hands: int
    won: int  # outright
    tied: int
    folded: int
    shown: int
    points: int  # from play, without the dealer's corrections
    credits: int  # won less staked
    pure_sabacc: int
    sabacc: int
    idiots_array: int
    special: int
    bust: int
    exchanged: int  # cards
    pulses: int  # met while holding a hand
    locked: int  # cards held through those pulses


COUNTS = tuple(field.name for field in fields(Tally))[1:]


def count_hand(hand: Hand) -> dict[str, Counter[str]]:
    """What the hand adds to each name. It adds nothing until it has ended."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    if not hand.has_deal:
        return counts
    if hand.result and not hand.void:
        for player in hand.deal.players:
            counts[player.name].update(count_seat(hand, player.seat))
    for paid in hand.standing(Paid):
        # A pot carried from an earlier hand may be shared out after a void one.
        if hand.void and paid.why != "refund":
            counts[paid.name]["credits"] += paid.amount
    if (end := hand.match_end) and end.winners:
        for player in end.players:
            counts[player.name].update(matches=1, matches_won=int(player.seat in end.winners))
    return counts


def count_seat(hand: Hand, seat: int) -> Counter[str]:
    count = Counter(hands=1)
    for event in (step.event for step in hand.steps if not step.undone):
        match event:
            case Staked() if event.seat == seat:
                count["credits"] -= event.amount
            case Paid() if event.seat == seat:
                count["credits"] += event.amount
            case Folded() if event.seat == seat:
                count["folded"] = 1
            case Exchanged() if event.seat == seat:
                count["exchanged"] += len(event.places)
            case Pulsed() if seat in event.locks:
                count.update(pulses=1, locked=len(event.locks[seat]))
            case Shown() if event.seat == seat:
                count.update(shown=1, points=event.worth.score)
                if event.worth.category is not Category.POINTS:
                    count[event.worth.category.value] = 1
    if result := hand.result:
        if seat in result.winners:
            count["won" if len(result.winners) == 1 else "tied"] = 1
        if seat == result.bonus:
            count["points"] += WINNERS_BONUS
    return count
