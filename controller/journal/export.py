"""History as CSV or JSON, a hand at a time, so that any amount takes little memory."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from controller.engine.events import Pulsed, Shown
from controller.journal.hand import Hand, Step
from controller.journal.history import History
from controller.journal.records import event_fields
from controller.journal.tally import COUNTS, shares

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")

HAND_COLUMNS = (
    *("match_id", "hand_id", "hand", "dealt_at", "variant", "ending", "seat", "name", "outcome"),
    *("cards", "category", "total", "points", "credits", "exchanged", "locks", "shared"),
)


def hands_csv(history: History, match_id: int | None) -> Iterator[str]:
    yield BOM + _lines([HAND_COLUMNS])
    for match, hand in history.every_hand(match_id):
        yield _lines(_hand_rows(match, hand))


def players_csv(history: History, match_id: int | None) -> Iterator[str]:
    yield BOM + _lines(
        [("name", *COUNTS), *(t.row().values() for t in history.statistics(match_id))]
    )


def history_json(history: History, match_id: int | None) -> Iterator[str]:
    players = [tally.row() for tally in history.statistics(match_id)]
    yield f'{{"format": 1, "players": {json.dumps(players, ensure_ascii=False)}, "hands": ['
    last_match = last_id = None
    for match, hand in history.every_hand(match_id):
        # The lobby is otherwise among the steps of the hand before.
        before = history.lobby(match) if match != last_match and hand.id - 1 != last_id else ()
        record = {"id": hand.id, "match_id": match, "ending": _ending(hand)}
        record |= {"before": _steps(before), "steps": _steps(hand.steps)}
        yield (",\n" if last_id else "\n") + json.dumps(record, ensure_ascii=False)
        last_match, last_id = match, hand.id
    yield "\n]}\n"


EXPORTS: dict[str, Callable[[History, int | None], Iterator[str]]] = {
    "hands.csv": hands_csv,
    "players.csv": players_csv,
    "history.json": history_json,
}


def _steps(steps: Iterable[Step]) -> list[dict[str, Any]]:
    return [
        {"event": type(step.event).__name__, "at": _time(step.at), "undone": step.undone}
        | event_fields(step.event)
        for step in steps
    ]


def _hand_rows(match: int, hand: Hand) -> Iterator[list[Any]]:
    deal = hand.deal
    common = [match, hand.id, deal.hand, _time(hand.steps[0].at), deal.variant.id, _ending(hand)]
    shown = {event.seat: event for event in hand.standing(Shown)}
    pulses = hand.standing(Pulsed)
    for share in shares(hand):
        count = share.count
        seat = share.seat if count["hands"] else 0  # a newcomer has none of the seat's cards
        show = shown.get(seat)
        outcome = next((word for word in ("won", "tied", "folded") if count[word]), "lost")
        locks = (sorted(pulse.locks[seat]) for pulse in pulses if seat in pulse.locks)
        counts = hand.result and not hand.void and count["hands"]
        yield [
            *(*common, share.seat, share.name, outcome if counts else ""),
            *((" ".join(show.cards), show.worth.category, show.worth.total) if show else [""] * 3),
            count["points"] if counts else "",
            count["credits"] if counts or (hand.result and count["credits"]) else "",
            count["exchanged"],
            "".join(f"[{' '.join(map(str, places))}]" for places in locks),
            count["shared"],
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
