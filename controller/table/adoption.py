"""Taking up table.toml. An edit to it waits until no hand is under way."""

from dataclasses import asdict, replace

from controller.config.table import Config, SeatConfig
from controller.game.commands import ChangeRules, Remove, Rename, SeatPlayer
from controller.game.play import new_game
from controller.journal.saved import Adopted, Desk, Saved
from controller.table.draft import Draft
from controller.table.pairing import revoke


def wishes(config: Config) -> Adopted:
    players = tuple((seat.name, seat.bot) for seat in config.seats)
    kits = tuple(map(_mark, config.seats))
    return Adopted(config.variant, config.rules, config.language, players, kits)


def first_evening(wished: Adopted) -> Saved:
    game = new_game(wished.variant, wished.rules, wished.players)
    return Saved(game, Desk(wished, wished.language))


def displaced(was: Adopted, wished: Adopted) -> frozenset[int]:
    """Seat numbers that the file now gives to hardware at which another seat's player sits."""
    seats = {kit: seat for seat, kit in enumerate(was.kits, 1) if kit}
    return frozenset(
        seat for seat, kit in enumerate(wished.kits, 1) if seats.get(kit, seat) != seat
    )


def adopt(draft: Draft, wished: Adopted) -> None:
    """Apply what has changed in the file, and leave the rest as the console set it."""
    was = draft.desk.adopted
    if was == wished or draft.game.in_hand:
        return
    if (was.variant, was.rules) != (wished.variant, wished.rules):
        _change_rules(draft, was, wished)
    if was.language != wished.language:
        draft.set_desk(language=wished.language)
    gone = range(len(wished.players) + 1, len(was.players) + 1)
    for player in draft.game.players:
        if player.seated and player.seat in {*gone, *displaced(was, wished)}:
            draft.play(Remove(player.seat))
    before = dict(enumerate(was.players, 1))
    for seat, (name, bot) in enumerate(wished.players, 1):
        if before.get(seat) != (name, bot) or seat in displaced(was, wished):
            _seat(draft, seat, name, bot)
    draft.set_desk(adopted=wished)
    draft.game = replace(draft.game, undo=())  # or Back would take the edit away for good


def _mark(seat: SeatConfig) -> str:
    return seat.cards[0] if seat.cards else seat.board_id or seat.board or ""


def _change_rules(draft: Draft, was: Adopted, wished: Adopted) -> None:
    variant, rules = draft.game.coming or (draft.game.variant, draft.game.rules)
    old = asdict(was.rules)
    edits = {rule: value for rule, value in asdict(wished.rules).items() if value != old[rule]}
    if "target_score" in edits:
        edits["hands"] = wished.rules.hands  # a number of hands would override it
    variant = variant if was.variant == wished.variant else wished.variant
    draft.play(ChangeRules(variant, replace(rules, **edits)))


def _seat(draft: Draft, seat: int, name: str, bot: bool) -> None:
    for other in draft.game.players:
        if other.seated and other.seat != seat and other.name.casefold() == name.casefold():
            draft.play(Rename(other.seat, f"{other.name[:16]} ({other.seat})"))
    player = draft.game.player(seat) if seat <= len(draft.game.players) else None
    if player and player.seated and player.bot != bot:
        draft.play(Remove(seat))
    if not player or not draft.game.player(seat).seated:
        draft.play(SeatPlayer(seat, name, bot))
    elif player.name != name:
        draft.play(Rename(seat, name))
        if seat in draft.desk.pairings:  # a new name in the file may be a new person
            revoke(draft, seat)
