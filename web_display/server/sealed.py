"""The sealed layer beneath the phone's and the console's pages.

A page's request arrives inside a sealed one, with the browser's secret. It is then served like
any other, and whatever it is answered is sealed in turn. So a route needs to know nothing of
this: it calls `visitor.phone()`, which refuses a request that came in the clear.

All answers of one kind (JSON, page or picture) are padded to one size, so a length hides the rest.
"""

import time
from base64 import b64encode, urlsafe_b64decode
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import unquote

from flask import Blueprint, Response, abort, current_app, request
from pydantic import BaseModel, Field

from web_display.server.limits import LATE_SECONDS
from web_display.server.visitor import PHONE, digest

if TYPE_CHECKING:
    from web_display.server.channel import Channels, Replies

KB = 1024
# By the first word of the content's type. Tests hold every phone's page and card well under these.
SIZES = {"application": 1 * KB, "text": 8 * KB, "image": 32 * KB}
# A cached face is ready sooner, which would betray it. So answers wait for a multiple of this.
PICTURE_STEP = 0.1
BYTES = "application/octet-stream"


class Head(BaseModel):
    """The first line of a request's text. The rest is its body."""

    method: Literal["GET", "POST"]
    path: Annotated[str, Field(pattern=r"^/[!-~]*$")]
    secret: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    age: float  # of the channel when this was sent, in seconds by the browser's clock


def sealed_layer() -> Blueprint:
    layer = Blueprint("sealed", __name__)

    @cache
    def channels() -> "Channels":
        # A table that no phone or console visits is spared the library's memory.
        from web_display.server.channel import Channels

        return Channels()

    @layer.post("/sealed/hello")
    def hello() -> Response:
        try:
            return Response(channels().open(request.get_data()), mimetype=BYTES)
        except ValueError:
            abort(400)

    @layer.route("/sealed", methods=["GET", "POST"])
    def carry() -> Response:
        """An EventSource can send nothing but an address, so a stream's request is in that."""
        if PHONE in request.environ:
            abort(400)
        try:
            box = request.get_data() or urlsafe_b64decode(request.args.get("box", ""))
            text, age, replies = channels().unseal(box) or abort(410)
            line, _, body = text.partition(b"\n")
            head = Head.model_validate_json(line)
        except ValueError:
            abort(400)
        # Otherwise a request that never arrived could be sent from a recording, much later.
        if age > head.age + LATE_SECONDS:
            abort(410)
        return _answer(head, body, replies)

    return layer


def _answer(head: Head, body: bytes, replies: "Replies") -> Response:
    began = time.monotonic()
    path, _, query = head.path.partition("?")
    environ = request.environ | {
        "REQUEST_METHOD": head.method,
        "PATH_INFO": unquote(path, "latin-1"),
        "QUERY_STRING": query,
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": BytesIO(body),
        PHONE: digest(head.secret),
    }
    inner = Response.from_app(current_app.wsgi_app, environ)
    kind = (inner.mimetype or BYTES).partition("/")[0]

    def seal(content: bytes) -> bytes:
        status = f"{inner.status_code} {inner.mimetype}\n".encode()
        return replies.seal(status + content, SIZES.get(kind, KB))

    def frames() -> Iterator[bytes]:
        for frame in inner.iter_encoded():
            is_heartbeat = not frame.startswith(b"data:")
            yield frame if is_heartbeat else b"data: " + b64encode(seal(frame)) + b"\n\n"

    if inner.mimetype == "text/event-stream":
        stream = Response(frames(), headers=inner.headers)
        stream.call_on_close(inner.close)
        return stream
    with inner:
        sealed = seal(inner.get_data())
    if kind == "image":
        time.sleep((began - time.monotonic()) % PICTURE_STEP)
    return Response(sealed, mimetype=BYTES)
