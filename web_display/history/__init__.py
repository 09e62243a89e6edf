"""The /history pages: the season, past evenings and matches, statistics, replays and exports."""

import threading
from itertools import chain
from typing import TypeVar

from flask import Blueprint, Response, abort, render_template, request

from controller.engine.events import Pulsed, Shown
from controller.journal.errors import JournalError
from controller.journal.export import EXPORTS
from controller.journal.history import MAX_ID, History, Page, page_of
from controller.journal.season import season
from controller.journal.tally import shares
from controller.language import _
from web_display.history.chart import chart
from web_display.server.app import audience_pages

MAX_EXPORTS = 1  # at once: a long one keeps a core busy

T = TypeVar("T")


def history_pages(history: History) -> Blueprint:
    pages = audience_pages("history")
    pages.context_processor(lambda: {"Pulsed": Pulsed, "Shown": Shown})
    exports = threading.BoundedSemaphore(MAX_EXPORTS)

    @pages.get("/history", strict_slashes=False)
    def matches() -> str:
        page = _within(history.matches(_number("page") or 1))
        every = history.evenings() if page.number == 1 else []
        members = season(every)
        return render_template(
            "history/matches.html",
            page=page,
            hands=history.size()[1],
            evenings=every,
            members=members,
            chart=chart(members),
            tallies=history.statistics() if page.number == 1 else [],
        )

    @pages.get("/history/evenings")
    def evenings() -> str:
        page = _within(page_of(history.evenings()[::-1], _number("page") or 1))
        return render_template("history/evenings.html", page=page)

    @pages.get(f"/history/evening/<int(min=1, max={MAX_ID}):number>")
    def evening(number: int) -> str:
        every = history.evenings()
        found = every[number - 1] if number <= len(every) else abort(404)
        page = _within(history.matches_of(found, _number("page") or 1))
        return render_template("history/evening.html", evening=found, page=page, last=len(every))

    @pages.get(f"/history/match/<int(min=1, max={MAX_ID}):match_id>")
    def match(match_id: int) -> str:
        found = history.match(match_id) or abort(404)
        page = _within(history.hands(found, _number("page") or 1))
        return render_template(
            "history/match.html",
            match=found,
            page=page,
            lobby=history.lobby(match_id) if page.number == 1 else (),
            tallies=history.statistics(match_id),
        )

    @pages.get(f"/history/hand/<int(min=1, max={MAX_ID}):hand_id>")
    def hand(hand_id: int) -> str:
        replay = history.replay(hand_id) or abort(404)
        return render_template(
            "history/hand.html", replay=replay, hand=replay.hand, shares=shares(replay.hand)
        )

    @pages.get("/history/export/<name>")
    def export(name: str) -> Response:
        match_id = _number("match")
        if name not in EXPORTS or (match_id or 0) > history.size()[0]:
            abort(404)
        chunks = EXPORTS[name](history, match_id)
        first = next(chunks)  # so that an unreadable journal is an error, not an empty file
        if not exports.acquire(blocking=False):
            abort(503, _("Another export is under way. Try again in a moment."))
        prefix = f"sabacc-match-{match_id}" if match_id else "sabacc"
        response = Response(
            chain([first], chunks),
            mimetype="text/csv" if name.endswith(".csv") else "application/json",
            headers={"Content-Disposition": f"attachment; filename={prefix}-{name}"},
        )
        response.call_on_close(exports.release)
        return response

    @pages.errorhandler(JournalError)
    def unreadable(error: JournalError) -> tuple[str, int]:
        message = _(
            "This part of the history cannot be read. "
            "The host can stop the table and run “sabacc history repair”."
        )
        return render_template("server/error.html", code=503, message=message), 503

    return pages


def _number(name: str) -> int | None:
    if (text := request.args.get(name)) is None:
        return None
    if not (text.isascii() and text.isdigit() and len(text) <= 10 and 1 <= int(text) <= MAX_ID):
        abort(400, _("“%(name)s” in the address must be a whole number, from 1.") % {"name": name})
    return int(text)


def _within(page: Page[T]) -> Page[T]:
    return page if page.number <= page.pages else abort(404)
