import ast

import pytest

from controller.engine.commands import (
    Call,
    Command,
    Correct,
    EndMatch,
    Fold,
    Next,
    Pulse,
    Raise,
    Rebuy,
    Remove,
    Rename,
    SeatPlayer,
    SetLocks,
    Undo,
    VoidHand,
)
from controller.engine.events import Undone
from controller.engine.refusal import Message
from controller.engine.undo import UNDO_DEPTH
from controller.games.four_card.rules import Exchange, Show
from controller.games.known import RULESETS
from controller.words.messages import REFUSALS, word
from tests.support.felt import Felt
from tests.support.programs import ROOT


def test_undo_takes_back_a_fold_that_ended_the_hand_and_never_moves_a_lock():
    felt = Felt(2)
    felt.do(Next(), Raise(1, 10))
    before = felt.game
    felt.do(Fold(2), SetLocks(1, (3,)))
    assert felt.do(Undo()) == [Undone(("Folded", "Paid", "Paid", "HandEnded"), "Fold")]
    assert felt.game.player(2) == before.player(2)
    assert (felt.game.pot, felt.game.turn, felt.each("score")) == (20, 2, [0, 0])
    assert (felt.game.player(1).locks, felt.game.step) == ((3,), before.step + 2)


@pytest.mark.parametrize(
    "commands",
    [
        [],
        [Call(1), Pulse()],
        [Call(1), Call(2), Exchange(1, (1,))],
        [Raise(1, 5), Fold(2), Show(1)],
        [Call(1), Call(2), Exchange(1, ()), Exchange(2, ()), Call(1), Call(2), Next()],
    ],
    ids=["deal", "pulse", "draw", "show", "showdown"],
)
def test_undo_stops_where_cards_were_seen(commands):
    felt = Felt(2)
    felt.do(Rename(1, "Solo"), Next(), *commands)
    assert felt.refuses(Undo()) == "nothing_to_undo"


def test_standing_pat_can_be_undone():
    felt = Felt(2, betting="closed")
    felt.do(Next(), Exchange(1, ()), Undo())
    assert (felt.game.turn, felt.views(1)[0].seat(1).own.exchanged) == (1, None)


def test_undoing_a_removal_brings_the_player_back_under_a_new_tenure():
    felt = Felt()
    felt.do(Next(), Call(1))
    cards = felt.game.player(2).cards
    felt.do(Remove(2), SeatPlayer(2, "Jabba"), Undo(), Undo())
    assert (felt.game.player(2).cards, felt.each("tenure")) == (cards, [0, 4, 0])
    felt.do(Undo())
    assert felt.each("tenure") == [0, 4, 0]


def test_the_undo_history_is_bounded():
    felt = Felt()
    felt.do(*[Rebuy(1, 1)] * (UNDO_DEPTH + 10))
    assert [earlier.game.undo for earlier in felt.game.undo] == [()] * UNDO_DEPTH


def test_a_newcomer_gets_neither_the_hand_nor_the_refund_of_the_player_before():
    felt = Felt()
    felt.do(Next(), Raise(1, 10), Call(2), Remove(2), SeatPlayer(2, "Jabba"))
    assert felt.game.player(2).cards == ()
    felt.do(VoidHand())
    assert (felt.each("credits"), felt.game.pot) == ([200] * 3, 0)


def test_a_corrected_score_reaches_the_chart_and_a_new_name_the_standings():
    felt = Felt(2)
    felt.hand(20, 19)
    [corrected] = felt.do(Correct(1, -12, " a card up the sleeve "))
    assert (corrected.reason, felt.game.chart) == ("a card up the sleeve", ((18, 19),))
    felt.do(EndMatch(), Rename(2, "  <b>Лэндо</b> "))
    assert felt.game.standings[0].name == "<b>Лэндо</b>"


@pytest.mark.parametrize(
    "command",
    [
        *(Rename(1, name) for name in ("", "  ", "x" * 21, "\x1b[2J", "LANDO")),
        *(SeatPlayer(seat, "Jabba") for seat in (0, 9, -1, True)),
        *(Rebuy(1, amount) for amount in (0, -1, 2.5, 10**7)),
        *(Correct(1, points, "why") for points in (0, 0.5, 10**7)),
        *(Correct(1, 1, reason) for reason in ("", "x" * 81, "a\0")),
        Call(4),
        Remove(0),
        SetLocks(9, ()),
        Command(),
    ],
    ids=repr,
)
def test_a_request_that_could_never_be_right_is_malformed(command):
    assert Felt().refusal(command).malformed


def test_every_refusal_has_a_sentence_that_takes_its_arguments():
    raised = [
        Message(node.args[0].value, {word.arg: 1 for word in node.keywords})
        for folder in ("engine", "games")
        for path in (ROOT / "controller" / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", None) == "Refused"
        and isinstance(node.args[0], ast.Constant)
    ]
    # These have their codes put together.
    fields = [
        f"bad_{kind}" for kind in ("whole", "number", "flag", "line", "name", "choice", "field")
    ]
    others = [f"waiting_for_{what}" for what in ("bets", "moves")]
    others += ["already_sitting_out", "not_sitting_out"]
    args = dict.fromkeys(("field", "least", "most", "choices", "name"), 1)
    raised += [Message(code, args) for code in fields + others]
    assert {message.code for message in raised} == {
        *REFUSALS,
        *(code for game in RULESETS.values() for code in game.words.REFUSALS),
    }
    assert all(word(message).endswith(".") for message in raised)
