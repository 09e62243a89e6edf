"""Each shift token, by example."""

from dataclasses import replace

import pytest

from controller.engine.commands import (
    ChangeRules,
    EndMatch,
    MoveSeat,
    Next,
    Remove,
    Stand,
    Undo,
    VoidHand,
)
from controller.engine.events import Rolled
from controller.engine.house import HouseRules
from controller.games.kessel.rules import DrawSand, KeepOld
from controller.games.kessel.token_state import Token, TokensDecided
from controller.games.kessel.tokens import ChooseDie, PlayToken
from controller.views.build import public_view
from tests.support.felt import VARIANTS, Felt

HANDS = "1 2", "3 4", "4 3"


def tokens(felt):
    return [seat.own.tokens for seat in public_view(felt.game).seats]


def test_tokens_are_dealt_once_a_match_and_go_with_their_player():
    felt = Felt(8, variant="kessel-tokens")
    felt.do(Next())
    first = tokens(felt)
    assert [len({*held}) for held in first] == [3] * 8
    assert len({*first}) > 1
    felt.do(VoidHand(), MoveSeat(1, 2), Next())
    assert tokens(felt) == [first[1], first[0], *first[2:]]
    felt.do(EndMatch(), Next())
    assert tokens(felt) == [()] * 8
    felt.do(Next())
    assert all(tokens(felt)) and tokens(felt) != first


def test_a_change_of_variant_brings_tokens_in_and_puts_them_away():
    felt = Felt(2, variant="kessel")
    felt.do(Next())
    assert felt.refuses(PlayToken(1, Token.MARKDOWN)) == "not_offered"
    felt.do(ChangeRules(VARIANTS["kessel-tokens"], HouseRules()), VoidHand(), Next())
    assert all(tokens(felt))
    felt.do(ChangeRules(VARIANTS["kessel"], HouseRules()), VoidHand(), Next())
    assert tokens(felt) == [(), ()]


def test_a_token_is_played_once_at_the_start_of_its_holders_turn(with_tokens):
    felt = with_tokens(*HANDS)
    assert felt.refuses(PlayToken(2, Token.MARKDOWN)) == "not_your_turn"
    felt.use("general-tariff")
    assert felt.refuses(PlayToken(1, Token.MARKDOWN)) == "one_token_a_turn"
    felt.stand()
    felt.do(DrawSand(2))
    assert felt.refuses(PlayToken(2, Token.MARKDOWN)) == "keep_one_first"
    felt.do(KeepOld(2), Stand(3))
    assert felt.refuses(PlayToken(1, Token.GENERAL_TARIFF)) == "not_offered"


@pytest.mark.parametrize("target", [None, 1, 4])
def test_an_aimed_token_needs_a_rival_in_the_hand(with_tokens, target):
    assert with_tokens(*HANDS).refuses(PlayToken(1, Token.EXHAUSTION, target)) == "not_offered"


def test_a_round_with_a_token_in_it_is_not_the_last(with_tokens):
    felt = with_tokens(*HANDS)
    felt.use("markdown")
    felt.stand(3)
    assert (felt.game.round, felt.game.turn) == (2, 1)
    felt.stand(3)
    assert felt.game.phase == "ready"


def test_a_token_that_could_do_nothing_is_not_offered(with_tokens):
    felt = with_tokens(*HANDS, keys={"rounds": 1})
    idle = {"refund", "extra-refund", "embezzlement", "general-audit", "target-audit"}
    assert {token for token in Token if not felt.targets(token)} == idle
    felt.use("markdown")
    felt.draw(2)
    felt.set(1, credits=0)
    assert felt.targets("markdown") == felt.targets("embargo") == felt.targets("immunity") == []
    assert felt.targets("target-tariff") == [2]
    assert with_tokens(*HANDS, tokens=["immunity", "refund", "markdown"]).targets("immunity") == []


def test_a_free_draw_needs_no_credit_and_lasts_one_turn(with_tokens):
    felt = with_tokens(*HANDS)
    felt.set(1, credits=0)
    felt.use("free-draw")
    felt.draw(2)
    felt.stand()
    assert (felt.each("credits"), felt.game.pot) == ([0, 5, 6], 1)
    assert felt.refuses(DrawSand(1)) == "cannot_stake"


