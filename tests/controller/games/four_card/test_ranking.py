from collections import Counter, defaultdict
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from controller.decks.four_card.cards import DECK
from controller.decks.suits import SUIT_VALUES
from controller.engine.house import HouseRules, house_rules
from controller.games.four_card.hands import cards_fitting, strength
from tests.support.felt import VARIANTS

# pure_sabacc, sabacc, special, bust, points
COUNTS = {
    "old-republic": (37488, 11288, 2768, 32880, 1196327),
    "mos-eisley": (40636, 9772, 2760, 27872, 1199711),
    "alliance": (42180, 11046, 270, 36440, 1190815),
    "corellian": (38380, 11282, 700, 34700, 1195689),
    "cloud-city": (43492, 9150, 133, 26106, 1201870),
    "new-republic": (40128, 10746, 524, 32728, 1196625),
    "imperial": (42180, 11046, 2112, 36694, 1188719),
    "imperial-classic": (42180, 11046, 2112, 36694, 1188719),
    "corporate-sector": (44336, 9020, 703, 25820, 1200872),
}


def worth(hand, variant="old-republic", **rules):
    return VARIANTS[variant].appraise(hand.split(), house_rules(rules))


@pytest.mark.parametrize("variant_id", COUNTS)
def test_every_possible_hand_falls_in_the_known_numbers(variant_id):
    variant, rules = VARIANTS[variant_id], HouseRules()
    # Suit cards of one value that fit the same parts of the special hand are interchangeable.
    alike = defaultdict(list)
    for card in DECK:
        fits = tuple(card in cards_fitting(pattern) for pattern in variant.special)
        alike[SUIT_VALUES.get(card, card), fits].append(card)
    copies = {cards[0]: len(cards) for cards in alike.values()}
    counts = Counter()
    for hand in combinations_with_replacement(copies, 4):
        ways = prod([comb(copies[card], hand.count(card)) for card in set(hand)])
        counts[variant.appraise(hand, rules).category] += ways
    columns = ("pure_sabacc", "sabacc", "special", "bust", "points")
    assert counts == dict(zip(columns, COUNTS[variant_id], strict=True), idiots_array=2224)
    assert counts.total() == 1_282_975


@pytest.mark.parametrize(
    ("variant", "hand", "expected"),
    [
        ("old-republic", "coins-11 coins-ace dark-jedi coins-master", ("points", 26, 3)),
        ("old-republic", "coins-11 sabers-11 coins-11 coins-ace", ("bust", 48, -2)),
        ("old-republic", "coins-11 sabers-11 flasks-9 coins-ace", ("sabacc", 46, 23)),
        ("old-republic", "idiot coins-2 sabers-3 coins-ace", ("idiots_array", 20, 23)),
        ("old-republic", "idiot coins-2 jedi-knight coins-ace", ("points", 20, 20)),
        ("old-republic", "jedi-knight jedi-master sabers-11 coins-1", ("special", 18, 23)),
        ("old-republic", "jedi-knight jedi-master sabers-11 coins-6", ("pure_sabacc", 23, 23)),
        ("old-republic", "jedi-knight jedi-master sabers-ace coins-1", ("points", 22, 22)),
        ("old-republic", "dark-jedi dark-jedi coins-1 coins-4", ("points", -23, -23)),
        ("old-republic", "dark-jedi idiot coins-10 coins-4", ("points", 0, 0)),
        ("imperial", "smuggler staves-1 staves-4 coins-11", ("points", 19, 19)),
        ("imperial-classic", "smuggler staves-1 staves-4 coins-11", ("pure_sabacc", 23, 23)),
        ("alliance", "jedi-knight jedi-knight coins-ace coins-10", ("special", 55, 23)),
        ("alliance", "jedi-knight idiot coins-ace coins-10", ("points", 40, 17)),
        ("alliance-classic", "jedi-knight jedi-knight coins-ace idiot", ("special", 21, 23)),
        ("crseih-station", "flasks-1 flasks-2 flasks-4 flasks-ace", ("special", 22, 23)),
        ("crseih-station", "flasks-1 flasks-2 flasks-4 coins-ace", ("points", 22, 22)),
    ],
)
def test_a_hand_is_worth_the_first_row_that_fits(variant, hand, expected):
    found = worth(hand, variant)
    assert (found.category, found.total, found.score) == expected


def test_by_value_lets_a_character_stand_in_the_array():
    hand = "idiot coins-2 jedi-knight coins-ace"
    assert worth(hand, idiots_array="by-value").category == "idiots_array"


def test_hands_beat_each_other_in_order():
    best_first = [
        "coins-11 coins-5 coins-6 coins-1",
        "coins-11 sabers-11 flasks-9 coins-ace",
        "idiot coins-2 sabers-3 coins-ace",
        "jedi-knight jedi-master sabers-11 coins-1",
        "coins-11 coins-3 coins-2 coins-1",  # 17
        "coins-11 coins-ace dark-jedi coins-master",  # 26
        "dark-jedi dark-jedi coins-1 coins-4",
        "coins-11 sabers-11 flasks-10 coins-ace",
    ]
    strengths = [strength(worth(hand)) for hand in best_first]
    assert strengths == sorted(set(strengths), reverse=True)


def test_equal_points_tie_whatever_the_totals():
    seventeen, forty = "coins-11 coins-3 coins-2 coins-1", "coins-11 coins-10 coins-4 coins-ace"
    assert strength(worth(seventeen)) == strength(worth(forty))
