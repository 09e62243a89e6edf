"""The match goes to what was won in play, and a player is not a seat."""

import pytest

from controller.engine import commands as c
from controller.engine.events import Charged, MatchEnded
from controller.engine.play import offers
from controller.views.build import public_view
from tests.support.felt import Felt

HANDS = {  # best first
    "old-republic": ("coins-9 sabers-5 staves-2 flasks-6", "coins-1 sabers-1 staves-1 flasks-1"),
    "traditional": ("coins-ace staves-7", "coins-1 staves-2"),
    "corellian-spike": ("circles+2 squares-1", "circles+9 squares+8"),
    "kessel": ("sand-1 blood-1", "sand-1 blood-3", "sand-1 blood-2"),
}


def play_hand(felt, winner):
    """Everyone checks and stands. The others hold the worse hands, in order."""
    felt.do(c.Next())
    while (game := felt.game).phase != "ready":
        if game.turn:
            offered = offers(game, game.turn)
            felt.do((offered.get("call") or offered.own[0]).move)
        else:
            felt.do(c.Pulse())
    best, *worse = HANDS[game.variant.id]
    for player in game.holders():
        cards = best if player.seat == winner else worse.pop(0) if worse[1:] else worse[0]
        felt.set(player.seat, cards=(*cards.split(), None, None)[:4])
    return felt.do(c.Next())


def end(felt):
    felt.do(c.EndMatch())
    return public_view(felt.game).champions


@pytest.mark.parametrize("variant", ["old-republic", "traditional", "corellian-spike"])
@pytest.mark.parametrize("gift", [c.Rebuy(1, 200), c.Correct(1, 0, "a gift", 200)])
def test_credits_that_were_not_won_win_no_match(variant, gift):
    felt = Felt(2, variant=variant, win_by="credits")
    play_hand(felt, winner=2)
    felt.do(gift)
    assert end(felt) == ["Lando"]


@pytest.mark.parametrize("variant", HANDS)
def test_only_those_who_were_dealt_in_can_win(variant):
    felt = Felt(3, variant=variant, win_by="credits")
    felt.do(c.SitOut(3, True))
    play_hand(felt, winner=1)
    play_hand(felt, winner=2)
    felt.do(c.SeatPlayer(4, "Boba"))
    assert end(felt) == ["Han", "Lando"]
    assert [standing.name for standing in felt.game.standings] == ["Han", "Lando"]


@pytest.mark.parametrize("variant", HANDS)
@pytest.mark.parametrize("win_by", ["score", "credits"])
def test_a_leader_who_leaves_keeps_the_match_from_whoever_takes_the_seat(variant, win_by):
    felt = Felt(3, variant=variant, win_by=win_by)
    play_hand(felt, winner=1)
    felt.do(c.Remove(1), c.SeatPlayer(1, "Boba"))
    ended = felt.do(c.EndMatch())[-1]
    assert isinstance(ended, MatchEnded) and ended.champions == ("Han",)
    view = public_view(felt.game)
    assert (view.champions, view.winners, view.podium[0].name) == (["Han"], (), "Han")


@pytest.mark.parametrize("variant", HANDS)
def test_a_player_who_comes_back_or_moves_has_what_they_had(variant):
    felt = Felt(3, variant=variant)
    play_hand(felt, winner=1)

    def results():
        return {p.name: (p.score, p.credits, p.net) for p in felt.game.seated()}

    before = results()
    felt.do(c.Remove(2), c.SeatPlayer(5, "LANDO"), c.MoveSeat(1, 3))
    assert results() == before
    assert felt.each("name") == ["Leia", "", "Han", "", "Lando"]


def test_a_survivors_hand_does_not_move_to_the_other_players_displays():
    felt = Felt(2)
    felt.do(c.Next())
    assert felt.refuses(c.MoveSeat(1, 2)) == "hand_under_way"
    felt.do(c.Raise(1, 10), c.Fold(2), c.MoveSeat(1, 2))
    assert felt.each("cards") == [(), ()]
    assert felt.refuses(c.Undo()) == "nothing_to_undo"


def test_an_elimination_has_no_rebuy_no_newcomer_and_no_free_rest():
    felt = Felt(5, variant="kessel")
    felt.do(c.SitOut(4, True), c.SitOut(5, True))
    events = play_hand(felt, winner=1)
    assert Charged(4, "Luke", "absent", 2) in events
    assert felt.each("credits") == [6, 4, 5, 4, 4]
    assert felt.refuses(c.Rebuy(2, 6)) == "rebuy_in_elimination"
    felt.do(c.Remove(5), c.SeatPlayer(6, "Boba"))
    play_hand(felt, winner=1)
    felt.do(c.SeatPlayer(5, "Chewie"))
    assert felt.each("credits") == [6, 2, 4, 2, 2, 0]
    felt.do(c.EndMatch(), c.Next())
    assert felt.each("credits") == [6] * 6


def test_a_mistaken_rebuy_is_corrected_after_the_deal():
    felt = Felt(2, win_by="credits")
    felt.do(c.Rebuy(1, 2000), c.Next(), c.Correct(1, 0, "meant 200", -1800))
    assert (felt.game.player(1).credits, felt.game.player(1).net) == (395, -5)
    assert felt.refuses(c.Correct(1, 0, "all of it", -395)) == "bad_whole"
    assert felt.refuses(c.Correct(1, 0, "more to bet", 100)) == "rebuy_in_hand"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("\u200fשרה", "שרה"),
        ("\u2067שרה\u2069", "שרה"),
        (" Boba \u00a0 Fett\u200b", "Boba Fett"),
        ("🧑\u200d🚀", "🧑\u200d🚀"),
    ],
)
def test_a_name_is_taken_as_it_looks(typed, kept):
    felt = Felt(2)
    felt.do(c.SeatPlayer(3, typed))
    assert felt.game.player(3).name == kept


@pytest.mark.parametrize("typed", ["\u3164", "\u2800\u2800", "\u200c", "\ufe0f", "\u0301", " "])
def test_a_name_that_leaves_no_ink_is_refused(typed):
    assert Felt(2).refuses(c.SeatPlayer(3, typed)) == "bad_name"


@pytest.mark.parametrize("typed", ["Han  Solo", "han\u3164solo", "Ｈan Solo", "Han So\u200clo"])
def test_a_name_that_looks_like_another_is_refused(typed):
    felt = Felt(2)
    felt.do(c.Rename(1, "Han Solo"))
    assert felt.refuses(c.SeatPlayer(3, typed)) == "name_taken"
