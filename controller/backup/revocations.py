"""A restore takes the game back in time, but a device that was revoked since stays revoked.

The backup is unpacked, and then compared with the table that it replaces and with those that
earlier restores set aside. A device that one of them lacks has not always been revoked: that table
may be older than the backup, or another table altogether. So each comparison first asks whether
the table ever knew the device. For a phone or a swap, its journal then holds the same event that
the backup has for it. For a live card's secret, `Enrolment` keeps a record.

Consoles need nothing here, since a restore leaves the PIN and the list of consoles in place.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from controller.backup.archive import CARDS, CONFIG, JOURNAL, VARIANTS
from controller.config.errors import ConfigError
from controller.config.table import Config, load_config
from controller.config.variants import usable_variants
from controller.engine.events import SeatNote
from controller.journal.copying import has_journal
from controller.journal.data_dir import KEPT
from controller.journal.errors import JournalError
from controller.journal.opening import salvage
from controller.journal.records import Record, read_event
from controller.journal.replacing import ready_file
from controller.journal.saved import FileSettings, Refit, Saved, TableState
from controller.journal.store import Journal
from controller.journal.wal import Wal
from controller.table.config_changes import first_evening, settings_of, still_standing
from hardware.drivers.card_link import Enrolment, EnrolmentError

PAIRED = ("phone_paired", "phone_approved", "phone_stands_in")
NO_CARD = "none-for-{}"  # no card has such an id, so the wall asks for a spare in that place


class ShutOut(NamedTuple):
    """The devices that the backup would have let in again, and that the restore keeps out."""

    phones: list[int]  # by seat
    revoked: list[str]
    replaced: list[str]


class Past(NamedTuple):
    """A journal's last state, and the events that led to it."""

    saved: Saved
    commit: int
    events: set[tuple[int, int, str]]
    notes: list[Record]  # about seats, the newest first

    def latest(self, what: Collection[str], seat: int | None = None) -> tuple[int, int, str] | None:
        """The last note of this kind. If there is none, the journal's first event."""
        for record in self.notes:
            note = read_event(record)
            if isinstance(note, SeatNote) and note.what in what and seat in (None, note.seat):
                return _mark(record)
        return min(self.events, default=None)

    def knows(self, event: tuple[int, int, str] | None) -> bool:
        return event is None or event in self.events


def keep_revocations(data_dir: Path, restored: Path) -> ShutOut:
    """Changes only `restored`, the folder that the backup was unpacked into."""
    set_aside = sorted(data_dir.glob(f"{KEPT}-*"))
    revoked = _revoke_cards(restored, data_dir, set_aside)
    backup, present, config = _read(restored), _read(data_dir), _config(restored)
    if backup is None and config:  # it was made before the table's first evening
        backup = Past(first_evening(settings_of(config)), 0, set(), [])
    if backup is None:
        return ShutOut([], revoked, [])
    was = state = backup.saved.state
    if state.pairings:
        others = filter(None, (present, *map(_read, set_aside)))
        lost = {seat for other in others for seat in _lost_seats(backup, other)}
        state = replace(state, pairings={s: p for s, p in was.pairings.items() if s not in lost})
    if present and (present.events - backup.events or present.commit > backup.commit):
        state = replace(state, stand_ins=_cards(backup, present), spares=_tags(backup, present))
        boards = present.saved.state.boards  # any other may have been swapped out as lost
        state = replace(
            state, boards={c: by for c, by in was.boards.items() if boards.get(c) == by}
        )
        state = replace(state, refits=_refits(backup.saved, present.saved, state, config))
    phones = sorted(was.pairings.keys() - state.pairings.keys())
    if state != was:
        game = backup.saved.game
        notes = [SeatNote(seat, game.player(seat).name, "phone_unpaired") for seat in phones]
        with closing(Journal(restored)) as journal:
            journal.commit(replace(backup.saved, state=state), notes)
    holders = ((c, was.stand_ins.get(c, c)) for c in was.from_file.live_cards)
    replaced = [held for card, held in holders if state.stand_ins.get(card, card) != held]
    return ShutOut(phones, revoked, replaced)


def _revoke_cards(restored: Path, data_dir: Path, set_aside: Sequence[Path]) -> list[str]:
    backup, present = Enrolment(restored), Enrolment(data_dir)
    ended = set[str]().union(*(Enrolment(each).revoked() or () for each in (data_dir, *set_aside)))
    revoked = []
    with suppress(EnrolmentError):  # a damaged list lets no card in, and tells of no revocation
        digests = backup.digests()
        # Releases before the record of ended secrets only took a revoked card off the list.
        if backup.revoked() is None and _same_table(restored, data_dir):
            with suppress(EnrolmentError):
                ended |= set(digests.values()) - set(present.digests().values())
        revoked = [card for card, digest in digests.items() if digest in ended]
    for card in revoked:
        backup.revoke(card)
    return revoked


