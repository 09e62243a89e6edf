"""When table.toml's [[seat]] sections change, each player keeps what is theirs."""

import pytest

from controller.engine.commands import Correct, MoveSeat, Rename, SeatPlayer

HAN, LANDO, LEIA = ("Han", 10, 201, "han"), ("Lando", 20, 202, "lando"), ("Leia", 30, 203, "leia")


def newcomer(name):
    return name, 0, 200, None


def people(table):
    """Each seat's name, score, credits and phone."""
    phones = {view.seat: phone for phone, view in table.views.phones.items()}
    seated = (seat for seat in table.wall.seats if seat.seated)
    return [(seat.name, seat.score, seat.credits, phones.get(seat.seat)) for seat in seated]


@pytest.fixture(params=["eink", "none"])
def table(evening, request):
    """Three players, with hardware or without, who differ in score and credits."""
    table = evening(pad="none", display=request.param)
    for seat, (_, score, credits, phone) in enumerate((HAN, LANDO, LEIA), 1):
        table.order(Correct(seat, score, "a side bet", credits - 200))
        table.approve(phone, seat)
    return table


@pytest.mark.parametrize(
    ("order", "after"),
    [
        ((2, 1, 3), [LANDO, HAN, LEIA]),
        ((3, 1, 2), [LEIA, HAN, LANDO]),
        ((2, 3), [LANDO, LEIA]),
        ((3, 1), [LEIA, HAN]),
        ((1, 2, 3, 4), [HAN, LANDO, LEIA, newcomer("Chewie")]),
        ((4, 1, 2, 3), [newcomer("Chewie"), HAN, LANDO, LEIA]),
        ((3, 4, 1), [LEIA, newcomer("Chewie"), HAN]),
    ],
)
def test_players_go_where_their_sections_go(table, order, after):
    table.restart(order=order)
    assert people(table) == after
    table.restart()
    assert people(table) == after


@pytest.mark.parametrize(
    ("names", "after"),
    [
        (("Lando", "Han", "Leia"), [LANDO, HAN, LEIA]),
        (("Hank", "Lando", "Leia"), [newcomer("Hank"), LANDO, LEIA]),
        (("Leia", "Lando", "Maz"), [LEIA, LANDO, newcomer("Maz")]),
        (("HAN", "Lando", "Leia"), [("HAN", *HAN[1:]), LANDO, LEIA]),
    ],
)
def test_players_go_where_their_names_go_and_a_new_name_is_a_new_person(table, names, after):
    table.restart(names=names)
    assert people(table) == after


def test_a_name_given_on_the_console_moves_with_its_section(table):
    table.order(Rename(1, "Solo"))
    table.restart(order=(2, 3, 1))
    assert people(table) == [LANDO, LEIA, ("Solo", *HAN[1:])]


def test_the_file_may_catch_up_with_the_console(table):
    table.order(Rename(3, "Organa"))
    table.order(MoveSeat(1, 2))
    table.restart(names=("Lando", "Han", "Organa"))
    assert people(table) == [LANDO, HAN, ("Organa", *LEIA[1:])]


def test_a_section_that_is_dropped_takes_its_own_player_wherever_they_now_sit(table):
    table.order(MoveSeat(1, 2))
    table.restart(ante=9)
    assert people(table) == [LANDO, HAN, LEIA]
    table.restart(order=(1, 3))
    assert people(table) == [HAN, LEIA]


def test_a_new_section_does_not_unseat_a_guest_whom_the_console_added(table):
    table.order(SeatPlayer(4, "Rey"))
    table.restart(seats=4)
    assert people(table) == [HAN, LANDO, LEIA, newcomer("Chewie"), newcomer("Rey")]
