"""Who stands where on the wall: round the table, and on the chart."""

from typing import NamedTuple

from controller.engine.state import Standing
from controller.views.public import PublicSeat, PublicView

MOST_HANDS = 40
ONE_ROW = 3  # so few seats all face the room from one side


def sides(view: PublicView) -> tuple[tuple[PublicSeat, ...], tuple[PublicSeat, ...]]:
    """The far side and the near side, each from the left, so that play runs clockwise."""
    if len(view.seats) <= ONE_ROW:
        return (), view.seats
    half = (len(view.seats) + 1) // 2
    return view.seats[:half], view.seats[half:][::-1]


def evening_places(view: PublicView) -> list[tuple[int, Standing]]:
    """Best first, by wins and then by score. Those who are level share a place."""
    merits = [(row.wins, row.score) for row in view.standings]
    return [
        (1 + merits.index(merit), row) for merit, row in zip(merits, view.standings, strict=True)
    ]


class Chart(NamedTuple):
    """The match's scores as lines in a box 100 wide and 100 high."""

    lines: dict[int, list[str]]  # by seat: "x,y" after each hand
    levels: list[tuple[int, float]]  # a score and its y
    first_hand: int
    last_hand: int


def score_chart(view: PublicView) -> Chart | None:
    if not view.chart:
        return None
    rows = view.chart[-MOST_HANDS:]
    if len(view.chart) <= MOST_HANDS:
        rows = ((0,) * len(view.seats), *rows)  # the whole match fits, so from its start
    scores = {
        # A seat added during the match is missing from the earlier rows.
        seat.seat: [row[seat.seat - 1] if seat.seat <= len(row) else 0 for row in rows]
        for seat in view.seats
        if seat.played  # a newcomer's flat line would pass for that of whoever left the seat
    }
    every = [0, *(score for line in scores.values() for score in line)]
    low, high = min(every), max(*every, 1)
    step = _step(high - low)

    def y(score: int) -> float:
        return round(100 * (high - score) / (high - low), 1)

    return Chart(
        {
            seat: [f"{100 * i / (len(line) - 1):.1f},{y(score)}" for i, score in enumerate(line)]
            for seat, line in scores.items()
        },
        [(score, y(score)) for score in range(low + -low % step, high + 1, step)],
        max(view.hand - len(rows) + 1, 0),
        view.hand,
    )


def _step(span: int) -> int:
    """The least round number that covers the span in four steps."""
    unit = 1
    while 5 * unit * 4 < span:
        unit *= 10
    return next(size * unit for size in (1, 2, 5) if size * unit * 4 >= span)
