import os.path
import sys
from collections.abc import Callable
from pathlib import Path

import click

from controller.cli import NEEDS_A_PI
from controller.cli.options import data_dir_option, friendly_errors
from controller.config import paths
from controller.config.errors import ConfigError, quoted
from controller.config.table import CardsConfig, Config, load_config
from controller.config.variants import DEFAULT_VARIANT, usable_variants
from controller.devices import faces
from controller.maker.flash.esptool import check_image
from controller.maker.flash.pico import find_picos, flash
from controller.maker.flash.repl import OWNERS_MAIN, FlashError
from controller.maker.flash.sitting import Sitting, plugged_cards
from controller.maker.live_cards import numerals_of
from controller.maker.service import enrolling, ports_released
from controller.maker.site import Site
from controller.maker.terminal import Terminal, counted
from hardware.drivers.card_link import Enrolment
from web_display.wall.join import lan_address


@click.command()
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option("--yes", "-y", is_flag=True, help="Flash every Pico found, and ask nothing.")
@click.option("--no-deck", is_flag=True, help="Leave the card faces for the table to send.")
@click.option("--cards", is_flag=True, help="Flash and enrol live cards, not Picos.")
@click.option(
    "--micropython",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Erase each live card and install this ESP32_GENERIC_S3-SPIRAM_OCT .bin file first.",
)
@click.option("--revoke", metavar="ID", multiple=True, help="Shut a lost live card out.")
@data_dir_option
@friendly_errors()
def command(
    ports: tuple[str, ...],
    yes: bool,
    no_deck: bool,
    cards: bool,
    micropython: Path | None,
    revoke: tuple[str, ...],
    data_dir: Path,
) -> None:
    """Put the firmware on seat boards or live cards, and verify it.

    Without a PORT it offers each Pico that is plugged in, and explains how to install
    MicroPython on a new one. The faces are those that table.toml calls for; a board that is not
    in it gets the e-ink ones.

    With --cards it takes live cards one after another, installs MicroPython where it is lacking,
    and enrols each with this table. It asks for the Wi-Fi's name and password once.
    """
    if revoke and (ports or micropython):
        raise click.UsageError("--revoke flashes nothing. Run it by itself.")
    if revoke:
        with enrolling(data_dir) as enrolment:
            _revoke(revoke, enrolment, data_dir)
    elif cards or micropython:
        _flash_cards(ports, yes, micropython, data_dir)
    elif sys.platform != "linux":
        raise ConfigError(f"Flashing a seat board {NEEDS_A_PI} For live cards, add --cards.")
    else:
        _flash_picos(ports, yes, no_deck, data_dir)


def _flash_cards(ports: tuple[str, ...], yes: bool, image: Path | None, data_dir: Path) -> None:
    if yes and not ports:
        raise click.UsageError(
            "A live card's port looks just like a reader's. Name each PORT, or leave out --yes."
        )
    if image:
        check_image(image)
    config = _config(data_dir)
    port = (config.cards if config else CardsConfig()).port
    if not port:
        raise ConfigError("Live cards cannot find port 0. Choose another under [cards].")
    in_use = {
        os.path.realpath(path): f"seat {number}'s {'board' if path == seat.board else 'reader'}"
        for number, seat in enumerate(config.seats if config else (), 1)
        for path in (*seat.readers, seat.board)
        if path
    }
    for path in ports:
        if user := in_use.get(os.path.realpath(path)):
            raise ConfigError(f"table.toml has {path} as {user}. Use another USB socket.")
    data_dir.mkdir(parents=True, exist_ok=True)
    terminal = Terminal()
    sitting = Sitting(terminal, data_dir, lan_address() or "", port, image, bool(image), not yes)
    done = [sitting.flash(path) for path in ports or plugged_cards(Site(), terminal, in_use)]
    if not done:
        raise ConfigError("Nothing was flashed. Run it again when a live card is ready.")
    terminal.say(f"\n{counted(sum(done), 'card')} enrolled.")
    if not all(done):
        raise click.exceptions.Exit(1)
    terminal.say(_after_cards(config))


