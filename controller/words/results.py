"""How a hand ended, and what decided it."""

from collections.abc import Iterable, Mapping, Sequence

from controller.engine.events import Event, HandEnded, Shown
from controller.engine.variant import TIE_CARD, Card, Variant
from controller.games.known import words_of
from controller.language import _
from controller.words.events import names, word_ending, word_event

TieCards = Mapping[int, Sequence[Card]]  # by seat


def word_result(ended: HandEnded, shown: Sequence[Shown], drawn: TieCards, variant: Variant) -> str:
    best = next((one for one in shown if one.seat in ended.winners), None)
    if ended.how == "all_folded" or not best:
        return word_ending(ended)
    hand = words_of(variant).word_worth(best.worth, variant)
    words = {"names": names(ended.winners, ended.players), "hand": hand}
    if ended.winners[1:] and variant.statistics.get(best.worth.category) == "bust":
        if ended.how == "replay":
            return _("Every hand is bust. The pot stays for a replay.")
        return _("Every hand is bust, so the pot is split.")
    # Translators: a hand is in the nominative: "Чистый сабакк", "17 очков".
    if ended.how == "replay":
        return _("%(names)s tie with %(hand)s. The pot stays for a replay.") % words
    if ended.how == "split" and ended.for_a_pot:
        return _("%(names)s tie with %(hand)s and split the pot.") % words
    if ended.how == "split":
        return _("%(names)s tie with %(hand)s and take back their stakes.") % words
    why = word_decider(ended, shown, drawn, variant)
    result = _("%(names)s wins with %(hand)s.") % words
    return f"{result} {why}".strip()


def with_causes(result: str, events: Iterable[Event]) -> str:
    """The result, and then whatever in the hand the game says decided it."""
    return " ".join([result, *(word_event(event) for event in events if event.decisive)])


def word_decider(
    ended: HandEnded, shown: Sequence[Shown], drawn: TieCards, variant: Variant
) -> str:
    """Nothing if the two hands are not both on the table."""
    hands, words = {one.seat: one for one in shown}, words_of(variant)
    best, second = hands.get(ended.bonus or 0), hands.get(ended.next_best or 0)
    if not (best and second):
        return ""
    decider = words.deciders(variant)[ended.decider]
    measures = [
        decider.measure(hand, drawn.get(hand.seat, ()) if ended.decider == TIE_CARD else ())
        for hand in (best, second)
    ]
    sentence = _("%(rule)s: %(best)s against %(second)s.")
    return sentence % {"rule": decider.rule, "best": measures[0], "second": measures[1]}


def ranking_rules(variant: Variant) -> list[str]:
    """What decides between two hands, in the order in which the showdown asks."""
    deciders = words_of(variant).deciders(variant)
    return [f"{deciders[name].rule}." for name in (*variant.deciders, TIE_CARD) if name in deciders]
