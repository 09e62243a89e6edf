"""The Flask application that every page stands on: language, checks, streams and errors."""

from typing import Any

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from controller.views.feed import Feed
from controller.words.language import LANGUAGES, _, gettext, ngettext, pgettext, speaking, spoken
from web_display.access import add_headers, check_request, log_failure
from web_display.limits import MAX_BODY
from web_display.streams import Streams

LANGUAGE_COOKIE = "sabacc_language"  # set by the switch on the page


class BaseApp(Flask):
    def __init__(self, feed: Feed) -> None:
        super().__init__("web_display")
        self._feed = feed
        self.config["MAX_CONTENT_LENGTH"] = MAX_BODY
        self.extensions["streams"] = Streams(self, feed)
        self.jinja_options = {
            "extensions": ["jinja2.ext.i18n"],
            "trim_blocks": True,
            "lstrip_blocks": True,
        }
        self.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
            gettext, ngettext, newstyle=True, pgettext=pgettext
        )
        self.jinja_env.policies["ext.i18n.trimmed"] = True
        self.jinja_env.globals.update(spoken=spoken, LANGUAGES=LANGUAGES)
        self.before_request(check_request)
        self.after_request(add_headers)
        self.register_error_handler(HTTPException, _explain)

    def full_dispatch_request(self) -> Response:
        with speaking(self._language()):
            return super().full_dispatch_request()

    def handle_exception(self, e: Exception) -> Response:
        with speaking(self._language()):
            return super().handle_exception(e)

    def log_exception(self, exc_info: Any) -> None:
        log_failure(exc_info[1])

    def _language(self) -> str:
        if (chosen := request.cookies.get(LANGUAGE_COOKIE, "")) in LANGUAGES:
            return chosen
        for tag in request.accept_languages.values():
            if (language := tag.partition("-")[0].lower()) in LANGUAGES:
                return language
        return self._feed.latest.public.language


def _explain(error: HTTPException) -> Response:
    message = error.description
    if message == type(error).description:  # Werkzeug's own, which is English only
        message = {
            404: _("There is no such page at this table."),
            405: _("This address does not take that kind of request."),
            500: _("Something went wrong on this page. See the table's log."),
        }.get(error.code or 500, message)
    if request.path.startswith("/api/") or request.method == "POST":
        response = jsonify(error=message)
    else:
        response = make_response(render_template("error.html", code=error.code, message=message))
    response.status_code = error.code or 500
    response.headers.extend([pair for pair in error.get_headers() if pair[0] != "Content-Type"])
    return response
