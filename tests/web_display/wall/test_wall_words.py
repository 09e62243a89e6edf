"""What the wall says, read from its HTML."""

import html
import re
from dataclasses import replace

import pytest

from controller.engine.commands import Correct, EndMatch, Rebuy
from controller.engine.refusal import Message
from controller.games.four_card.words import arithmetic
from controller.orders import ApprovePhone, AskToPair
from controller.table.inputs import FaultsChanged
from controller.views.public import Fault
from tests.support.felt import Felt
from tests.support.felt import moves as flat
from tests.support.stage import all_ins
from web_display.bench.coach import coach
from web_display.wall.scores import score_chart


def words(wall):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", wall.get("/").text)).split())


def play_to_a_tie(evening):
    for _ in range(300):
        evening.press("next")
        evening.press(2, "ok", seat=evening.wall.turn)
        while turn := evening.wall.turn:
            if turn == 1 and flat(evening.wall.seats[0].offers).fold:
                evening.press("fold", seat=1, held=True)
            else:
                evening.press("ok", seat=turn)
        evening.press("next")
        if evening.wall.result.how == "replay" and evening.wall.seats[0].folded:
            return
    pytest.fail("no hand was tied")


def test_the_variant_is_spelled_out(stage):
    text = words(stage())
    assert "Dark Jedi −14" in text
    assert "Jedi Knight + Jedi Master" in text
    assert "up to 2 cards" in text


def test_the_buttons_follow_the_dial(stage):
    wall = stage()
    wall.evening.press("next")
    assert "Han I Less II More III Pot IV All in OK Check Dealer" in words(wall)
    wall.evening.press(2, 2, seat=1)
    assert "OK Bet 10 Fold Clear" in words(wall)
    wall.evening.press("ok", seat=1)
    assert "OK Call 10 Hold Fold Fold" in words(wall)
    wall.evening.press(4, seat=2)
    assert "OK Raise to 195" in words(wall)


def test_the_exchange_says_when_a_count_needs_a_privilege(stage):
    wall = stage(betting="closed")
    wall.evening.press("next")
    assert "I–IV Select cards OK Stand pat" in words(wall)
    wall.evening.press(1, 2, seat=1)
    assert "privilege" not in words(wall)
    wall.evening.press(3, seat=1)
    assert "Exchanging 3 cards needs a privilege card: Jedi Master." in words(wall)
    wall.evening.press(3, "ok", seat=1)
    assert "Exchanged 2 cards" in words(wall)


def test_standing_pat_is_not_offered_where_it_is_forbidden(stage):
    wall = stage(betting="closed", variant="imperial-classic")
    wall.evening.press("next")
    assert "OK Stand pat" not in words(wall)
    assert "does not let you stand pat" in words(wall)


def test_the_showdown_has_each_hands_arithmetic_and_the_winner(stage):
    wall = stage(betting="closed")
    wall.evening.press("next")
    wall.evening.stand_pat()
    wall.evening.press("next")
    view, text = wall.evening.wall, words(wall)
    for seat in view.seats:
        assert arithmetic(seat.shown.values, seat.shown.worth) in text
    assert f"{view.seats[view.winners[0] - 1].name} wins More points win: 16 against 12." in text


def test_a_tie_asks_its_question_and_shows_the_answers(stage):
    wall = stage(seats=6, target_score=100_000, credits=10_000)
    play_to_a_tie(wall.evening)
    assert "The pot stays for a replay." in words(wall)
    assert "2 3 4 5 6 OK Demand closed betting" in words(wall)
    cost = flat(wall.evening.wall.seats[0].offers).rejoin_cost
    assert f"1 OK Rejoin for {cost}" in words(wall)
    assert f"May rejoin for {cost}" in words(wall)
    wall.evening.press("ok", seat=2)
    assert "Demands closed betting" in words(wall)
    assert "2 OK Take the answer back 3 4 5 6 OK Demand closed betting" in words(wall)


def test_a_dead_board_gets_no_legend(stage):
    wall = stage()
    wall.evening.press("next")
    missing = Message("device_missing", {"device": "board", "seats": (1,)})
    wall.evening.send(FaultsChanged("board 1", (Fault(1, "board", missing),)))
    assert "Han This seat's buttons are not working. Play on a phone" in words(wall)
    assert "OK Check" not in words(wall)
    wall.evening.send(FaultsChanged("board 1", ()))
    assert "OK Check" in words(wall)


def test_all_ins_show_their_pots_and_cannot_be_raised(stage):
    wall = stage(seats=3)
    seen = {}
    for scene in all_ins(wall.evening):
        seen[scene] = words(wall), coach(wall.evening.views, [], True, False).line
    assert seen["last_to_call"][1] == "Leia: press OK to call, or hold Fold down to fold."
    assert "Main pot 630 1 2 3 Side pot 20 2 3" in seen["side_pots"][0]
    assert "Out of credits" not in seen["side_pots"][0]


