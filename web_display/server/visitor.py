"""Who is asking. Each browser has one secret, and the table knows the browser by its digest."""

import hashlib

from flask import abort, current_app, request

from controller.language import _

PHONE = "sabacc.phone"  # the WSGI key under which the sealed layer gives the digest
CONSOLES = "consoles"  # the key, among the app's extensions, of the browsers that are signed in


def digest(secret: str) -> str:
    """The prefix makes worthless the secrets that the first release sent in the clear."""
    return hashlib.sha256(f"sealed {secret}".encode()).hexdigest()


def phone() -> str:
    """This browser's digest, for `Order.phone`. A request that came in the clear is refused."""
    if PHONE not in request.environ:
        abort(403, _("This address answers only the table's own pages. Load the page again."))
    return str(request.environ[PHONE])


def is_dealer(browser: str) -> bool:
    """Whether the browser with this digest is signed in. A stream may ask as it renders."""
    return browser in current_app.extensions[CONSOLES]


def has_been_dealer(browser: str) -> bool:
    return bool(current_app.extensions[CONSOLES].has_been(browser))
