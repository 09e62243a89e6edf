"""A restore gives no device back what it has lost since the backup."""

from contextlib import closing
from itertools import count

import pytest

from controller.engine.commands import EndMatch, Remove, VoidHand
from controller.orders import BindTag, SwapCard, Unpair
from controller.table.live_cards import JOINING
from hardware.drivers.card_link import Enrolment
from tests.support import evening as evenings
from tests.support.backups import sabacc
from tests.support.evening import Evening, card_id, config_text
from web_display.dealer.pin import Consoles, reset_pin

SPARE, LOST = "5A5A", card_id(2, 1)
NUMBERS = count()


def back_up(folder):
    file = folder.with_name(f"{next(NUMBERS)}.zip")
    assert sabacc("backup", file, folder).exit_code == 0
    return file


def restore(file, evening, **settings):
    evening.close()
    result = sabacc("restore", file, evening.folder)
    assert result.exit_code == 0, result.output
    evening.restart(**settings)
    return result.output


def paired(evening):
    return {phone for phone, view in evening.views.phones.items() if view.hand}


@pytest.fixture
def table(tmp_path):
    with closing(Evening(tmp_path / "data")) as evening:
        evening.pair("han", 1)
        evening.pair("lando", 2)
        evening.press("next")
        yield evening


@pytest.fixture
def live(tmp_path):
    with closing(Evening(tmp_path / "data", display="cards", pad="none")) as evening:
        evening.press("next")
        yield evening


@pytest.mark.parametrize(
    "lose",
    [
        lambda table: table.order(Unpair(2)),
        lambda table: table.order(Remove(2)),
        lambda table: table.pair("another", 2),
        lambda table: table.pair("lando", 3),
    ],
    ids=["revoked", "removed", "replaced", "moved"],
)
def test_a_phone_that_has_lost_its_seat_stays_out(table, lose):
    file, hand = back_up(table.folder), table.cards(2)
    lose(table)
    for _ in range(2):
        assert "Seat 2's phone has lost that seat" in restore(file, table)
        assert (paired(table), table.cards(2)) == ({"han"}, hand)


def test_it_stays_out_after_a_detour_through_an_older_backup(table):
    older = back_up(table.folder)
    table.pair("leia", 3)
    newer = back_up(table.folder)
    table.order(Unpair(3))
    restore(older, table)
    restore(newer, table)
    assert paired(table) == {"han", "lando"}


def test_a_phone_that_the_directory_never_knew_is_not_taken_for_revoked(table, tmp_path):
    older = back_up(table.folder)
    table.pair("leia", 3)
    newer = back_up(table.folder)
    restore(older, table)
    table.press("pulse")
    restore(newer, table)
    assert paired(table) == {"han", "lando", "leia"}
    with closing(Evening(tmp_path / "another")) as another:
        another.press("next")
        restore(newer, another)
        assert paired(another) == {"han", "lando", "leia"}


def test_a_damaged_journal_still_tells_of_its_revocations(table):
    file = back_up(table.folder)
    table.order(Unpair(2))
    table.close()
    with (table.folder / "journal.db").open("r+b") as journal:
        journal.write(bytes(100))
    restore(file, table)
    assert paired(table) == {"han"}


def test_consoles_stay_signed_out(table):
    reset_pin(table.folder)
    consoles = Consoles(table.folder)
    for browser in ("kept", "lost"):
        consoles.admit(browser)
    file = back_up(table.folder)
    consoles.dismiss("lost")
    restore(file, table)
    assert "kept" in Consoles(table.folder) and "lost" not in Consoles(table.folder)
    reset_pin(table.folder)
    restore(file, table)
    assert "kept" not in Consoles(table.folder)


@pytest.mark.parametrize("recorded", [True, False], ids=["today", "by an earlier release"])
def test_a_revoked_secret_stays_revoked(tmp_path, recorded):
    def as_that_release_left_it():
        if not recorded:
            (cards.folder / "revoked").unlink()

    cards = Enrolment(folder := tmp_path / "data")
    cards.certificate()
    for card in ("A1", "A2", "A3"):
        cards.enrol(card)
    as_that_release_left_it()
    file, before = back_up(folder), cards.digests()
    cards.revoke("A1")
    cards.enrol("A2")
    as_that_release_left_it()
    for _ in range(2):
        assert "Live card A1 was revoked" in sabacc("restore", file, folder).output
        assert cards.digests() == {"A3": before["A3"]}


