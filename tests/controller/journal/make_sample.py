"""Write the sample of the current format: `python -m tests.controller.journal.make_sample`.

A released format's sample is never remade, since it stands for the journals on people's tables.
"""

import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from controller.engine.events import Paid, SeatNote, Staked
from controller.engine.play import offers
from controller.engine.variant import Phase
from controller.journal.history import History
from controller.journal.migrations import FORMAT
from controller.journal.saved import Pairing
from tests.controller.engine.test_any_evening import offered
from tests.support import commands as do
from tests.support.felt import Felt
from tests.support.journals import VARIANTS, Sitting, as_stored

SAMPLES = Path(__file__).parent / "samples"
SEED = 4  # one that meets a tie, a paid rejoin and a side pot early


def play(sitting):
    def seen(kind, **fields):
        return any(
            isinstance(event, kind) and fields.items() <= vars(event).items()
            for event in sitting.events
        )

    sitting.do(do.Next(), do.Raise(1, 50), do.Undo(), do.VoidHand())
    sitting.play_hands(1)
    sitting.do(do.Correct(2, -5, "misdeal"), do.Rebuy(1, 100), do.Rename(4, "Leia Organa"))
    sitting.do(do.SeatPlayer(5, "R2-D2", bot=True))
    while not (
        seen(Paid, why="side_pot") and seen(Staked, how="rejoin") and sitting.game.match > 2
    ):
        game = sitting.game
        if game.phase == Phase.SHOWDOWN and game.result.how == "replay":
            for player in game.players:
                if offers(game, player.seat).get("rejoin"):
                    sitting.do(do.AnswerTie(player.seat, True))
        sitting.step()
    sitting.until(lambda game: game.phase == Phase.LOBBY)
    house = sitting.game.rules
    for variant in ("traditional", "corellian-spike", "kessel"):
        play_a_match(sitting, VARIANTS[variant], replace(house, hands=3))
    sitting.do(do.ChangeRules(VARIANTS["mos-eisley"], replace(house, ante=10)))
    sitting.state = replace(
        sitting.state,
        language="ru",
        pairings={1: Pairing("ab" * 32, 0, 0)},
        spares={"04A1B2C3D4E580": "04A1B2C3D4E5FF"},
    )
    sitting.stop_mid_hand()
    sitting.journal.commit(sitting.saved, [SeatNote(1, "Han", "phone_paired")])


def play_a_match(sitting, variant, rules):
    felt = Felt()
    sitting.do(do.ChangeRules(variant, rules), do.SetLocks(1, (1,)), do.Next())
    if sitting.game.rules.pulses_per_hand is None:
        sitting.do(do.Pulse())
    while sitting.game.phase != Phase.LOBBY:
        felt.game = sitting.game
        sitting.do(sitting.rng.choice([c for c in offered(felt) if not isinstance(c, do.Raise)]))


def make(target):
    with TemporaryDirectory() as folder:
        with Sitting(Path(folder), seed=SEED, target_score=90) as sitting:
            play(sitting)
        history = History(Path(folder))
        expected = {
            "saved": as_stored(sitting.saved),
            "size": history.size(),
            "statistics": [tally.row() for tally in history.statistics()],
        }
        shutil.copyfile(history.path, target)
    text = json.dumps(expected, ensure_ascii=False)
    target.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    sample = SAMPLES / f"format-{FORMAT}.db"
    if sample.exists():
        sys.exit(f"{sample} exists. Delete it first only if its format was never released.")
    make(sample)
