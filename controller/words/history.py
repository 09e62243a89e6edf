"""Past matches and hands in words, for the history's pages and its command alike."""

from datetime import datetime

from controller.engine.events import Dealt, Event, Shown, TurnedUp
from controller.engine.house import HouseRules
from controller.engine.variant import Card
from controller.games.known import RULESETS
from controller.journal.hand import Hand
from controller.language import _
from controller.words.events import word_rules
from controller.words.results import with_causes, word_result


def word_outcome(hand: Hand) -> str:
    if hand.result is None:
        return _("This hand has not ended.")
    drawn: dict[int, list[Card]] = {}
    for event in hand.standing(TurnedUp):
        if event.why == "tie":
            drawn.setdefault(event.seat, []).extend(event.cards)
    result = word_result(hand.result, hand.standing(Shown), drawn, hand.deal.variant)
    return with_causes(result, hand.standing(Event))


def word_time(at: int) -> str:
    return datetime.fromtimestamp(at).strftime("%Y-%m-%d %H:%M")


def word_house_rules(deal: Dealt) -> list[str]:
    """The main rules that the hand was played under, and any other that is not the default."""
    settled = deal.variant.unused_rules(deal.rules)
    usual = deal.variant.in_force(HouseRules()).flat()
    unusual = [key for key, value in deal.rules.flat().items() if value != usual[key]]
    unusual = [key for key in unusual if key in vars(deal.rules) or key not in settled]
    if deal.rules.lock_limit >= max(deal.variant.hand_sizes):
        unusual = [key for key in unusual if key != "lock_limit"]
    stakes = "ante" if deal.rules.stakes == "credits" else "stakes"
    main = [
        key for key in ("betting", stakes, *[*deal.variant.house_rules][:1]) if key not in settled
    ]
    phrases = word_rules(deal.rules, deal.variant, [*main, "hands", *unusual])
    return [phrase[0].upper() + phrase[1:] for phrase in phrases]


def word_kind(kind: str) -> str:
    """The heading of a kind of hand in the statistics, from a game that has one so called."""
    game = next(each for each in RULESETS.values() if kind in each.rules.statistics)
    return game.words.category_name(kind)
