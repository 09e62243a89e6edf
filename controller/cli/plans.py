"""`sabacc plans`"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from controller.cli.options import any_case, data_dir_option, friendly_errors
from controller.config.variants import usable_variants
from controller.engine.limits import MAX_PLACES, MAX_SEATS, MIN_PLACES
from controller.language import LANGUAGES, speaking
from controller.words.plans import wording
from hardware.plans.build import NAMED_BUILDS, PAPERS, PlanError
from hardware.plans.choices import chosen_build
from hardware.plans.folder import plan_files

THICKNESSES, KERFS, BED_SIDES = (2, 5), (0, 0.5), (100, 3000)


def _length(text: str, what: str, least: float, most: float) -> float:
    with suppress(ValueError):
        length = float(text.lower().strip().removesuffix("mm").replace(",", "."))
        if least <= length <= most:
            return length
    raise ValueError(f"give {what} in millimetres, {least} to {most}.")


def _millimetres(text: str) -> float:
    return _length(text, "the sheet's thickness", *THICKNESSES)


def _kerf(text: str) -> float:
    return _length(text, "the width of the laser's cut", *KERFS)


def _bed(text: str) -> tuple[float, float]:
    sides = re.split("[x×х*]", text.lower())
    if len(sides) != 2:
        raise ValueError("give the bed's width and height in millimetres, as in 600x400.")
    width, height = (_length(side, "each side of the bed", *BED_SIDES) for side in sides)
    return width, height


@click.command()
@click.option(
    "--build",
    type=any_case(*NAMED_BUILDS),
    default="full",
    show_default=True,
    help="hands: four seats of one e-ink board each, and a laptop. "
    "starter: four seats on phones, one tap pad and one button. "
    "full: six seats with e-ink and a pad each. "
    "cards: two seats of live cards, with a pad each. The options below change any.",
)
@click.option("--seats", type=click.IntRange(1, MAX_SEATS), metavar="N", help="How many seats.")
@click.option(
    "--pad",
    type=any_case("slots", "tap", "board", "none"),
    help="A USB reader a place, one for the whole table, four on each seat's Pico, "
    "or, with live cards, none.",
)
@click.option(
    "--display",
    type=any_case("eink", "led", "cards", "hand", "none"),
    help="cards: a live card a place. hand: one live card that shows the whole hand. "
    "With none, seats use phones.",
)
@click.option(
    "--places",
    type=click.IntRange(MIN_PLACES, MAX_PLACES),
    metavar="4|5",
    help="Cards to a seat. Five need --display cards, hand or none.  [default: 5 if they fit]",
)
@click.option(
    "--dealer",
    type=any_case("full", "pulse", "none"),
    help="A Pi with three buttons and a lamp, a Pi with the Pulse button alone, or a laptop.",
)
@click.option(
    "--thickness",
    type=_millimetres,
    metavar="MM",
    help="Of the sheet you will cut.  [default: 3]",
)
@click.option(
    "--bed",
    type=_bed,
    metavar="WxH",
    help="The laser cutter's bed, or your sheets, in mm.  [default: 600x400]",
)
@click.option(
    "--kerf",
    type=_kerf,
    metavar="MM",
    help="The width of the laser's cut, for tight joints. "
    "Leave it out if the cutter's software allows for it.  [default: 0]",
)
@click.option("--paper", type=any_case(*PAPERS), help="For labels and values cards.  [default: a4]")
@click.option(
    "--language",
    type=any_case(*LANGUAGES),
    default="en",
    show_default=True,
    help="Of the engraving, labels and values cards.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    default="sabacc-plans",
    show_default=True,
    metavar="DIR",
    help="The folder to write.",
)
@click.option("--overwrite", is_flag=True, help="Write into a folder that is not empty.")
@data_dir_option
@friendly_errors()
def command(
    build: str, language: str, output: Path, overwrite: bool, data_dir: Path, **choices: Any
) -> None:
    """Write the parts list, wiring, cut files and labels for a table."""
    given = {key: each for key, each in choices.items() if each is not None}
    try:
        with speaking(language):
            words = wording(usable_variants(data_dir / "variants").values())
            files = plan_files(chosen_build(NAMED_BUILDS[build], words, **given), words)
    except PlanError as error:
        raise click.ClickException(str(error)) from None
    output = output.expanduser()
    if not overwrite and output.exists() and any(output.iterdir()):
        raise click.ClickException(
            f"{output} is not empty. Name another folder with --output, "
            "or add --overwrite to replace files of the same names."
        )
    for name, text in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_text(text, encoding="utf-8")
    click.echo(f"Wrote {len(files)} files. Start with {output / 'README.md'}.")
