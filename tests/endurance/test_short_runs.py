"""Short versions of the long runs in benchmarks/."""

from benchmarks.card_pulses import pulse_with_dropouts
from benchmarks.kills import kill_and_restart
from benchmarks.party import play_party
from benchmarks.pulses import pulse_on_bad_pads
from benchmarks.soak import play_on


def test_nothing_shown_is_lost_to_a_kill_and_no_pulse_is_rolled_twice(tmp_path):
    tally = kill_and_restart(tmp_path, kills=5)
    assert (tally.lost, tally.rolled_twice, tally.not_redrawn) == (0, 0, 0)


def test_no_resting_card_shifts_on_failing_pads():
    tally = pulse_on_bad_pads(60, unplugs=0.04)
    assert (tally.shifted, tally.shown_locked_shifted) == (0, 0)
    assert min(tally.guarded, tally.free_shifted, tally.unplugs) > 0


def test_no_live_card_shows_a_wrong_face_or_shifts_while_locked(tmp_path):
    tally = pulse_with_dropouts(tmp_path, pulses=5, kill_every=5, drops=0.6)
    assert (tally.wrong, tally.locked_shifted) == (0, 0)
    assert min(tally.locked, tally.free_shifted, tally.drops, tally.kills) > 0


def test_threads_and_descriptors_stay_level(tmp_path):
    first, last = play_on(tmp_path, hands=8, legs=2)
    assert (last.threads, last.descriptors) == (first.threads, first.descriptors)


def test_moves_and_locks_on_eight_phones_reach_every_screen(tmp_path):
    evening = play_party(tmp_path, ["old-republic", "kessel"], taps=8)
    assert {"/dealer/next", "/seat/call", "/seat/lock"} <= {path for path, _ in evening.taps}
    assert evening.pictures >= 8 * 4
