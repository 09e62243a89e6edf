"""All the table's pages. They are handed views and a way to submit orders, never the loop."""

from pathlib import Path

from flask import Flask

from controller.config.web import WebConfig
from controller.journal.history import History
from controller.orders import Submit
from controller.views.feed import Feed
from web_display.dealer import dealer_pages
from web_display.history import history_pages
from web_display.rules import rules_pages
from web_display.seat import seat_pages
from web_display.server.app import BaseApp
from web_display.wall import wall_pages


def create_app(
    feed: Feed, submit: Submit, history: History, data_dir: Path, web: WebConfig | None = None
) -> Flask:
    app = BaseApp(feed, web)
    app.register_blueprint(wall_pages(feed))
    app.register_blueprint(rules_pages(feed))
    app.register_blueprint(history_pages(history))
    app.register_blueprint(seat_pages(feed, submit))
    app.register_blueprint(dealer_pages(feed, submit, data_dir))
    return app
