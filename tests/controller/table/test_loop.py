import threading

import pytest

from controller.engine.commands import Next, Rename, VoidHand
from controller.engine.refusal import Refused
from controller.orders import Order
from controller.table import loop as loop_module
from controller.table.loop import Loop
from controller.views.feed import Follower
from tests.support.waiting import until


@pytest.fixture
def running(evening, monkeypatch):
    monkeypatch.setattr(loop_module, "ROUNDS_EVERY", 0.001)
    table, rounds = evening(display="none"), []
    loop = Loop(table.table, lambda: rounds.append(threading.current_thread().name))
    loop.start()
    yield table, loop, rounds
    loop.close()


def test_a_stuck_loop_makes_no_rounds_and_a_late_order_never_acts(running, monkeypatch):
    table, loop, rounds = running
    stuck, freed = threading.Event(), threading.Event()
    commit = table.journal.commit
    until(lambda: rounds)
    monkeypatch.setattr(
        table.journal, "commit", lambda *saved: (stuck.set(), freed.wait(), commit(*saved))
    )
    dealer = threading.Thread(target=loop.submit, args=[Order(Next())])
    dealer.start()
    stuck.wait()
    made = len(rounds)
    with monkeypatch.context() as patch, pytest.raises(Refused, match="table_busy"):
        patch.setattr(loop_module, "PATIENCE", 0.05)
        loop.submit(Order(Rename(1, "Late")))
    assert len(rounds) == made
    freed.set()
    dealer.join()
    loop.catch_up()
    assert (loop.feed.latest.public.hand, loop.feed.latest.public.seats[0].name) == (1, "Han")
    assert set(rounds) == {"table"}


def test_a_bug_changes_nothing_and_logs_no_card(running, monkeypatch, caplog):
    table, loop, _ = running

    def broken(saved, events):
        raise KeyError(saved.game.players[0].cards)

    with monkeypatch.context() as patch, pytest.raises(Refused, match="table_error"):
        patch.setattr(table.journal, "commit", broken)
        loop.submit(Order(Next()))
    assert loop.feed.latest.public.phase == "lobby"
    assert "KeyError in the table loop" in caplog.text
    assert "('" not in caplog.text
    loop.submit(Order(Next()))
    assert loop.feed.latest.public.hand == 1


def test_a_closed_loop_refuses_orders_and_keeps_nobody_waiting(running):
    _, loop, _ = running
    loop.close()
    loop.catch_up()
    with pytest.raises(Refused, match="table_busy"):
        loop.submit(Order(Next()))


def test_a_follower_outlives_a_bug_and_logs_no_card(running, caplog):
    _, loop, _ = running

    def act(views):
        if views.public.phase == "exchange":
            raise KeyError(views.seats[0].cards)

    follower = Follower("faces", loop.feed, act)
    follower.start()
    loop.submit(Order(Next()))
    until(follower.stuck)
    assert "KeyError in the faces thread" in caplog.text
    assert "('" not in caplog.text
    loop.submit(Order(VoidHand()))
    until(lambda: not follower.stuck())
    loop.close()
    follower.join()