def test_a_card_that_the_directory_never_knew_is_not_taken_for_revoked(tmp_path):
    cards = Enrolment(folder := tmp_path / "data")
    cards.certificate()
    cards.enrol("A1")
    older = back_up(folder)
    cards.enrol("A2")
    sabacc("restore", back_up(folder), other := tmp_path / "other")
    sabacc("restore", older, folder)
    sabacc("restore", back_up(other), folder)
    assert list(cards.cards()) == ["A1", "A2"]


def swap(evening, seat, place, lost, spare):
    evening.lose(lost)
    evening.find(spare)
    evening.order(SwapCard(seat, place, spare))


def test_a_spare_keeps_the_place_of_the_card_that_it_replaced(live):
    file, hand = back_up(live.folder), live.cards(2)
    swap(live, 2, 1, LOST, SPARE)
    placed = live.views.cards
    live.lost.clear()
    assert f"Live card {LOST} has left its place" in restore(file, live)
    assert live.views.cards == placed and LOST not in placed and live.cards(2) == hand


@pytest.mark.parametrize("hands_later", [0, 1])
def test_a_spare_of_the_dealers_choosing_sees_nothing_of_the_restored_hand(live, hands_later):
    file, hand = back_up(live.folder), live.cards(2)
    live.order(VoidHand())
    live.find(SPARE)
    live.order(SwapCard(2, 1, SPARE))
    live.press(*["next"] * hands_later)
    restore(file, live)
    assert (live.views.cards[SPARE].seat, live.cards(2)) == (2, (None, *hand[1:]))
    live.order(VoidHand())
    live.press("next")
    assert all(live.cards(2))


def test_a_backup_from_before_the_first_evening_keeps_the_swap_too(live, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/table.toml").write_text(config_text(**live.settings))
    swap(live, 2, 1, LOST, SPARE)
    restore(back_up(tmp_path / "new"), live)
    assert live.views.cards.keys() & {LOST, SPARE} == {SPARE}


def test_a_spare_that_has_moved_on_no_longer_shows_its_first_seat(live):
    swap(live, 2, 1, LOST, SPARE)
    file = back_up(live.folder)
    swap(live, 2, 1, SPARE, LOST)
    swap(live, 1, 1, card_id(1, 1), SPARE)
    restore(file, live)
    assert (live.views.cards[SPARE].seat, live.views.cards[LOST].seat) == (1, 2)


def test_an_older_table_does_not_undo_the_backups_swap(live):
    older = back_up(live.folder)
    swap(live, 2, 1, LOST, SPARE)
    newer = back_up(live.folder)
    live.close()
    live.folder = live.folder.with_name("second")
    restore(older, live)
    live.press("pulse")
    restore(newer, live)
    assert live.views.cards.keys() & {LOST, SPARE} == {SPARE}


@pytest.mark.parametrize("edit", [{LOST: SPARE}, {LOST: card_id(1, 1), card_id(1, 1): LOST}])
def test_a_card_that_setup_took_from_its_player_shows_nothing(live, monkeypatch, edit):
    file = back_up(live.folder)
    live.order(EndMatch())
    with monkeypatch.context() as setup:
        setup.setattr(evenings, "card_id", lambda *at: edit.get(card_id(*at), card_id(*at)))
        live.restart()
    restore(file, live)
    assert not live.views.cards.keys() & edit.keys()
    live.wait(JOINING)
    swap(live, 2, 1, LOST, SPARE)
    assert live.views.cards[SPARE].seat == 2


def test_cards_stay_with_a_player_whose_seat_only_moved_in_the_file(live):
    file, placed = back_up(live.folder), live.views.cards
    live.order(EndMatch())
    live.restart(order=(2, 1, 3))
    restore(file, live, order=None)
    assert live.views.cards == placed


def test_a_lost_chip_card_stays_replaced(table):
    file, tag = back_up(table.folder), "04FFFFFFFFFFFF"
    table.place(2, 1, tag)
    table.order(BindTag(2, 1, tag))
    table.lift(2, 1)
    restore(file, table)
    table.place(2, 1)
    assert table.locked(2) == []
    table.place(2, 1, tag)
    assert table.locked(2) == [1]


def test_a_party_s_board_that_was_swapped_out_does_not_get_its_seat_back(tmp_path):
    with closing(Evening(tmp_path / "data", party=True, display="none", pad="none")) as party:
        party.find(LOST)
        party.press("next")
        file = back_up(party.folder)
        swap(party, 4, 1, LOST, SPARE)
        restore(file, party)
        party.find(LOST)
        assert party.views.cards[LOST].seat != 4
