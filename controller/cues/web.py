"""Cues that call a web address. Only the answer's status is read, and no redirect is followed."""

import asyncio
import threading
import time
from base64 import b64encode
from collections.abc import Sequence
from string import punctuation
from urllib.parse import quote, unquote_to_bytes, urlsplit

import aiohttp
from yarl import URL

from controller.config.cues import CueConfig, is_json
from controller.cues import sending
from controller.cues.cue import Cue
from controller.cues.lookup import Lookup
from controller.cues.sending import Failure, FailureLog, Outbox, Waiting, failure_of

RETRY_SECONDS = (0.2, 0.5, 1.0)  # the pause before each further try
LOOK_UP_SECONDS = 60.0  # how soon an idle table learns of a receiver's new address


class NotTaken(Failure):
    """The receiver has certainly not acted on the call, so another try cannot fire a cue twice."""


def receiver_of(url: str) -> str:
    """The scheme, host and port. The rest of the URL may hold a token, so it is never shown."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower()
    return f"{parts.scheme}://{host.removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def request(lookup: Lookup, url: str, body: str | None = None) -> int:
    """Send a GET, or a POST if there is a body, and return the status."""
    try:
        return asyncio.run(_request(lookup, url, body))
    except aiohttp.ClientConnectorError as error:
        failure = failure_of(error.os_error)
        raise NotTaken(failure.cause, failure.remedy) from None
    except OSError as error:
        raise failure_of(error) from None
    except aiohttp.ServerDisconnectedError:
        raise failure_of(ConnectionError()) from None
    except (aiohttp.ClientError, ValueError):
        remedy = "Check the host and port, and whether it wants https://."
        raise Failure("gave no HTTP answer", remedy) from None


async def _request(lookup: Lookup, url: str, body: str | None) -> int:
    parts, headers = urlsplit(url), {"User-Agent": "sabacc-table"}
    if parts.username is not None:
        login = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
        headers["Authorization"] = f"Basic {b64encode(login).decode()}"
    if body is not None:
        kind = "application/json" if is_json(body) else "text/plain; charset=utf-8"
        headers["Content-Type"] = kind
    # The path goes as it was written. The library would tidy it, and could so spoil a token.
    path = quote((parts.path or "/") + (parts.query and f"?{parts.query}"), safe=punctuation)
    method, data = ("GET", None) if body is None else ("POST", body.encode())
    target = URL(f"{URL(receiver_of(url))}{path}", encoded=True)
    connector = aiohttp.TCPConnector(resolver=lookup, force_close=True)
    async with (
        asyncio.timeout(sending.PATIENCE),
        aiohttp.ClientSession(connector=connector, headers=headers) as session,
        session.request(method, target, data=data, allow_redirects=False) as answer,
    ):
        return answer.status


def _check(status: int) -> None:
    cause = f"answered with status {status}"
    if status in (429, 503):
        raise NotTaken(cause, "It is too busy. Give it fewer cues, or restart it.")
    if status in (401, 403):
        raise Failure(cause, "Check the password or token in its url, and any PIN on the receiver.")
    if status >= 400:
        raise Failure(cause, "Check its url and body against the receiver's manual.")
    if status >= 300:
        raise Failure(cause, "A cue follows no redirect: write the address that it leads to.")


class Receiver:
    """One host and port. Its own thread makes one call at a time, so it hears cues in order."""

    def __init__(self, address: str) -> None:
        self.outbox = Outbox[CueConfig]()
        self.logs: dict[str, FailureLog] = {}  # by URL, since one path may be wrong and not another
        self.thread = threading.Thread(target=self._run, name="cue", daemon=True)
        self._lookup = Lookup(urlsplit(address).hostname or "")
        self._last_took = 0.0

    def _run(self) -> None:
        while not self.outbox.closed.is_set():
            self._lookup.refresh()
            for waiting in self.outbox.take(LOOK_UP_SECONDS) or ():
                if waiting.stale or self.outbox.closed.is_set() or self._gives_way(waiting):
                    continue
                log, began = self.logs[waiting.item.url], time.monotonic()
                try:
                    self._deliver(waiting)
                except Failure as failure:
                    if not self.outbox.closed.is_set():  # or it is advice to a stopped table
                        log.failed(failure)
                else:
                    log.worked()
                self._last_took = time.monotonic() - began

    def _gives_way(self, waiting: Waiting[CueConfig]) -> bool:
        """Whether to skip this call, because a slow lamp would then miss the latest cue."""
        latest = self.outbox.latest or waiting
        too_late = latest.age + self._last_took > sending.STALE_AFTER
        return too_late and latest.item.on != waiting.item.on

    def _deliver(self, waiting: Waiting[CueConfig]) -> None:
        self._lookup.wait()
        if waiting.stale:  # looking a name up has no time limit
            raise Failure("was found too late for a cue", "Write its IP address in url.")
        for pause in *RETRY_SECONDS, None:
            try:
                _check(request(self._lookup, waiting.item.url, waiting.item.body))
                return
            except NotTaken:
                self._lookup.refresh()
                if pause is None or self.outbox.closed.wait(pause) or waiting.stale:
                    raise


class WebCues:
    def __init__(self, cues: Sequence[CueConfig]) -> None:
        self._cues = cues
        addresses = [receiver_of(cue.url) for cue in cues]
        self._receivers = {address: Receiver(address) for address in set(addresses)}
        for number, (cue, address) in enumerate(zip(cues, addresses, strict=True), 1):
            log = FailureLog(f"Cue {number}'s receiver, {address},")
            self._receivers[address].logs.setdefault(cue.url, log)

    def start(self) -> None:
        for receiver in self._receivers.values():
            receiver.thread.start()

    def send(self, cues: Sequence[Cue]) -> None:
        for wanted in (each for cue in cues for each in self._cues if each.on == cue.name):
            self._receivers[receiver_of(wanted.url)].outbox.put(wanted)

    def close(self) -> None:
        for receiver in self._receivers.values():
            receiver.outbox.close()