def _after_cards(config: Config | None) -> str:
    wired = config and any(seat.pad != "none" or seat.display != "none" for seat in config.seats)
    if wired or paths.SERVICE_UNIT.exists():
        return "Next, `sabacc setup` gives new cards their seats. The others are spares."
    return "Next, start `sabacc party`. Each board that is switched on takes a free seat."


def _revoke(typed: tuple[str, ...], enrolment: Enrolment, data_dir: Path) -> None:
    terminal = Terminal()
    try:
        config = _config(data_dir)
    except ConfigError:  # a lost card must be shut out whatever else is wrong
        config = None
    places = {
        card: f"seat {number}'s card {numeral}".strip()
        for number, seat in enumerate(config.seats if config else (), 1)
        for numeral, card in zip(numerals_of(len(seat.live_cards)), seat.live_cards, strict=True)
    }
    enrolled = enrolment.cards()
    cards = dict.fromkeys(card.strip().upper() for card in typed)
    if unknown := [card for card in cards if card not in enrolled]:
        known = "".join(f"\n  {card}  {places.get(card, 'a spare')}" for card in enrolled)
        raise ConfigError(f"{quoted(unknown[0])} is not enrolled. These are:{known or ' none.'}")
    for card in cards:
        enrolment.revoke(card)
        advice = f"It was {places[card]}: run `sabacc setup` for another." if card in places else ""
        terminal.mark("ok", f"Card {card} is revoked.", advice)
    terminal.mark("note", "A lost card still holds the Wi-Fi's password. Consider changing it.")


def _config(data_dir: Path) -> Config | None:
    """None before setup. A broken file is an error, as it may name the port and the readers."""
    path = data_dir / "table.toml"
    return load_config(path, usable_variants(data_dir / "variants")) if path.exists() else None


def _flash_picos(ports: tuple[str, ...], yes: bool, no_deck: bool, data_dir: Path) -> None:
    terminal = Terminal()

    def agreed(question: str) -> bool:
        return yes or terminal.confirm(question)

    def deck(board_id: str) -> list[bytes]:
        return [] if no_deck else _deck(data_dir, board_id)

    if not ports:
        found = find_picos(Site(), terminal, ask=not yes)
        ports = tuple(path for path in found if agreed(f"Flash the Pico at {path}?"))
    if not ports:
        raise ConfigError("Nothing was flashed. Run `sabacc flash` again when a Pico is ready.")
    with ports_released(data_dir, agreed) as released:
        if not released:
            raise ConfigError("The service holds the boards. Flash them when the game is over.")
        done = [_flash_one(path, deck, terminal) for path in ports]
    if not all(done):
        raise click.exceptions.Exit(1)
    terminal.say("\nNext, for a board that is new to the table: `sabacc setup`.")


def _deck(data_dir: Path, board_id: str) -> list[bytes]:
    try:
        config = load_config(data_dir / "table.toml", usable_variants(data_dir / "variants"))
    except ConfigError:  # flashing comes before setup, and the table sends whatever is lacking
        return list(faces.deck("eink", usable_variants(None)[DEFAULT_VARIANT], "en"))
    displays = {seat.board_id: seat.display for seat in config.seats}
    display = displays.get(board_id, "eink")
    if display in ("cards", "hand"):  # a Pico with readers only
        return []
    return list(faces.deck(display, config.variant, config.language))


def _flash_one(path: str, deck: Callable[[str], list[bytes]], terminal: Terminal) -> bool:
    try:
        with terminal.working(f"Flashing {path}"):
            hello, written, set_aside, loaded = flash(path, deck)
    except FlashError as error:
        terminal.mark("FAIL", path, str(error))
        return False
    work = f"{counted(written, 'file')} written and verified" if written else "already up to date"
    terminal.mark("ok", f"Board {hello.board_id}: {work}. It speaks protocol {hello.version}.")
    if loaded:
        terminal.mark("ok", f"{counted(loaded, 'card face')} loaded and verified.")
    if set_aside:
        terminal.mark("note", f"The main.py that it had is kept on it as {OWNERS_MAIN}.")
    return True