@pytest.mark.parametrize(
    ("token", "draws", "left"), [("refund", 1, 0), ("refund", 4, 2), ("extra-refund", 4, 1)]
)
def test_a_refund_takes_back_part_of_the_stake(with_tokens, token, draws, left):
    felt = with_tokens("1 2", "3 4", keys={"rounds": 5})
    felt.draw(2 * draws)
    felt.use(token)
    assert (felt.each("staked"), felt.game.pot) == ([left, draws], left + draws)
    assert felt.each("credits")[0] == 6 - left


def test_what_is_embezzled_is_won_with_the_hand(with_tokens):
    felt = with_tokens("1 2", "3 4", "2 2")
    felt.draw(2)
    felt.use("embezzlement")
    assert (felt.each("staked"), felt.game.pot) == ([0, 0, 2], 2)
    felt.finish()
    assert (felt.each("credits"), felt.each("won")) == ([4, 4, 8], [-2, -2, 2])


@pytest.mark.parametrize(
    ("token", "target", "credits"),
    [
        ("general-tariff", None, [4, 5, 0, 6]),
        ("target-tariff", 1, [3, 6, 1, 6]),
        ("general-audit", None, [5, 4, 0, 6]),
        ("target-audit", 2, [5, 3, 1, 6]),
        ("target-audit", 3, [5, 6, 0, 6]),
    ],
)
def test_a_tax_takes_what_is_unstaked_out_of_the_game(with_tokens, token, target, credits):
    felt = with_tokens(*HANDS, "1 1", stacks=(6, 6, 1, 6))
    felt.draw()
    felt.stand(2)
    felt.use(token, target)
    assert (felt.each("credits"), felt.game.pot, len(felt.game.holders())) == (credits, 1, 4)


def test_standing_lasts_into_the_next_round_until_a_draw(with_tokens):
    felt = with_tokens(*HANDS)
    felt.stand(2)
    felt.draw()
    assert felt.targets("target-audit") == [2]
    felt.draw()
    assert felt.targets("target-audit") == []


def test_if_a_hand_leaves_nobody_any_credits_its_winner_takes_the_match(with_tokens):
    felt = with_tokens("1 6", "2 2", stacks=(2, 2))
    felt.use("target-tariff", 2)
    felt.finish()
    felt.do(Next())
    assert (felt.each("credits"), felt.champions()) == ([0, 0], (2,))


def test_immunity_stops_every_hostile_token_until_the_next_turn(with_tokens):
    felt = with_tokens("1 2", "3 4")
    felt.draw(2)
    felt.use("immunity")
    felt.stand()
    friendly = {"free-draw", "refund", "extra-refund", "immunity", "prime-sabacc"}
    friendly |= {"major-fraud", "markdown", "cook-the-books"}
    assert {token for token in Token if felt.targets(token)} == friendly
    felt.stand(2)
    assert felt.targets("exhaustion") == [1]


def test_immunity_lasts_into_the_next_round(with_tokens):
    felt = with_tokens(*HANDS)
    felt.stand()
    felt.use("immunity")
    felt.stand(2)
    felt.use("general-tariff")
    assert felt.each("credits") == [6, 6, 5]


def test_exhaustion_discards_a_hand_face_up(with_tokens):
    felt = with_tokens(*HANDS)
    felt.use("exhaustion", 2)
    assert felt.game.player(2).cards == ("sand-5", "blood-5", None, None)
    assert public_view(felt.game).discards == ("sand-3", "blood-4")


def test_a_swap_shows_each_hand_to_its_new_holder_alone(with_tokens):
    one, other = with_tokens(*HANDS), with_tokens("sylop 1", "2 impostor", HANDS[2])
    assert one.use("direct-transaction", 2) == other.use("direct-transaction", 2)
    assert one.views(3) == other.views(3)
    assert [one.views(seat)[1].held for seat in (1, 2)] == [
        ["sand-3", "blood-4"],
        ["sand-1", "blood-2"],
    ]


def test_an_embargo_forces_one_stand_even_in_the_next_round(with_tokens):
    felt = with_tokens(*HANDS)
    felt.stand(2)
    felt.use("embargo", 1)
    felt.stand()
    assert felt.offered(1) == ["stand"]
    assert felt.refuses(DrawSand(1)) == felt.refuses(PlayToken(1, Token.MARKDOWN)) == "embargoed"
    felt.stand()
    felt.draw(2)
    assert "draw-sand" in felt.offered(1)


