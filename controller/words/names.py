"""Proper names: suits, ranks, characters, and the built-in variants with their special hands.

A host's own variant is named as the host wrote it.
"""

from controller.game.cards import Card
from controller.game.rules import Variant
from controller.words.language import pgettext


def suit_name(suit: str) -> str:
    return {
        "staves": pgettext("suit", "Staves"),
        "sabers": pgettext("suit", "Sabers"),
        "flasks": pgettext("suit", "Flasks"),
        "coins": pgettext("suit", "Coins"),
    }[suit]


def suit_of(suit: str) -> str:
    """The suit as it follows "of", which in Russian is the genitive."""
    return {
        "staves": pgettext("suit after 'of'", "Staves"),
        "sabers": pgettext("suit after 'of'", "Sabers"),
        "flasks": pgettext("suit after 'of'", "Flasks"),
        "coins": pgettext("suit after 'of'", "Coins"),
    }[suit]


def rank_name(rank: str) -> str:
    return {
        "commander": pgettext("rank", "Commander"),
        "mistress": pgettext("rank", "Mistress"),
        "master": pgettext("rank", "Master"),
        "ace": pgettext("rank", "Ace"),
    }[rank]


def character_name(card: Card) -> str:
    return {
        "idiot": pgettext("card", "Idiot"),
        "rancor": pgettext("card", "Rancor"),
        "jedi-knight": pgettext("card", "Jedi Knight"),
        "jedi-master": pgettext("card", "Jedi Master"),
        "dark-jedi": pgettext("card", "Dark Jedi"),
        "sith-lord": pgettext("card", "Sith Lord"),
        "smuggler": pgettext("card", "Smuggler"),
        "bounty-hunter": pgettext("card", "Bounty Hunter"),
    }[card]


def variant_name(variant: Variant) -> str:
    return {
        "old-republic": pgettext("variant", "Old Republic"),
        "mos-eisley": pgettext("variant", "Mos Eisley"),
        "alliance": pgettext("variant", "Alliance"),
        "corellian": pgettext("variant", "Corellian"),
        "cloud-city": pgettext("variant", "Cloud City"),
        "new-republic": pgettext("variant", "New Republic"),
        "imperial": pgettext("variant", "Imperial"),
        "corporate-sector": pgettext("variant", "Corporate Sector"),
        "imperial-classic": pgettext("variant", "Imperial Classic"),
        "alliance-classic": pgettext("variant", "Alliance Classic"),
        "crseih-station": pgettext("variant", "Crseih Station"),
    }.get(variant.id, variant.name)


def special_name(variant: Variant) -> str:
    return {
        "old-republic": pgettext("special hand", "Jedi Hand"),
        "mos-eisley": pgettext("special hand", "Criminal Hand"),
        "alliance": pgettext("special hand", "Force Hand"),
        "corellian": pgettext("special hand", "Smuggler Hand"),
        "cloud-city": pgettext("special hand", "Partnership Hand"),
        "new-republic": pgettext("special hand", "Republic Hand"),
        "imperial": pgettext("special hand", "Sith Hand"),
        "corporate-sector": pgettext("special hand", "Mercenary Hand"),
        "imperial-classic": pgettext("special hand", "Sith Hand"),
        "alliance-classic": pgettext("special hand", "Force Hand"),
        "crseih-station": pgettext("special hand", "Temporal Hand"),
    }.get(variant.id, variant.special_name)
