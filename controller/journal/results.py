"""The part of the migration to format 3 that needs the events.

An older state does not say which credits were won and which bought, nor who has left the match.
"""

from collections.abc import Callable, Iterator
from itertools import groupby

from controller.engine.events import Dealt
from controller.engine.names import is_unnamed
from controller.engine.scores import MAX_ROSTER
from controller.engine.state import Game, Player
from controller.engine.variant import Phase
from controller.journal.accounts import accounts
from controller.journal.hand import STEPS, read_hand
from controller.journal.records import Record, read_event


def add_results(game: Game, records: Callable[[], Iterator[Record]]) -> None:
    """`records` gives every event, in no order."""
    last_dealt: dict[str, int] = {}
    matches: dict[int, int] = {}  # the number of the match, by the key of each deal
    for record in records():
        if record.kind == "Dealt" and isinstance(deal := read_event(record), Dealt):
            matches[record.key] = deal.match
            last_dealt |= {p.name: max(record.key, last_dealt.get(p.name, 0)) for p in deal.players}
    computers = {player.name for player in game.players if player.bot}
    names = sorted(last_dealt, key=lambda name: (-last_dealt[name], name))
    game.roster = tuple(n for n in names if n not in computers and not is_unnamed(n))[:MAX_ROSTER]

    earlier = max((key for key, match in matches.items() if match != game.match), default=0)
    first = min((key for key in matches if key > earlier), default=None)
    if first is None or game.phase == Phase.LOBBY:
        return
    latest = {record.key: record for record in records() if record.key >= first}
    hands = groupby((latest[key] for key in sorted(latest)), lambda record: record.key // STEPS)
    events = [event for hand in hands for event in read_hand(*hand).in_match()]
    assert isinstance(events[0], Dealt)
    found = {player.name: player for player in accounts(events[0], events)}
    for player in game.seated():
        # Once the match is over, a player may have been renamed since its last event.
        account = found.pop(player.name, player if game.ended else Player(player.seat))
        player.net, player.played = account.net, account.played
    game.departed = tuple(player for player in found.values() if not player.seated)
