"""The Flask application that every page stands on: language, checks, streams and errors."""

import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, jsonify, make_response, render_template, request
from jinja2 import FileSystemLoader, PrefixLoader
from werkzeug.datastructures import LanguageAccept
from werkzeug.exceptions import BadRequest, HTTPException, RequestEntityTooLarge

from controller.config.web import WebConfig
from controller.engine.refusal import Refused
from controller.language import LANGUAGES, _, gettext, ngettext, pgettext, speaking, spoken
from controller.views.feed import Feed, log_failure
from controller.words.messages import word
from web_display.server import phrases
from web_display.server.limits import MAX_BODY
from web_display.server.once import Once
from web_display.server.pictures import pictures
from web_display.server.sealed import sealed_layer
from web_display.server.sites import check_site, share_with_origins
from web_display.server.streams import Streams

AUDIENCES = Path(__file__).parents[1]
STATUS = {"not_yours": 403, "table_busy": 503}
POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
LANGUAGE_COOKIE = "sabacc_language"  # set by the switch on the page

# Python's own table overrules the system's. Windows' registry may call a script plain text, and a
# browser would then not run it.
mimetypes.knownfiles.clear()
for _suffix, _kind in mimetypes.MimeTypes().types_map[True].items():
    mimetypes.add_type(_kind, _suffix)


class BaseApp(Flask):
    def __init__(self, feed: Feed, web: WebConfig | None = None) -> None:
        super().__init__("web_display.server")
        self._feed = feed
        self.config["MAX_CONTENT_LENGTH"] = MAX_BODY
        self.config["WEB"] = web or WebConfig()
        self.extensions["streams"] = Streams(self, feed)
        folders = {
            path.parent.name: FileSystemLoader(path) for path in AUDIENCES.glob("*/templates")
        }
        self.jinja_options = {
            "loader": PrefixLoader(folders),
            "extensions": ["jinja2.ext.i18n"],
            "trim_blocks": True,
            "lstrip_blocks": True,
        }
        self.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
            gettext, ngettext, newstyle=True, pgettext=pgettext
        )
        # No template has globals of its own, and Jinja's chain of them is slow to copy.
        self.jinja_env.make_globals = lambda d: self.jinja_env.globals  # type: ignore[method-assign]
        self.jinja_env.policies["ext.i18n.trimmed"] = True
        self.jinja_env.globals.update(say=phrases, once=Once(), spoken=spoken, LANGUAGES=LANGUAGES)
        self.before_request(check_site)
        self.before_request(_check_length)
        self.after_request(share_with_origins)
        self.after_request(_add_headers)
        self.register_error_handler(HTTPException, _explain)
        self.register_error_handler(Refused, _explain_refusal)
        self.register_blueprint(pictures)
        self.register_blueprint(sealed_layer())

    def full_dispatch_request(self) -> Response:
        with speaking(self._language()):
            return super().full_dispatch_request()

    def handle_exception(self, e: Exception) -> Response:
        with speaking(self._language()):
            return super().handle_exception(e)

    def log_exception(self, exc_info: Any) -> None:
        log_failure(exc_info[1], "a page")

    def _language(self) -> str:
        if (chosen := request.cookies.get(LANGUAGE_COOKIE, "")) in LANGUAGES:
            return chosen
        # Without its region, or "ru-RU" would lose to any plain "en" behind it.
        asked = LanguageAccept([(tag.partition("-")[0], q) for tag, q in request.accept_languages])
        return asked.best_match(LANGUAGES, self._feed.latest.public.language)


def audience_pages(name: str) -> Blueprint:
    """For the folder `web_display/NAME`, with its own static files."""
    return Blueprint(name, f"web_display.{name}", "static", f"/{name}/static")


def json_body() -> dict[str, Any]:
    with suppress(RecursionError):
        if isinstance(body := request.get_json(force=True, silent=True), dict):
            return body
    raise BadRequest(_("The request must be a JSON object."))


def _check_length() -> None:
    if (request.content_length or 0) > MAX_BODY:
        too_long = _("The request is too long. The most is %(bytes)s bytes.")
        raise RequestEntityTooLarge(too_long % {"bytes": MAX_BODY})


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _explain_refusal(refused: Refused) -> tuple[Response, int]:
    code = refused.message.code
    status = STATUS.get(code, 400 if refused.malformed else 409)
    return jsonify(error=word(refused.message), code=code), status


def _explain(error: HTTPException) -> Response:
    message = error.description
    if message == type(error).description:  # Werkzeug's own, which is English only
        reload = _("This address answers only the table's own pages. Load the page again.")
        message = {
            400: reload,
            410: reload,
            404: _("There is no such page at this table."),
            405: _("This address does not take that kind of request."),
            500: _("Something went wrong on this page. See the table's log."),
        }.get(error.code or 500, message)
    if request.path.startswith("/api/") or request.method == "POST":
        response = jsonify(error=message)
    else:
        response = make_response(
            render_template("server/error.html", code=error.code, message=message)
        )
    response.status_code = error.code or 500
    response.headers.extend([pair for pair in error.get_headers() if pair[0] != "Content-Type"])
    return response
