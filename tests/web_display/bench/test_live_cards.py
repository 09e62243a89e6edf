"""The workbench with live cards: real firmware, over TLS, from the page and from the API."""

import pytest

from controller.devices.faces import lost_hand_picture
from controller.faces import PLACE_WINDOWS
from controller.orders import BindTag, SwapCard
from controller.table.inputs import CardShown
from tests.support.table import demo_table, fetch
from tests.support.waiting import until
from tests.web_display.bench.test_end_to_end import drawn_pixels, follow_the_coach
from web_display.bench.coach import coach


def gestures(table):
    return lambda gesture, **body: fetch(f"{table.url}/api/bench/{gesture}", body)


def test_a_newcomer_lays_two_cards_down_pulses_and_exchanges(page):
    with demo_table(display="cards", betting="closed") as table:
        page.emulate_media(reduced_motion="reduce")
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(f"{table.url}/bench")
        follow_the_coach(page, "Press Next")
        for place in (1, 2):
            page.click(f"#card-1-{place}.beacon")
            page.wait_for_selector(f"#live-1-{place}.lying.locked")
        before = table.faces(1)
        follow_the_coach(page, "Now press Pulse")
        until(lambda: table.wall.pulses == 1)
        after = table.faces(1)
        assert after[:2] == before[:2]
        assert after[2:] != before[2:]
        until(lambda: drawn_pixels(page, 1) == list(table.virtual.seat(1).pixels()))

        for place in (3, 4):
            table.bench.place(1, place)
        follow_the_coach(page, "Pick one up")
        page.wait_for_selector("#live-1-1:not(.lying) #card-1-1-menu.beacon")
        for place in (3, 4):
            table.bench.lift(1, place)
        table.bench.place(1, 1)
        page.wait_for_selector("#card-1-3-menu.beacon")

        follow_the_coach(page, "Menu marks")
        page.wait_for_selector("#live-1-3.marked")
        for saying in ("see your moves", "Push the rocker", "Menu makes"):
            follow_the_coach(page, saying)
        until(lambda: table.views.seats[0].cards[2] != after[2])

        page.click("#card-1-4-turn")
        page.wait_for_selector("#card-1-4", state="hidden")
        page.click("#card-1-4-back")
        page.click("#card-1-4-battery")
        follow_the_coach(page, "A flat card")
        page.wait_for_selector("#card-1-4-battery:not(.out)")
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_seat_boards_buttons_do_at_live_cards_what_they_do_on_the_board():
    with demo_table(pad="none", display="cards", places=5) as table:
        do = gestures(table)
        do("press", button="next")
        do("press", seat=1, button="2")
        assert table.state()["seats"][0]["dialled"] == 5
        do("press", seat=1, button="ok")
        do("press", seat=2, button="fold")
        assert not table.wall.seat(2).folded
        do("press", seat=2, card=3, button="exit")
        assert table.locked(2) == [3]
        table.work(2, 1, "up", "push", "menu")
        assert table.wall.pot == 20
        table.press(1, "ok", seat=1)
        table.press("ok", seat=2)
        table.press(2, "ok", seat=1)
        do("press", seat=2, button="fold", hold_ms=1000)
        assert table.wall.winners == (1,)
        assert table.faces(2) == (None,) * 5
        assert table.faces(1) == (*table.views.seats[0].held, None)


def test_a_lost_card_hides_its_face_and_a_flat_one_is_swapped_for_the_spare(tmp_path):
    with demo_table(pad="board", display="cards", data_dir=tmp_path) as table:
        do = gestures(table)
        do("press", button="next")
        hand = table.faces(1)
        do("unplug", seat=1, device="card", card=2)
        assert [(f["seat"], f["device"]) for f in table.state()["faults"]] == [(1, "card")]
        assert table.faces(1) == (hand[0], None, *hand[2:])
        do("plug", seat=1, device="card", card=2)
        do("reboot")
        assert table.faces(1) == hand

        do("unplug", seat=1, device="battery", card=4)
        table.order(SwapCard(1, 4, table.virtual.spare_card.id))
        do("place", seat=1, card=4)
        assert (table.faces(1), table.locked(1), table.wall.faults) == (hand, [4], ())
        assert not table.bench.spare().charged
    with demo_table(pad="board", display="cards", data_dir=tmp_path, seed=2) as table:
        assert (table.faces(1), table.locked(1), table.wall.faults) == (hand, [4], ())
        assert table.bench.seats()[0].lying == (False, False, False, True)
        assert table.bench.spare().face is None


