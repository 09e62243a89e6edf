"""History as CSV or JSON, a hand at a time, so that any amount takes little memory."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, astuple
from datetime import UTC, datetime
from typing import Any

from controller.game.events import Pulsed, Shown
from controller.journal.hand import Hand
from controller.journal.history import History
from controller.journal.records import event_fields
from controller.journal.tally import COUNTS, count_seat

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")

HAND_COLUMNS = (
    *("match_id", "hand_id", "hand", "dealt_at", "variant", "ending", "seat", "name", "outcome"),
    *("cards", "category", "total", "points", "credits", "exchanged", "locks"),
)


def hands_csv(history: History, match_id: int | None) -> Iterator[str]:
    yield BOM + _lines([HAND_COLUMNS])
    for match, hand in history.every_hand(match_id):
        yield _lines(_hand_rows(match, hand))


def players_csv(history: History, match_id: int | None) -> Iterator[str]:
    yield BOM + _lines([("name", *COUNTS), *map(astuple, history.statistics(match_id))])


def history_json(history: History, match_id: int | None) -> Iterator[str]:
    players = [asdict(tally) for tally in history.statistics(match_id)]
    yield f'{{"format": 1, "players": {json.dumps(players, ensure_ascii=False)}, "hands": ['
    for index, (match, hand) in enumerate(history.every_hand(match_id)):
        steps = [
            {"event": type(step.event).__name__, "at": _time(step.at), "undone": step.undone}
            | event_fields(step.event)
            for step in hand.steps
        ]
        record = {"id": hand.id, "match_id": match, "ending": _ending(hand), "steps": steps}
        yield (",\n" if index else "\n") + json.dumps(record, ensure_ascii=False)
    yield "\n]}\n"


EXPORTS: dict[str, Callable[[History, int | None], Iterator[str]]] = {
    "hands.csv": hands_csv,
    "players.csv": players_csv,
    "history.json": history_json,
}


def _hand_rows(match: int, hand: Hand) -> Iterator[list[Any]]:
    deal = hand.deal
    common = [match, hand.id, deal.hand, _time(hand.steps[0].at), deal.variant.id, _ending(hand)]
    shown = {event.seat: event for event in hand.standing(Shown)}
    pulses = hand.standing(Pulsed)
    for player in deal.players:
        count, show = count_seat(hand, player.seat), shown.get(player.seat)
        outcome = next((word for word in ("won", "tied", "folded") if count[word]), "lost")
        locks = (sorted(p.locks[player.seat]) for p in pulses if player.seat in p.locks)
        counts = hand.result and not hand.void
        yield [
            *(*common, player.seat, player.name, outcome if counts else ""),
            *((" ".join(show.cards), show.worth.category, show.worth.total) if show else [""] * 3),
            *((count["points"], count["credits"]) if counts else ("", "")),
            count["exchanged"],
            "".join(f"[{' '.join(map(str, places))}]" for places in locks),
        ]


def _ending(hand: Hand) -> str:
    return hand.result.how if hand.result else "unfinished"


def _time(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _lines(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    # Quoting all text also keeps a name whole where the locale splits cells at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: Any) -> Any:
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_SIGNS):
        return f"'{cell}"
    return cell
