"""Taking up table.toml. An edit to it waits until no hand is under way."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from controller.config.table import Config, SeatConfig
from controller.engine.commands import (
    ChangeRules,
    MoveSeat,
    Remove,
    Rename,
    SeatPlayer,
    SetPlaces,
)
from controller.engine.house import house_rules
from controller.engine.limits import MAX_SEATS
from controller.engine.names import is_unnamed, likeness
from controller.engine.play import new_game
from controller.journal.saved import FileSettings, Saved, TableState
from controller.table.free_seats import free_name, free_seats
from controller.table.pairing import move_with_phone
from controller.table.transactions import Transaction


def settings_of(config: Config) -> FileSettings:
    party = config.party is not None
    players = tuple(
        ("" if party and is_unnamed(seat.name) and not seat.bot else seat.name, seat.bot)
        for seat in config.seats
    )
    auto_dealer = party if config.auto_dealer is None else config.auto_dealer
    kits = tuple(map(_mark, config.seats))
    places = tuple(seat.places for seat in config.seats)
    cards = live_cards_of(config.seats)
    return FileSettings(
        config.variant, config.rules, config.language, players, kits, places, cards, auto_dealer
    )


def live_cards_of(seats: Sequence[SeatConfig]) -> dict[str, int]:
    return {card: number for number, seat in enumerate(seats, 1) for card in seat.live_cards}


def still_standing(stand_ins: dict[str, str], listed: Collection[str]) -> dict[str, str]:
    """The swaps that the file has not overtaken, by dropping the lost card or listing the spare."""
    standing = {lost: spare for lost, spare in stand_ins.items() if lost in listed}
    # A listed card is free to stand in only while another stands in for it.
    kept = {
        lost: spare for lost, spare in standing.items() if spare not in listed or spare in standing
    }
    return kept if kept == stand_ins else still_standing(kept, listed)


def first_evening(in_file: FileSettings) -> Saved:
    game = new_game(in_file.variant, in_file.rules, in_file.players)
    for player, count in zip(game.players, in_file.places, strict=True):
        player.draws = (0,) * count
    return Saved(game, TableState(in_file, in_file.language, auto_dealer=in_file.auto_dealer))


def displaced(was: FileSettings, in_file: FileSettings) -> frozenset[int]:
    """Seat numbers that the file now gives to hardware at which another seat's player sits."""
    seats = {kit: seat for seat, kit in enumerate(was.kits, 1) if kit}
    return frozenset(
        seat for seat, kit in enumerate(in_file.kits, 1) if seats.get(kit, seat) != seat
    )


def keeping_devices(in_file: FileSettings, was: FileSettings) -> FileSettings:
    """A party has no devices, but the real table's are still there for the next evening."""
    return replace(in_file, kits=was.kits, live_cards=was.live_cards)


def take_up(change: Transaction, in_file: FileSettings) -> None:
    """Apply what has changed in the file, and leave the rest as the console set it."""
    was = change.state.from_file
    if was.auto_dealer != in_file.auto_dealer:  # which need not wait for the hand
        was = replace(was, auto_dealer=in_file.auto_dealer)
        change.set_state(from_file=was, auto_dealer=in_file.auto_dealer)
    if was == in_file or change.game.in_hand:
        return
    if (was.variant, was.rules) != (in_file.variant, in_file.rules):
        _change_rules(change, was, in_file)
    if was.language != in_file.language:
        change.set_state(language=in_file.language)
    _change_seats(change, was, in_file)
    for seat, count in enumerate(in_file.places, 1):
        if count != len(change.player(seat).places):
            change.play(SetPlaces(seat, count))
    stand_ins = still_standing(change.state.stand_ins, in_file.live_cards)
    change.set_state(from_file=in_file, stand_ins=stand_ins)
    change.game = replace(change.game, undo=())  # or Back would take the edit away for good


