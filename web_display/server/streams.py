"""Server-Sent Events: each stream sends what a page should show, whenever that differs."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from flask import Flask, Response, current_app, request
from werkzeug.exceptions import ServiceUnavailable

from controller.language import _, speaking, spoken
from controller.views.feed import Feed, log_failure
from controller.views.private import Views
from controller.views.public import PublicView
from web_display.server.audience import GUESTS, KIOSK, WALLS, Audience, Listener, Pool
from web_display.server.limits import HEARTBEAT_SECONDS
from web_display.server.sites import from_loopback
from web_display.server.visitor import PHONE

CONNECTION = "sabacc.connection"  # the WSGI key under which the server offers the connection

# A page's script cannot see a comment, and a JSON reader should see nothing but the view.
PAGE_BEAT = b"event: beat\ndata: 1\n\n"
SILENT_BEAT = b": beat\n\n"

PICTURES_WAIT = 0.2  # the longest that they wait for a change to reach the screens

RenderPublic = Callable[[PublicView], str]
Frames = Callable[[Views], bytes]


def wall_stream(render: RenderPublic) -> Response:
    """HTML in the table's language, rendered once for all who pass the same function."""
    streams = _streams()
    pools = (KIOSK if from_loopback() else WALLS, GUESTS)
    return streams.open(streams.shared(render), pools, PAGE_BEAT)


def overlay_stream(render: RenderPublic) -> Response:
    """As `wall_stream`, as a guest: OBS may share an address with the wall, which has one place."""
    streams = _streams()
    return streams.open(streams.shared(render), (GUESTS,), PAGE_BEAT)


def json_stream(render: RenderPublic) -> Response:
    """As `wall_stream`, for programs, which are guests."""
    streams = _streams()
    return streams.open(streams.shared(render), (GUESTS,), SILENT_BEAT)


def private_stream(render: Callable[[Views], str], pool: Pool) -> Response:
    """HTML for one page, in its own language. `render` runs after the request has ended."""
    streams, language = _streams(), spoken()

    def frames(views: Views) -> bytes:
        with streams.one_at_a_time, streams.app.app_context(), speaking(language):
            return _frame(render(views))

    return streams.open(frames, (pool,), PAGE_BEAT)


def turn_to_draw() -> AbstractContextManager[None]:
    """A deal asks for 32 faces, and each takes 3 MB to draw. They go singly, and after frames."""
    return _streams().turn_to_draw()


def _streams() -> "Streams":
    streams: Streams = current_app.extensions["streams"]
    return streams


def _frame(text: str) -> bytes:
    lines = filter(None, map(str.lstrip, text.rstrip().replace("\r", "\n").split("\n")))
    return ("data: " + "\ndata: ".join(lines) + "\n\n").encode()


class _SharedFrames:
    def __init__(self, app: Flask, render: RenderPublic) -> None:
        self._app = app
        self._render = render
        self._lock = threading.Lock()
        self._public: PublicView | None = None
        self._frame = b""

    def __call__(self, views: Views) -> bytes:
        with self._lock:
            if views.public is not self._public:
                with self._app.app_context(), speaking(views.public.language):
                    self._frame = _frame(self._render(views.public))
                self._public = views.public
            return self._frame


class Streams:
    def __init__(self, app: Flask, feed: Feed) -> None:
        self.app = app
        # Nine pages rendering at once would leave the pulse a tenth of the interpreter.
        self.one_at_a_time = threading.Lock()
        self._drawing = threading.Lock()
        self._gave_way_to: Views | None = None
        self._feed = feed
        self.audience = Audience(feed)
        self._shared: dict[RenderPublic, Frames] = {}

    def shared(self, render: RenderPublic) -> Frames:
        return self._shared.setdefault(render, _SharedFrames(self.app, render))

    @contextmanager
    def turn_to_draw(self) -> Iterator[None]:
        with self._drawing:
            # Once for each change, or a stalled phone would hold up every picture.
            if self._gave_way_to is not self._feed.latest:
                self.audience.give_way(GUESTS, PICTURES_WAIT)
                self._gave_way_to = self._feed.latest
            yield

    def open(self, frames: Frames, pools: Sequence[Pool], beat: bytes) -> Response:
        environ = request.environ
        listener = Listener(request.remote_addr or "", environ.get(CONNECTION), environ.get(PHONE))
        if not self.audience.admit(listener, pools):
            full = _("Too many people are watching this table. Try again in a moment.")
            raise ServiceUnavailable(full, retry_after=HEARTBEAT_SECONDS)
        if listener.connection:
            listener.connection.streaming = True
        response = Response(self._follow(listener, frames, beat), mimetype="text/event-stream")
        response.headers["X-Accel-Buffering"] = "no"  # or nginx holds frames back
        response.call_on_close(lambda: self.audience.leave(listener))
        return response

    def _follow(self, listener: Listener, frames: Frames, beat: bytes) -> Iterator[bytes]:
        seen, sent, beat_due = None, b"", 0.0
        while not listener.dismissed:
            closed, views = self._feed.closed, self._feed.latest
            try:
                frame = sent if views is seen else frames(views)
            except Exception as error:
                log_failure(error, "a page")
                return
            if frame != sent or time.monotonic() >= beat_due:
                yield beat if frame == sent else frame
                beat_due = time.monotonic() + HEARTBEAT_SECONDS
            if closed:  # only now, since the last views say that the table is shutting down
                return
            seen, sent = views, frame
            self.audience.wait(listener, seen, beat_due - time.monotonic())
