from itertools import permutations

from controller.engine.cards import FairRandom


def test_every_order_of_the_cards_comes_from_exactly_one_random_number(monkeypatch):
    asked, orders = [], []
    for number in range(120):
        monkeypatch.setattr(FairRandom, "randrange", lambda _, n, k=number: asked.append(n) or k)
        FairRandom().shuffle(cards := list("abcde"))
        orders.append(tuple(cards))
    assert (asked, sorted(orders)) == ([120] * 120, list(permutations("abcde")))
