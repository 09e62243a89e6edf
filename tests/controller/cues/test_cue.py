import pytest

from controller.config.cues import CUES
from controller.cues.cue import cues_of
from controller.engine.refusal import Refused
from controller.journal.store import DiskFault
from controller.views.build import public_view
from tests.support import commands as c
from tests.support.evening import Evening
from tests.support.felt import Felt


class CuedFelt(Felt):
    def do(self, *commands):
        self.cues = []
        for command in commands:
            before, events = public_view(self.game), super().do(command)
            self.cues += cues_of(before, public_view(self.game), events)

    def names(self):
        return [(cue.name, cue.facts["seats"]) for cue in self.cues]


class CuedEvening(Evening):
    """It looks after every input, as the loop does."""

    def restart(self, **settings):
        self.cues, self.events, self.seen = [], [], None
        super().restart(**settings)
        self.seen, self.table.parts.committed.on_commit = self.wall, self.events.extend

    def _devices_answer(self):
        super()._devices_answer()
        if self.seen:
            self.cues += cues_of(self.seen, wall := self.wall, self.events)
            self.seen, self.events[:] = wall, []

    def heard(self):
        names, self.cues = [cue.name for cue in self.cues], []
        return names


@pytest.fixture
def sit_down(tmp_path):
    opened = []

    def sit_down(**settings):
        opened.append(CuedEvening(tmp_path, **{"betting": "closed"} | settings))
        return opened[-1]

    yield sit_down
    opened[0].close()


def test_a_showdown_gives_each_cue_once_with_every_seat_that_earned_it():
    felt = CuedFelt(4)
    felt.hand(23, 50, 46, 51)
    assert felt.names() == [("showdown", [1]), ("bust", [2, 4]), ("sabacc", [1, 3])]
    assert felt.cues[-1].facts["categories"] == ["pure_sabacc", "sabacc"]
    assert felt.cues[-1].facts["names"] == ["Han", "Leia"]


def test_folded_hands_betray_nothing():
    felt = CuedFelt(4)
    felt.do(c.Next())
    felt.give(20, 23, 50, 21)
    felt.do(c.Raise(1, 5), c.Fold(2), c.Fold(3))
    assert not felt.cues
    felt.show_down()
    assert felt.names() == [("showdown", [4])]


@pytest.mark.parametrize(("total", "name"), [(23, "sabacc"), (50, "bust")])
def test_the_last_hand_left_gives_a_cue_only_if_its_holder_shows_it(total, name):
    felt = CuedFelt(2)
    felt.do(c.Next())
    felt.give(total, total)
    felt.do(c.Raise(1, 5), c.Fold(2))
    assert felt.game.result.how == "all_folded" and not felt.cues
    felt.do(c.Show(1))
    assert felt.names() == [(name, [1])]


def test_a_void_hand_and_a_match_with_no_winner_give_none():
    felt = CuedFelt(2)
    felt.do(c.Next())
    felt.give(23, 50)
    felt.do(c.VoidHand(), c.EndMatch())
    assert not felt.cues


@pytest.mark.parametrize(
    ("variant", "hands", "expected"),
    [
        ("traditional", ("coins-11 coins-commander", "coins-ace staves-ace"), "bust sabacc"),
        ("traditional", ("idiot coins-2 coins-3", "coins-4 coins-5"), "sabacc"),
        ("traditional", ("coins-1 coins-2", "coins-4 coins-5"), ""),
        ("corellian-spike", ("circles+1 circles+2 squares-3", "circles+9 squares+9"), "sabacc"),
        ("corellian-spike", ("sylop circles+2 squares-2", "circles+9 squares+9"), "sabacc"),
        ("corellian-spike", ("circles+1 squares-3", "circles+10 squares+10"), ""),
        ("kessel", ("sand-2 blood-2", "sand-1 blood-6"), "sabacc"),
        ("kessel", ("sand-2 blood-3", "sand-1 blood-6"), ""),
        ("kessel", ("sand-impostor blood-sylop", "sand-1 blood-6"), "sabacc"),  # dice, no pulse
    ],
)
def test_each_game_has_its_own_sabaccs_and_busts(variant, hands, expected):
    felt = CuedFelt(2, variant=variant, betting="closed")
    felt.do(c.Next())
    assert [cue.name for cue in felt.cues] == ["deal"]
    while felt.game.phase != "ready":
        felt.do(c.Stand(felt.game.turn) if felt.game.turn else c.Pulse())
    for seat, hand in enumerate(hands, 1):
        felt.set(seat, cards=tuple(hand.split()))
    felt.do(c.Next())
    assert [cue.name for cue in felt.cues] == ["showdown", *expected.split()]


