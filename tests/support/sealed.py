"""The browser's end of the sealed channel, in Python, so that tests go through the real layer.

Its ciphers come from another library than the table's, so each checks the other.
"""

import json
import re
import secrets
import time
import zlib
from base64 import b64decode, urlsafe_b64encode
from contextlib import closing
from io import BytesIO
from itertools import count
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from flask.testing import FlaskClient
from werkzeug.wsgi import ClosingIterator, get_input_stream

from web_display.server.channel import PURPOSE, nonce, unpad
from web_display.server.visitor import digest

# What a page asks for through the channel, besides all that it posts.
PRIVATE = re.compile(r"/(seat|dealer)/(?!static/)")


class Reply(NamedTuple):
    status: int
    mimetype: str
    body: bytes


class Line:
    """One channel, with no I/O. Post `hello` to /sealed/hello, and give the answer to `agree`."""

    def __init__(self, secret):
        self.secret = secret
        self.opened = time.monotonic()
        self._private = X25519PrivateKey.generate()
        self.hello = self._private.public_key().public_bytes_raw()
        self._numbers = count(1)

    def agree(self, theirs):
        shared = self._private.exchange(X25519PublicKey.from_public_bytes(theirs))
        self._name = theirs
        keys = HKDF(SHA256(), 64, None, PURPOSE + self.hello + theirs).derive(shared)
        self._out, self._back = ChaCha20Poly1305(keys[:32]), ChaCha20Poly1305(keys[32:])

    def seal(self, method, path, body=b""):
        """The sealed request, and a function that opens each of its replies in turn."""
        age = time.monotonic() - self.opened
        head = {"method": method, "path": path, "secret": self.secret, "age": age}
        text = json.dumps(head).encode() + b"\n" + body
        number, replies = next(self._numbers), count()

        def unseal(box):
            padded = self._back.decrypt(nonce(number, next(replies)), box, None)
            line, _, content = zlib.decompress(unpad(padded)).partition(b"\n")
            status, mimetype = line.decode().split()
            return Reply(int(status), mimetype, content)

        sealed = self._out.encrypt(nonce(number, 0), len(text).to_bytes(4) + text, None)
        return self._name + number.to_bytes(4) + sealed, unseal


def stream_address(box):
    return f"/sealed?box={urlsafe_b64encode(box).decode()}"


class SealedClient(FlaskClient):
    """Flask's test client, with a browser's secret. It seals what a page would, and unseals."""

    def __init__(self, app):
        super().__init__(app, app.response_class)
        self.secret = secrets.token_hex(32)

    @property
    def phone(self):
        """The digest by which the table knows this browser."""
        return digest(self.secret)

    def page(self, path, **options):
        """A page's HTML. One that comes empty is filled with its stream's first frame."""
        html = self.get(path, **options).text
        if not (empty := re.search(r'<main data-stream="([^"]+)"[^>]*>(?=</main>)', html)):
            return html
        with closing(self.get(empty[1], buffered=False, **options)) as stream:
            frame = re.sub(r"(?m)^data: ", "", next(stream.response).decode())
        return html[: empty.end()] + frame + html[empty.end() :]

    def run_wsgi_app(self, environ, buffered=False):
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        posted = method == "POST" and not path.startswith(("/api/", "/sealed"))
        if not (posted or (method == "GET" and PRIVATE.match(path))):
            return super().run_wsgi_app(environ, buffered)
        line, body = Line(self.secret), get_input_stream(environ).read()
        answer, status, headers = self._post(environ, "/sealed/hello", line.hello)
        if status != "200 OK":
            return answer, status, headers
        line.agree(_whole(answer))
        box, unseal = line.seal(method, f"{path}?{environ['QUERY_STRING']}", body)
        answer, status, headers = self._post(environ, "/sealed", box)
        if status != "200 OK":
            return answer, status, headers
        if headers["Content-Type"].startswith("text/event-stream"):
            frames = (unseal(b64decode(f[5:])).body if f[:5] == b"data:" else f for f in answer)
            return ClosingIterator(frames, answer.close), status, headers
        reply = unseal(_whole(answer))
        headers.update({"Content-Type": reply.mimetype, "Content-Length": len(reply.body)})
        return [reply.body], str(reply.status), headers

    def _post(self, environ, path, body):
        outer = {"REQUEST_METHOD": "POST", "PATH_INFO": path, "QUERY_STRING": ""}
        content = {"CONTENT_LENGTH": str(len(body)), "wsgi.input": BytesIO(body)}
        return super().run_wsgi_app(environ | outer | content)


def _whole(answer):
    with closing(answer):
        return b"".join(answer)
