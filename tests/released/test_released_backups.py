"""Two backups that commit f027968 made, with journals of format 2. The figures are its own too.

Han and Lando have tied for 40. Leia, who folded, says that she will pay 15 to rejoin, and Han
demands closed betting. The second backup is from the middle of that replay.
"""

import pytest

from controller.engine.commands import Next, VoidHand
from controller.journal.history import History
from tests.released.record import GOLDEN
from tests.support.backups import sabacc
from tests.support.journals import Sitting


@pytest.fixture
def restored(request, tmp_path):
    assert sabacc("restore", GOLDEN / f"backup-{request.param}.zip", tmp_path).exit_code == 0
    with Sitting(tmp_path) as sitting:
        assert sitting.journal.recovery is None
        yield sitting


def stands(game):
    return game.pot, [player.credits for player in game.players], {*game.order}, game.closed


@pytest.mark.parametrize("restored", ["tie"], indirect=True)
def test_the_answers_to_a_tie_still_count(restored):
    restored.do(Next())
    assert stands(restored.game) == (55, [185, 185, 180, 195], {1, 2, 3}, True)


@pytest.mark.parametrize("restored", ["replay"], indirect=True)
def test_a_void_gives_back_the_fee_to_rejoin_and_the_answers_are_spent(restored):
    assert (restored.game.phase, restored.game.turn) == ("exchange", 3)
    assert restored.game.player(3).cards == ("coins-7", "sabers-7", "staves-5", "staves-8")
    restored.do(VoidHand(), Next())
    assert stands(restored.game) == (40, [185, 185, 195, 195], {1, 2}, False)


@pytest.mark.parametrize("restored", ["replay"], indirect=True)
def test_the_replay_is_played_out_and_the_history_adds_up(restored):
    restored.until(lambda game: game.result)
    won = {player.name: player.credits - 200 for player in restored.game.players}
    assert sum(won.values()) == 0
    assert {row.name: row.credits for row in History(restored.folder).statistics()} == won