def test_a_prime_die_is_chosen_before_anything_else(with_tokens):
    felt = with_tokens(*HANDS)
    felt.use("prime-sabacc", dice=(5, 3))
    assert [offer.move.value for offer in felt.views(1)[1].offers.own] == [3, 5]
    assert felt.refuses(Stand(1)) == "choose_die_first"
    assert felt.refuses(ChooseDie(1, 4)) == "not_offered"
    felt.do(Remove(1))
    assert "choose-die" not in felt.offered(2) and "stand" in felt.offered(2)


@pytest.mark.parametrize(
    ("plays", "hands", "dice", "winners", "deciding"),
    [
        ("markdown", ("sylop 1", "2 2"), (), (2,), "markdown"),
        ("markdown", ("sylop sylop", "1 1"), (), (1,), ""),
        ("markdown", ("sylop impostor", "1 3"), (4, 1), (1,), ""),
        ("cook-the-books", ("1 1", "4 4"), (), (2,), "cook-the-books"),
        ("cook-the-books", ("1 2", "3 4"), (), (1,), ""),
        ("cook-the-books", ("sylop sylop", "4 4"), (), (1,), ""),
        ("cook-the-books", ("sylop impostor", "4 4"), (1, 5), (1,), ""),
        ("major-fraud", ("impostor 1", "1 4"), (), (2,), "major-fraud"),
        ("major-fraud", ("impostor impostor", "1 1"), (), (2,), ""),
        ("4", ("1 1", "4 4"), (), (2,), "prime-sabacc"),
        ("4", ("sylop sylop", "4 4"), (), (1,), ""),
        ("4", ("sylop impostor", "1 1"), (1, 4), (1,), "prime-sabacc"),
        ("4 3", ("3 3", "4 4"), (), (1,), ""),
        ("3 4", ("3 3", "4 4"), (), (2,), "prime-sabacc"),
        ("2 cook-the-books", ("2 2", "4 4"), (), (1,), "prime-sabacc"),
        ("4 cook-the-books", ("1 1", "4 4"), (), (2,), "cook-the-books prime-sabacc"),
        ("major-fraud markdown", ("sylop impostor", "1 4"), (), (2,), "major-fraud markdown"),
        ("major-fraud cook-the-books", ("sylop impostor", "4 4"), (), (1,), "cook-the-books"),
    ],
)
def test_the_showdown_is_under_the_tokens_and_names_any_that_decided_it(
    with_tokens, plays, hands, dice, winners, deciding
):
    """A number among the plays is a prime."""
    felt = with_tokens(*hands)
    for token in plays.split():
        felt.use("prime-sabacc", dice=[int(token)] * 2) if token.isdigit() else felt.use(token)
        felt.stand()
    events = felt.finish(*dice)
    named = [token for e in events if isinstance(e, TokensDecided) for token in e.tokens]
    assert (felt.game.result.winners, named) == (winners, deciding.split())
    assert [die for e in events if isinstance(e, Rolled) for die in e.dice] == [*dice]
    assert public_view(felt.game).seat(winners[0]).place == 1
    felt.do(Next())
    assert not any(public_view(felt.game).own.terms) or felt.game.ended


def test_a_players_own_worth_follows_the_tokens(with_tokens):
    felt = with_tokens("sylop 3", "impostor 6", piles="1 1")
    felt.use("markdown")
    felt.stand()
    felt.use("major-fraud")
    assert [felt.views(seat)[1].values for seat in (1, 2)] == [(0, 3), (6, 6)]


@pytest.mark.parametrize("token", Token)
def test_undo_takes_back_any_token_that_showed_nothing(with_tokens, token):
    felt = with_tokens(*HANDS)
    felt.draw(2)
    felt.stand()
    before = felt.game
    felt.use(token, felt.targets(token)[0] or None)
    if token in ("exhaustion", "direct-transaction", "prime-sabacc"):
        assert felt.refuses(Undo()) == "nothing_to_undo"
    else:
        felt.do(Undo())
        assert replace(felt.game, step=before.step) == before


def test_an_embezzler_cannot_keep_the_credits_by_leaving_a_void_hand(with_tokens):
    felt = with_tokens(*HANDS)
    felt.draw(2)
    felt.use("embezzlement")
    felt.stand()
    felt.draw(2)
    felt.use("refund")
    felt.do(Remove(3), VoidHand())
    assert [player.credits for player in felt.game.everyone()] == [6, 6, 6]
