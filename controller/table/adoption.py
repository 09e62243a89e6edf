"""Taking up table.toml. An edit to it waits until no hand is under way."""

from controller.config.table import Config
from controller.game.commands import ChangeRules, Remove, Rename, SeatPlayer
from controller.game.play import new_game
from controller.journal.saved import Adopted, Desk, Saved
from controller.table.draft import Draft


def wishes(config: Config) -> Adopted:
    players = tuple((seat.name, seat.bot) for seat in config.seats)
    return Adopted(config.variant, config.rules, config.language, players)


def first_evening(wished: Adopted) -> Saved:
    game = new_game(wished.variant, wished.rules, wished.players)
    return Saved(game, Desk(wished, wished.language))


def adopt(draft: Draft, wished: Adopted) -> None:
    """Apply what has changed in the file, and leave the rest as the console set it."""
    was = draft.desk.adopted
    if was == wished or draft.game.in_hand:
        return
    if (was.variant, was.rules) != (wished.variant, wished.rules):
        draft.play(ChangeRules(wished.variant, wished.rules))
    if was.language != wished.language:
        draft.set_desk(language=wished.language)
    for player in draft.game.players[len(wished.players) : len(was.players)]:
        if player.seated:
            draft.play(Remove(player.seat))
    before = dict(enumerate(was.players, 1))
    for seat, (name, bot) in enumerate(wished.players, 1):
        if before.get(seat) != (name, bot):
            _seat(draft, seat, name, bot)
    draft.set_desk(adopted=wished)


def _seat(draft: Draft, seat: int, name: str, bot: bool) -> None:
    for other in draft.game.players:
        if other.seated and other.seat != seat and other.name.casefold() == name.casefold():
            draft.play(Rename(other.seat, f"{other.name[:16]} ({other.seat})"))
    player = draft.game.player(seat) if seat <= len(draft.game.players) else None
    if player and player.seated and player.bot == bot:
        if player.name != name:
            draft.play(Rename(seat, name))
        return
    if player and player.seated:
        draft.play(Remove(seat))
    draft.play(SeatPlayer(seat, name, bot))
