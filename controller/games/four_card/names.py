"""The names of the variants and their special hands, and a variant's own rules in words.

A host's variant is named as the host wrote it.
"""

from collections import Counter

from controller.decks.four_card.art import card_name
from controller.decks.four_card.cards import CHARACTERS
from controller.decks.suit_names import rank_name, suit_of
from controller.decks.suits import RANKS, SUITS
from controller.engine.variant import Card, Variant
from controller.games.four_card.rules import FourCard
from controller.language import _, ngettext, one_of, pgettext


def variant_name(variant: Variant) -> str:
    return {
        "Old Republic": pgettext("variant", "Old Republic"),
        "Mos Eisley": pgettext("variant", "Mos Eisley"),
        "Alliance": pgettext("variant", "Alliance"),
        "Corellian": pgettext("variant", "Corellian"),
        "Cloud City": pgettext("variant", "Cloud City"),
        "New Republic": pgettext("variant", "New Republic"),
        "Imperial": pgettext("variant", "Imperial"),
        "Corporate Sector": pgettext("variant", "Corporate Sector"),
        "Imperial Classic": pgettext("variant", "Imperial Classic"),
        "Alliance Classic": pgettext("variant", "Alliance Classic"),
        "Crseih Station": pgettext("variant", "Crseih Station"),
    }.get(variant.name, variant.name)


def special_name(variant: FourCard) -> str:
    return {
        "Jedi Hand": pgettext("special hand", "Jedi Hand"),
        "Criminal Hand": pgettext("special hand", "Criminal Hand"),
        "Force Hand": pgettext("special hand", "Force Hand"),
        "Smuggler Hand": pgettext("special hand", "Smuggler Hand"),
        "Partnership Hand": pgettext("special hand", "Partnership Hand"),
        "Republic Hand": pgettext("special hand", "Republic Hand"),
        "Sith Hand": pgettext("special hand", "Sith Hand"),
        "Mercenary Hand": pgettext("special hand", "Mercenary Hand"),
        "Temporal Hand": pgettext("special hand", "Temporal Hand"),
    }.get(variant.special_name, variant.special_name)


def special_recipe(variant: FourCard) -> str:
    return " + ".join(_ingredient(*entry) for entry in Counter(variant.special).items())


def exchange_rule(variant: FourCard) -> str:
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