def test_a_spare_takes_a_swapped_cards_place_on_the_pad_until_its_own_player_lifts_it():
    with demo_table(pad="board", display="cards") as table:
        bench, hand = table.bench, table.virtual.seat(1)
        table.press("next")
        bench.place(1, 2)
        bench.unplug(1, "battery", 2)
        advice = coach(table.views, bench.seats(), settled=True, rebooting=False)
        assert advice.target == "card-1-2-vacancy"
        table.order(SwapCard(1, 2, table.virtual.spare_card.id))
        assert (bench.seats()[0].lying, any(hand.lying())) == ((False, True, False, False), False)
        bench.place(2, 1)
        table.press("pulse")
        assert (table.locked(1), table.locked(2), table.wall.faults) == ([2], [1], ())
        bench.lift(1, 2)
        until(lambda: table.locked(1) == [])


@pytest.mark.parametrize("pad", ["slots", "tap"])
def test_the_spare_tag_can_be_bound_to_a_card_and_then_locks_it(pad):
    with demo_table(pad=pad, display="none") as table:
        do = gestures(table)
        do("press", button="next")
        do("place", seat=2, card="spare")
        ((_, uid),) = table.views.dealer.spare_tags
        table.order(BindTag(2, 3, uid))
        do("lift", seat=2, card="spare")
        do("place", seat=2, card="spare")
        assert table.locked(2) == [3]


def test_a_lock_or_an_exchange_is_confirmed_only_by_the_cards_that_it_changed():
    with demo_table(pad="none", display="cards", betting="closed") as table:
        table.press("next")
        seat, sent = table.wall.turn, []
        cards = [card.id for card in table.virtual.seat(seat).live_cards]
        table.faces(seat)
        table.daemon.listeners.append(sent.append)
        table.work(seat, 2, "exit", "exit")
        before = table.faces(seat)
        table.work(seat, 3, "menu", "up", "push", "menu")
        assert table.faces(seat)[2] != before[2]
        confirmed = [given.card for given in sent if isinstance(given, CardShown)]
        assert confirmed == [cards[1], cards[1], cards[2]]


def test_a_whole_hand_is_read_from_the_glass_where_a_locked_card_is_never_driven():
    with demo_table(pad="none", display="hand", places=5, betting="open") as table:
        do, board = gestures(table), table.virtual.seat(1).live_cards[0]
        do("press", button="next")
        do("place", seat=1, card=3)
        assert (table.faces(1), table.locked(1)) == (table.views.seats[0].cards, [3])
        before = [board.drives(window) for window in PLACE_WINDOWS]
        do("press", button="pulse")
        assert table.faces(1) == table.views.seats[0].cards
        after = [board.drives(window) for window in PLACE_WINDOWS]
        assert [b - a for a, b in zip(before, after, strict=True)] == [1, 1, 0, 1, 0]
        do("lift", seat=1, card=3)
        assert table.locked(1) == []

        turn = table.wall.turn
        table.work(turn, 1, "push", "push", "menu")
        do("press", seat=3 - turn, button="ok")
        assert table.wall.phase != "betting"
        do("unplug", seat=1, device="card", card=1)
        until(lambda: board.pixels() == lost_hand_picture("en"))


def test_the_coach_leads_through_a_whole_hand_on_one_board():
    with demo_table(pad="none", display="hand", places=5, bots=1, betting="open") as table:
        for _ in range(40):
            table.faces(1)
            if table.wall.result:
                break
            target = coach(table.views, table.bench.seats(), True, False).target
            if target.startswith("card-1-1-"):
                table.work(1, 1, target.removeprefix("card-1-1-"))
            else:
                table.press(target)
        assert (table.wall.phase, table.wall.pulses, table.locked(1)) == ("showdown", 1, [1, 2])
