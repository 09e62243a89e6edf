"""Every figure in docs/performance.md: ./run bench [NAME ...]"""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import bots, footprint, kills, latency, pulses, recovery, rules_speed, soak
from benchmarks.card_pulses import card_pulses, hand_pulses
from benchmarks.cards import cards
from benchmarks.fidget import fidget
from benchmarks.figures import Figure
from benchmarks.game_bots import game_bots
from benchmarks.hand_matches import hand_matches
from benchmarks.hands import hands
from benchmarks.party import party
from benchmarks.token_matches import token_matches

Benchmark = Callable[[Path, float], Iterator[Figure]]


def rules(folder: Path, scale: float) -> Iterator[Figure]:
    ours, theirs = rules_speed.measure()
    found = f"{ours:,.0f} against {theirs:,.0f} = {ours / theirs:.1f}×"
    yield Figure("Whole hands a second", found, "2× pokerkit", ours >= 2 * theirs)


def computer_player(folder: Path, scale: float) -> Iterator[Figure]:
    share = bots.measure(int(10_000 * scale))
    yield Figure("A computer player's share of the wins", str(share), "40%", share.mean >= 0.4)


SPEED: dict[str, Benchmark] = {
    "party": party,
    "wall": latency.press_to_wall,
    "faces": latency.press_to_faces,
    "cards": cards,
    "hands": hands,
    "fidget": fidget,
    "lock": latency.card_to_lock,
    "footprint": footprint.footprint,
    "idle": footprint.idle,
    "rules": rules,
    "recovery": recovery.recovery,
    "bots": computer_player,
}
EVERYTHING = SPEED | {
    "kills": kills.kills,
    "pulses": pulses.pulses,
    "card-pulses": card_pulses,
    "hand-pulses": hand_pulses,
    "hand-matches": hand_matches,
    "soak": soak.soak,
    "game-bots": game_bots,
    "token-matches": token_matches,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*EVERYTHING, "all"]))
@click.option("--scale", type=click.FloatRange(0.05), default=1.0, help="Share of the samples.")
def main(names: tuple[str, ...], scale: float) -> None:
    """With no NAMES, speed and memory. The names from `kills` on are the long runs."""
    logging.disable(logging.WARNING)  # the faults are meant
    click.echo("| Measure | Found | Target | |\n|---|---|---|---|")
    for name in EVERYTHING if "all" in names else names or SPEED:
        # /tmp may be in memory, where a sync costs nothing.
        with TemporaryDirectory(prefix="sabacc-", dir="/var/tmp") as folder:
            for figure in EVERYTHING[name](Path(folder), scale):
                click.echo(figure)


if __name__ == "__main__":
    main()
