"""Whatever the hidden cards are, everybody but their holder sees the same."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import example, given, settings
from hypothesis import strategies as st

from controller.decks.four_card.cards import CHARACTERS
from controller.journal.saved import Saved
from controller.orders import ApprovePhone, AskToPair
from tests.support.evening import Evening
from tests.support.felt import FOUR_CARD

GESTURES = ["next", "next", "pulse", "back", "ok", "ok", "ok", "ok", "1", "2", "3", "fold"]


def seen_by_all_but(table, seat):
    views = table.views
    others = [hand for hand in views.seats if hand.seat != seat]
    phones = {name: v for name, v in views.phones.items() if v.seat != seat or v.blind}
    return views.public, views.dealer, others, phones


def check_every_hidden_card(table):
    ledger = table.table.parts.committed
    saved = ledger.saved
    for player in saved.game.holders():
        expected = seen_by_all_but(table, player.seat)
        for card in () if player.shown else (*CHARACTERS, "coins-7"):
            changed = replace(player, cards=(card,) * 4)
            players = tuple(changed if p is player else p for p in saved.game.players)
            game = replace(
                saved.game,
                players=players,
                hand=replace(saved.game.hand, stock=saved.game.hand.stock[::-1]),
            )
            ledger.saved = Saved(game, saved.state)
            assert seen_by_all_but(table, player.seat) == expected
        ledger.saved = saved


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from(sorted(FOUR_CARD)), st.lists(st.sampled_from(GESTURES), max_size=20))
@example("old-republic", ["ok"] * 9 + ["next"])
@example("mos-eisley", ["2", "ok", "fold", "fold"])
def test_changing_a_hidden_card_changes_nobody_elses_view(variant, gestures):
    with TemporaryDirectory() as folder:
        table = Evening(Path(folder), variant=variant)
        table.press("next")
        table.pair("lando", 2)
        table.order(AskToPair(1, by_dealer=True), phone="blind")
        table.order(ApprovePhone(table.views.phones["blind"].request))
        for gesture in gestures:
            seat = None if gesture in ("next", "pulse", "back") else table.wall.turn or 1
            table.press(gesture, seat=seat, held=gesture == "fold")
            check_every_hidden_card(table)
        table.close()
