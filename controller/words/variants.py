"""A variant's rules in words. Cards are named in the nominative, whatever the sentence."""

from collections import Counter

from controller.game.cards import CHARACTERS, RANKS, SUITS, Card
from controller.game.rules import Variant
from controller.words.cards import card_name
from controller.words.language import _, ngettext
from controller.words.lists import one_of
from controller.words.names import rank_name, special_name, suit_of, variant_name

__all__ = ["exchange_rule", "special_name", "special_recipe", "variant_name"]


def special_recipe(variant: Variant) -> str:
    return " + ".join(_ingredient(*entry) for entry in Counter(variant.special).items())


def exchange_rule(variant: Variant) -> str:
    rule = _exchange(variant.exchange)
    if not variant.privilege_cards:
        return rule
    counts = variant.privilege_exchange
    words = {
        "cards": one_of(map(card_name, variant.privilege_cards)),
        "counts": one_of(counts),
        "most": counts[-1],
    }
    # Translators: the cards' names are in the nominative: "Если на руках %(cards)s".
    if _is_every_count(counts):
        return f"{rule} " + _("With the %(cards)s in hand, up to %(most)d.") % words
    return f"{rule} " + _("With the %(cards)s in hand, %(counts)s.") % words


def _is_every_count(counts: tuple[int, ...]) -> bool:
    return counts == tuple(range(len(counts)))


def _exchange(counts: tuple[int, ...]) -> str:
    most = counts[-1]
    words = {"most": most, "counts": one_of([count for count in counts if count] or [0])}
    if not most:
        return _("No cards may be exchanged.")
    if _is_every_count(counts):
        rule = ngettext("Exchange up to %(most)d card.", "Exchange up to %(most)d cards.", most)
    elif 0 in counts:
        rule = ngettext(
            "Exchange %(counts)s card, or none.", "Exchange %(counts)s cards, or none.", most
        )
    else:
        rule = ngettext(
            "Exchange exactly %(counts)s card.", "Exchange exactly %(counts)s cards.", most
        )
    return rule % words


def _ingredient(entry: str, count: int) -> str:
    if entry in SUITS:
        phrase = ngettext("any %(count)d card of %(suit)s", "any %(count)d %(suit)s", count)
        return phrase % {"count": count, "suit": suit_of(entry)}
    if entry in CHARACTERS and count == 2:
        return _both(entry)
    if entry in RANKS:
        name = rank_name(entry)
    elif entry.startswith("numbered-"):
        name = _numbered(entry.removeprefix("numbered-"))
    else:
        name = card_name(entry)
    return name if count == 1 else f"{count} × {name}"


def _numbered(suit: str) -> str:
    return {
        "staves": _("a numbered Stave"),
        "sabers": _("a numbered Saber"),
        "flasks": _("a numbered Flask"),
        "coins": _("a numbered Coin"),
    }[suit]


def _both(character: Card) -> str:
    return {
        "idiot": _("both Idiots"),
        "rancor": _("both Rancors"),
        "jedi-knight": _("both Jedi Knights"),
        "jedi-master": _("both Jedi Masters"),
        "dark-jedi": _("both Dark Jedi"),
        "sith-lord": _("both Sith Lords"),
        "smuggler": _("both Smugglers"),
        "bounty-hunter": _("both Bounty Hunters"),
    }[character]
