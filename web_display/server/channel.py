"""The table's end of a sealed channel: X25519, HKDF-SHA256 and ChaCha20-Poly1305.

Each end makes a new key pair for each channel, so no stored secret opens a recording. The
browser numbers its requests, and the table takes each number once. A nonce is that number and
the reply's place among the replies to it, so none is used twice under one key.

    request   the table's public key (32) | number (4) | sealed: length (4), text, zeros
    reply     sealed: length (4), deflated text, zeros

static/sealed.js is the other end.
"""

import hmac
import secrets
import threading
import time
import zlib
from itertools import count

# Not `cryptography`, which the live cards' certificate needs: that would hold 8 MB more.
from nacl.bindings import crypto_aead_chacha20poly1305_ietf_decrypt as decrypt
from nacl.bindings import crypto_aead_chacha20poly1305_ietf_encrypt as encrypt
from nacl.bindings import crypto_scalarmult, crypto_scalarmult_base
from nacl.exceptions import CryptoError

from web_display.server.limits import CHANNELS

KEY = 32
PURPOSE = b"sabacc sealed channel 1"
OVERTAKEN = 64  # how many later requests may arrive before an earlier one


class Replies:
    """Seals the answer to one request, or each frame of its stream."""

    def __init__(self, key: bytes, number: int) -> None:
        self._key = key
        self._nonces = (nonce(number, index) for index in count())

    def seal(self, text: bytes, size: int) -> bytes:
        """Pads to `size`, or to the first doubling of it that is large enough."""
        packed = zlib.compress(text)
        packed = len(packed).to_bytes(4) + packed
        while size < len(packed):
            size *= 2
        return encrypt(packed.ljust(size, b"\0"), None, next(self._nonces), self._key)


class _Channel:
    def __init__(self, keys: tuple[bytes, bytes], opened: float) -> None:
        self.request_key, self.reply_key = keys
        self.opened = opened
        self._newest = 0
        self._taken = 0  # bit N is set once the number that is N before the newest has come

    def take(self, number: int) -> bool:
        """Mark the number as used. False if it already was, or is too old to tell."""
        if number > self._newest:
            self._taken = (self._taken << min(number - self._newest, OVERTAKEN)) % 2**OVERTAKEN
            self._newest = number
        behind = self._newest - number
        if behind >= OVERTAKEN or self._taken >> behind & 1:
            return False
        self._taken |= 1 << behind
        return True


class Channels:
    """The open channels. A browser whose channel was forgotten simply opens another."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: dict[bytes, _Channel] = {}  # by the table's public key, the idlest first

    def open(self, theirs: bytes) -> bytes:
        """Returns the table's public key. Raises ValueError if the browser's is not a key."""
        if len(theirs) != KEY:
            raise ValueError("a key of the wrong length")
        private = secrets.token_bytes(KEY)
        try:
            ours, shared = crypto_scalarmult_base(private), crypto_scalarmult(private, theirs)
        except CryptoError:
            raise ValueError("a key that gives no secret") from None
        with self._lock:
            self._open[ours] = _Channel(derive_keys(shared, theirs, ours), time.monotonic())
            if len(self._open) > CHANNELS:
                del self._open[next(iter(self._open))]
        return ours

    def unseal(self, box: bytes) -> tuple[bytes, float, Replies] | None:
        """A request's text, its channel's age in seconds, and the way to answer it.

        None if the channel is unknown, or the request was altered or has come before.
        """
        name, number = box[:KEY], int.from_bytes(box[KEY : KEY + 4])
        with self._lock:
            if not (channel := self._open.get(name)):
                return None
            try:
                padded = decrypt(box[KEY + 4 :], None, nonce(number, 0), channel.request_key)
            except (CryptoError, ValueError):  # the latter if it is too short to hold a tag
                return None
            if not channel.take(number):
                return None
            self._open[name] = self._open.pop(name)
        return unpad(padded), time.monotonic() - channel.opened, Replies(channel.reply_key, number)


def derive_keys(shared: bytes, browser: bytes, table: bytes) -> tuple[bytes, bytes]:
    """The keys for requests and for replies, from the shared secret and both public keys."""
    # The first two blocks of HKDF (RFC 5869), with no salt.
    extracted, info = hmac.digest(bytes(KEY), shared, "sha256"), PURPOSE + browser + table
    first = hmac.digest(extracted, info + b"\1", "sha256")
    return first, hmac.digest(extracted, first + info + b"\2", "sha256")


def nonce(number: int, index: int) -> bytes:
    return number.to_bytes(4) + index.to_bytes(8)


def unpad(padded: bytes) -> bytes:
    return padded[4 : 4 + int.from_bytes(padded[:4])]
