"""The journal with a long history: `python -m benchmarks.journal_speed`."""

import os
import statistics
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from controller.config.variants import DEFAULT_VARIANT, load_variants
from controller.engine import commands
from controller.engine.events import Event, TableNote
from controller.engine.house import HouseRules
from controller.engine.match import next_step
from controller.engine.play import new_game, play
from controller.engine.state import Game
from controller.engine.variant import Phase
from controller.games.four_card.rules import Exchange
from controller.journal.export import hands_csv
from controller.journal.history import History
from controller.journal.saved import FileSettings, Saved, TableState
from controller.journal.season import season
from controller.journal.store import Journal

PLAYERS = tuple((name, False) for name in ("Han", "Lando", "Leia", "Chewbacca"))


def next_command(game: Game) -> commands.Command:
    if game.phase == Phase.READY and not game.pulses:
        return commands.Pulse()
    if game.turn is None or next_step(game):
        return commands.Next()
    if game.phase == "exchange":
        return Exchange(game.turn, (1, 2))
    return commands.Call(game.turn)


def fill(folder: Path, hands: int) -> Saved:
    """Four-player hands with open betting and a pulse, fifty to each evening."""
    variant, rules, rng = load_variants()[DEFAULT_VARIANT], HouseRules(), Random(0)
    game = new_game(variant, rules, PLAYERS)
    state = TableState(FileSettings(variant, rules, "en", PLAYERS))
    with closing(Journal(folder)) as journal:
        while game.deals < hands:
            batch: list[Event] = []
            last = min(hands, game.deals + 50)
            while game.deals < last or game.in_hand:
                game, events = play(game, next_command(game), rng)
                batch += events
            journal.commit(Saved(game, state), [*batch, TableNote("new_evening")])
    return Saved(game, state)


def median_ms(action: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def measure(folder: Path, hands: int) -> dict[str, float]:
    saved, history = fill(folder, hands), History(folder)
    figures = {
        "file, MB": history.path.stat().st_size / 1e6,
        "open and load, ms": median_ms(lambda: Journal(folder).close(), 50),
        "statistics, ms": median_ms(history.statistics, 50),
        "the season, ms": median_ms(lambda: season(history.evenings()), 10),
        "a page of matches, ms": median_ms(history.matches, 10),
        "CSV export, ms": median_ms(lambda: sum(map(len, hands_csv(history, None))), 1),
    }
    _, events = play(saved.game, commands.Correct(1, 1, "measure"), Random(0))
    with closing(Journal(folder)) as journal, (folder / "floor").open("wb", 0) as floor:

        def sync_a_page() -> None:
            floor.write(bytes(4096))
            os.fdatasync(floor.fileno())

        figures["commit, ms"] = median_ms(lambda: journal.commit(saved, events), 200)
        figures["one page written and synced, ms"] = median_ms(sync_a_page, 200)

    def recover() -> None:
        with history.path.open("r+b") as file:
            file.write(bytes(100))
        Journal(folder).close()

    figures["recovery, ms"] = median_ms(recover, 1)
    tracemalloc.start()
    recover()
    figures["most memory held in a recovery, MB"] = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return figures


@click.command()
@click.option("--hands", default=10_000, show_default=True)
def main(hands: int) -> None:
    for count in (1, hands):
        with TemporaryDirectory() as folder:
            click.echo(f"Hands stored: {count}")
            for name, figure in measure(Path(folder), count).items():
                click.echo(f"  {name:<36}{figure:>10.2f}")


if __name__ == "__main__":
    main()
