"""Who won a hand, and why."""

from collections.abc import Iterable, Sequence

from controller.game.events import HandEnded, Shown, Stack
from controller.game.rules import Variant
from controller.game.worth import Category, Worth
from controller.words.cards import category_name, signed
from controller.words.language import _, ngettext
from controller.words.lists import all_of


def names(seats: Iterable[int], players: Sequence[Stack]) -> str:
    by_seat = {player.seat: player.name for player in players}
    return all_of(by_seat.get(seat) or _("Seat %(seat)d") % {"seat": seat} for seat in seats)


def word_worth(worth: Worth, variant: Variant) -> str:
    if worth.category is Category.POINTS:
        return points(worth.score)
    return category_name(worth.category, variant)


def points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": signed(count)}


def word_ending(ended: HandEnded) -> str:
    """The end of a hand, without the cards that decided it."""
    if ended.how == "void":
        return _("The hand is void, and all stakes go back.")
    return {
        "best_hand": _("%(names)s wins the hand."),
        "all_folded": _("%(names)s wins: everyone else folds."),
        "split": _("%(names)s tie and split the pot."),
        "replay": _("%(names)s tie. The pot stays for a replay."),
    }[ended.how] % {"names": names(ended.winners, ended.players)}


def word_result(ended: HandEnded, shown: Sequence[Shown], variant: Variant) -> str:
    best = next((one.worth for one in shown if one.seat in ended.winners), None)
    if best is None or ended.how in ("void", "all_folded"):
        return word_ending(ended)
    words = {"names": names(ended.winners, ended.players), "hand": word_worth(best, variant)}
    if best.category is Category.BUST:
        if ended.how == "replay":
            return _("Every hand is bust. The pot stays for a replay.")
        return _("Every hand is bust, so the pot is split.")
    # Translators: a hand is in the nominative: "Чистый сабакк", "17 очков".
    if ended.how == "replay":
        return _("%(names)s tie with %(hand)s. The pot stays for a replay.") % words
    if ended.how == "split":
        return _("%(names)s tie with %(hand)s and split the pot.") % words
    rivals = [one.worth for one in shown if one.seat not in ended.winners]
    standing = [worth for worth in rivals if worth.category is not Category.BUST]
    if rivals and not standing:
        return _("%(names)s wins with %(hand)s: every other hand is bust.") % words
    if standing and best.category is Category.POINTS:
        words["second"] = signed(max(worth.score for worth in standing))
        return _("%(names)s wins with %(hand)s against %(second)s.") % words
    return _("%(names)s wins with %(hand)s.") % words