def go_broke(evening):
    """Han goes all-in against Lando until one of them has nothing, and is returned."""
    while all(seat.credits for seat in evening.wall.seats):
        evening.press("next")
        while turn := evening.wall.turn:
            moves = flat(evening.wall.seats[turn - 1].offers)
            if turn > 2 and moves.fold:
                evening.press("fold", seat=turn, held=True)
            else:
                evening.press(*([4] if turn < 3 and moves.raise_to else []), "ok", seat=turn)
        evening.press("next")
    return next(seat for seat in evening.wall.seats if not seat.credits)


def test_a_broke_player_is_told_to_rebuy(stage):
    wall = stage(seats=3)
    loser = go_broke(wall.evening)
    advice = f"Out of credits: {loser.name}. To be dealt in, rebuy on the dealer console."
    assert advice in words(wall)
    assert advice in coach(wall.evening.views, [], True, False).line
    wall.evening.press("next")
    assert "Needs a rebuy to play" in words(wall)
    wall.evening.order(Rebuy(loser.seat, 50))
    assert "rebuy to play" not in words(wall)


def test_the_last_player_with_credits_heads_the_podium_and_the_wall_says_why(stage):
    wall = stage(seats=2)
    loser = go_broke(wall.evening)
    wall.evening.order(Correct(loser.seat, 150 - loser.score, "to lead on points"))
    why = "Only one player has credits left."
    assert f"{why} The dealer ends the match next." in words(wall)
    assert why in coach(wall.evening.views, [], True, False).line
    wall.evening.press("next")
    assert re.search(rf"{why} 1 \w+ \+200 \S+ 2 {loser.name} −200 150", words(wall))


def test_a_match_that_the_dealer_ends_says_so(stage):
    wall = stage()
    wall.evening.press("next")
    wall.evening.order(EndMatch())
    assert "The dealer ends the match." in words(wall)


def test_with_real_chips_there_are_no_credits_and_next_ends_the_round(stage):
    wall = stage(stakes="chips")
    wall.evening.press("next")
    assert "Dealer Shift the free cards End betting" in words(wall)
    assert 'class="credits"' not in wall.get("/").text


def test_equal_hands_share_a_place_on_the_wall():
    felt = Felt(4, ties="split")
    felt.hand(48, 26, 26, 46)
    assert [seat.place for seat in felt.views(1)[0].seats] == [4, 2, 2, 1]


def test_the_chart_starts_at_nothing_and_holds_negative_scores(stage):
    view = stage(seats=2).evening.wall
    seats = [replace(seat, played=True) for seat in view.seats]
    view = replace(view, seats=seats, hand=2, chart=((-10,), (20, 5)))
    chart = score_chart(view)
    assert chart.levels == [(-10, 100), (0, 66.7), (10, 33.3), (20, 0)]
    assert chart.lines == {
        1: ["0.0,66.7", "50.0,100.0", "100.0,0.0"],
        2: ["0.0,66.7", "50.0,66.7", "100.0,50.0"],
    }


def test_the_chart_stays_up_during_the_next_hand(stage):
    wall = stage(seats=2)
    wall.evening.press("next")
    assert 'id="race"' not in wall.get("/").text
    wall.evening.stand_pat()
    wall.evening.press("next", "next")
    assert wall.evening.wall.phase == "betting"
    assert 'id="race"' in wall.get("/").text


def test_a_pairing_is_announced_in_the_middle_until_play_goes_on(stage):
    wall = stage(seats=2, names=("Han", "Leia"))
    wall.evening.order(AskToPair(2, by_dealer=True), phone="leia")
    wall.evening.order(ApprovePhone(1))
    assert re.search(r'id="news".*>Leia: the dealer approves a phone', wall.get("/").text)
    wall.evening.press("next")
    assert 'id="news"' not in wall.get("/").text


def test_a_name_stays_text(stage):
    page = stage(seats=2, names=("<b>Лэндо</b>", "<script>")).get("/").text
    assert "&lt;b&gt;Лэндо&lt;/b&gt;" in page
    assert "<b>Лэндо" not in page
    assert "<script>" not in page


def test_the_wall_speaks_the_tables_language_and_not_the_browsers(stage):
    page = stage(language="ru").get("/", headers={"Accept-Language": "en"})
    assert '<html lang="ru">' in page.text


def test_an_unconfigured_table_names_the_next_step(stage):
    wall = stage()
    views = wall.evening.views
    wall.feed.publish(replace(views, public=replace(views.public, configured=False, seats=())))
    assert "sudo sabacc setup" in wall.app.test_client().get("/").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/fonts/bold.ttf", 200),
        ("/fonts/italic.ttf", 404),
        ("/pictures/ru/dark-jedi/-14.png", 200),
        ("/pictures/en/coins-7/7.png", 200),
        ("/pictures/en/coins-7/8.png", 404),
        ("/pictures/en/rancor/100.png", 404),
        ("/pictures/xx/rancor/9.png", 404),
        ("/pictures/en/joker/9.png", 404),
        ("/pictures/characters/7.png", 200),
        ("/pictures/characters/8.png", 404),
    ],
)
def test_only_real_pictures_and_fonts_are_served(stage, path, status):
    with stage().get(path) as answer:
        assert answer.status_code == status