def _same_table(*folders: Path) -> bool:
    certificates = [folder / CARDS / "table.crt" for folder in folders]
    return all(map(Path.is_file, certificates)) and len(set(map(Path.read_bytes, certificates))) < 2


def _lost_seats(backup: Past, other: Past) -> Iterator[int]:
    for seat, pairing in backup.saved.state.pairings.items():
        kept = other.saved.state.pairings.get(seat) == pairing
        if not kept and other.knows(backup.latest(PAIRED, seat)):
            yield seat


def _cards(backup: Past, present: Past) -> dict[str, str]:
    """Which live card stands in for each that the backup's table.toml lists."""
    then, now = backup.saved.state, present.saved.state
    listed, listed_now = then.from_file.live_cards, now.from_file.live_cards
    if not listed.keys() & listed_now.keys():
        return then.stand_ins
    up_to_date = present.knows(backup.latest(["card_swapped"]))
    seats_now = listed_now | {s: listed_now[c] for c, s in now.stand_ins.items() if c in listed_now}
    stand_ins = {}
    for card, seat in listed.items():
        holder = then.stand_ins.get(card, card)
        if card in listed_now and (up_to_date or card in now.stand_ins):
            holder = now.stand_ins.get(card, card)
        # `sabacc setup` may have given the card to another player, or the player another card.
        if holder in seats_now:
            gone = not _same_player(then.from_file, seat, now.from_file, seats_now[holder])
        else:
            gone = up_to_date and seat in listed_now.values()
        stand_ins[card] = NO_CARD.format(card) if gone else holder
    swaps = {card: holder for card, holder in stand_ins.items() if holder != card}
    # A swap that the restored file overrules must not hand the place back to the lost card.
    return {card: NO_CARD.format(card) for card in swaps} | still_standing(swaps, listed)


def _same_player(then: FileSettings, seat: int, now: FileSettings, seat_now: int) -> bool:
    """By name if the file still has that name, since seats may have been put in another order."""
    name, names = then.players[seat - 1][0], [name for name, _ in now.players]
    return names[seat_now - 1] == name if name in names else seat == seat_now


def _tags(backup: Past, present: Past) -> dict[str, str]:
    """Keep a replaced chip card out too: it could lock a card, or enter a pairing sequence."""
    then, now = backup.saved.state.spares, present.saved.state.spares
    if present.knows(backup.latest(["tag_bound"])):
        return now
    return {lost: spare for lost, spare in then.items() if spare not in now.values()} | now


def _refits(
    backup: Saved, present: Saved, state: TableState, config: Config | None
) -> tuple[Refit, ...]:
    """A spare that came after the backup's hand is not its holder's until the next deal."""
    was, deals = backup.state, backup.game.deals
    if (state.stand_ins, state.spares) == (was.stand_ins, was.spares):
        return was.refits
    if present.game.deals == deals:
        return tuple(dict.fromkeys([*was.refits, *present.state.refits]))
    refits, listed = list(was.refits), was.from_file.live_cards
    for card, seat in listed.items():
        if state.stand_ins.get(card) != was.stand_ins.get(card):
            place = [each for each in listed if listed[each] == seat].index(card) + 1
            refits.append(Refit(seat, place, "card", deals + 1))
    for seat, kit in enumerate(config.seats if config else (), 1):
        for place, tag in enumerate(kit.cards, 1):
            if state.spares.get(tag) != was.spares.get(tag):
                refits.append(Refit(seat, place, "tag", deals + 1))
    return tuple(dict.fromkeys(refits))


def _read(folder: Path) -> Past | None:
    """Reads the bytes without SQLite, which changes nothing and copes with a damaged journal."""
    if not has_journal(folder / JOURNAL):
        return None
    path = ready_file(folder / JOURNAL) or folder / JOURNAL
    try:
        found = salvage(path, Wal(path))
    except JournalError:  # a newer release wrote it
        return None
    if found.position.saved is None:
        return None
    events, notes = set(), []
    for record in found.events():
        events.add(_mark(record))
        if record.kind == SeatNote.__name__:
            notes.append(record)
    notes.sort(key=_mark, reverse=True)
    return Past(found.position.saved, found.position.commit, events, notes)


def _config(folder: Path) -> Config | None:
    try:
        return load_config(folder / CONFIG, usable_variants(folder / VARIANTS))
    except ConfigError:
        return None


def _mark(record: Record) -> tuple[int, int, str]:
    """Identifies an event across all copies of a journal, whatever their format."""
    return record.key, record.at, record.kind