def test_each_roll_of_spikes_dice_is_one_pulse_whether_or_not_cards_shift():
    felt, seen = CuedFelt(2, variant="corellian-spike", betting="closed"), set()
    while len(seen) < 2:
        if felt.game.phase == "dice":
            felt.do(c.Pulse())
            [cue] = felt.cues
            one, other = cue.facts["dice"]
            assert (cue.name, cue.facts["shifted"]) == ("pulse", one == other)
            seen.add(one == other)
        else:
            felt.do(c.Stand(felt.game.turn) if felt.game.turn else c.Next())


@pytest.mark.parametrize("variant", ["old-republic", "traditional", "corellian-spike", "kessel"])
def test_a_whole_match_has_a_deal_and_a_showdown_a_hand_and_one_winner(sit_down, variant):
    evening = sit_down(variant=variant, hands=2, pad="none")
    while (wall := evening.wall).phase != "match_over":
        evening.stand_pat()
        evening.press("pulse" if evening.wall.phase == "dice" else "next")
    names = evening.heard()
    main = [name for name in names if name not in ("pulse", "sabacc", "bust")]
    assert main == ["deal", "showdown"] * (len(main) // 2) + ["match_won"]
    assert main.count("deal") >= wall.hand and set(names) <= set(CUES)


def test_a_lock_is_cued_when_a_held_card_goes_down_and_not_again(sit_down):
    evening = sit_down(variant="traditional")
    evening.place(1, 1)
    evening.press("next")
    assert evening.heard() == ["deal"]
    evening.place(2, 4)  # an empty place
    evening.place(2, 2)
    assert [(cue.facts["seats"], cue.facts["places"]) for cue in evening.cues] == [([2], [2])]
    evening.press("pulse")
    evening.lift(2, 2)
    assert evening.heard() == ["lock", "pulse"]


def test_a_countdown_is_cued_once_and_a_cancelled_one_has_no_pulse(sit_down):
    evening = sit_down(pulse_countdown=3)
    evening.press("next", "pulse")
    evening.wait(2)
    evening.press("back")
    evening.wait(5)
    assert evening.heard() == ["deal", "countdown"]
    evening.press("pulse")
    evening.wait(5)
    assert evening.heard() == ["countdown", "pulse"]


def test_neither_an_undo_nor_a_restart_repeats_a_cue(sit_down):
    evening = sit_down(hands=1)
    evening.press("next")
    evening.place(1, 1)
    evening.stand_pat()
    evening.press("next", "next")
    assert evening.heard()[-1] == "match_won"
    evening.press("next", "back", "back")  # into a new match, and out of the old one's ending
    assert (evening.wall.phase, evening.heard()) == ("showdown", [])
    evening.restart()
    evening.press("next")
    assert (evening.wall.phase, evening.heard()) == ("match_over", [])


def test_a_change_that_the_disk_refuses_gives_no_cue(sit_down, monkeypatch):
    evening = sit_down()

    def full(saved, events):
        raise DiskFault(Refused("disk_full").message)

    with monkeypatch.context() as patch:
        patch.setattr(evening.journal, "commit", full)
        evening.press("next")
    evening.wait(2)
    assert (evening.wall.phase, evening.heard()) == ("lobby", [])