def _sources(was: FileSettings, in_file: FileSettings) -> dict[int, int]:
    """For each seat in the file, the number that its section had before, if it had one."""
    sources: dict[int, int] = {}

    def match(old: Sequence[object], new: Sequence[object]) -> None:
        numbers = {mark: seat for seat, mark in enumerate(old, 1) if mark}
        for seat, mark in enumerate(new, 1):
            if seat not in sources and numbers.get(mark) not in (None, *sources.values()):
                sources[seat] = numbers[mark]

    def names(settings: FileSettings) -> list[str]:
        return ["" if is_unnamed(name) else likeness(name) for name, _ in settings.players]

    match(names(was), names(in_file))
    match(was.kits, in_file.kits)
    match(range(1, len(was.players) + 1), range(1, len(in_file.players) + 1))
    return sources


def _change_seats(change: Transaction, was: FileSettings, in_file: FileSettings) -> None:
    """Players go where their sections have gone. A new name in the file is a new person."""
    sources = _sources(was, in_file)
    if in_file.players[: len(was.players)] != was.players:
        # The edit speaks of players as the file had them, whatever the console has moved since.
        for seat, (name, _) in enumerate(was.players, 1):
            _fetch(change, seat, name)
    for player in change.game.seated():
        if player.seat <= len(was.players) and player.seat not in sources.values():
            change.play(Remove(player.seat))
    came_from = {seat: seat for seat in range(1, MAX_SEATS + 1)}
    for seat, source in sorted(sources.items()):
        at = next(now for now, origin in came_from.items() if origin == source)
        _swap(change, at, seat)
        came_from[at], came_from[seat] = came_from[seat], source
    for seat, (name, bot) in enumerate(in_file.players, 1):
        before = was.players[sources[seat] - 1] if seat in sources else None
        if before == (name, bot):
            continue
        if not name:
            _leave_for_a_guest(change, seat, before[0] if before else "")
        elif not (
            before and is_unnamed(before[0] or name) and is_unnamed(name) and before[1] == bot
        ):
            _seat(change, seat, name, bot, new_section=before is None)
        elif not before[0] and seat in free_seats(change):  # a party had left it for a guest
            change.play(SeatPlayer(seat, free_name(change, seat)))


def _leave_for_a_guest(change: Transaction, seat: int, was: str) -> None:
    """Whoever the file had put there goes, unless it is somebody with a device and no name."""
    held = {*change.state.pairings, *(holder.seat for holder in change.state.boards.values())}
    for player in change.game.seated():
        placeholder = is_unnamed(player.name) and seat not in held
        if player.seat == seat and (placeholder or (player.name == was and not is_unnamed(was))):
            change.play(Remove(seat))


def _swap(change: Transaction, one: int, other: int) -> None:
    taken = [player.seat for player in change.game.seated() if player.seat in (one, other)]
    if taken and one != other:
        move_with_phone(change, MoveSeat(taken[0], one + other - taken[0]))


def _fetch(change: Transaction, seat: int, name: str) -> None:
    """Bring the player of this name to the seat, if they are at the table."""
    for player in change.game.seated():
        if likeness(player.name) == likeness(name):
            _swap(change, player.seat, seat)


def _seat(change: Transaction, seat: int, name: str, bot: bool, *, new_section: bool) -> None:
    name = free_name(change, seat) if is_unnamed(name) else name
    _fetch(change, seat, name)  # the console may already have seated them
    there = next((player for player in change.game.seated() if player.seat == seat), None)
    if (
        there
        and there.bot == bot
        and (likeness(there.name) == likeness(name) or is_unnamed(there.name))
    ):
        if there.name != name:
            change.play(Rename(seat, name))
        return
    elsewhere = [free for free in free_seats(change) if free > seat]
    if there and new_section and elsewhere:
        _swap(change, seat, elsewhere[0])
    elif there:
        change.play(Remove(seat))
    change.play(SeatPlayer(seat, name, bot))


def _mark(seat: SeatConfig) -> str:
    return next(filter(None, (*seat.cards, seat.board_id, seat.board, *seat.live_cards)), "")


def _change_rules(change: Transaction, was: FileSettings, in_file: FileSettings) -> None:
    variant, rules = change.game.chosen
    old = was.rules.flat()
    edits = {rule: value for rule, value in in_file.rules.flat().items() if value != old[rule]}
    if "target_score" in edits:
        edits["hands"] = in_file.rules.hands  # a number of hands would override it
    variant = variant if was.variant == in_file.variant else in_file.variant
    change.play(ChangeRules(variant, house_rules(rules.flat() | edits)))
