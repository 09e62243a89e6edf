"""The wall, and the same public view as a stream's overlay and as JSON."""

from dataclasses import replace

from flask import Blueprint, Response, current_app, render_template

from controller.language import points, speaking
from controller.views.feed import Feed
from controller.views.public import PublicView
from web_display.server.app import POLICY, audience_pages
from web_display.server.sites import address_bar, web_config
from web_display.server.streams import json_stream, overlay_stream, wall_stream
from web_display.wall import legend, scores
from web_display.wall.headline import headline, news
from web_display.wall.join import is_loopback, phone_address, qr_code
from web_display.wall.public_json import public_json


def wall_pages(feed: Feed) -> Blueprint:
    pages = audience_pages("wall")

    def render(view: PublicView) -> str:
        return render_template(
            "wall/stage.html",
            view=view,
            headline=headline(view),
            news=news(view),
            sides=scores.sides(view),
            places=scores.evening_places(view),
            points=points,
            seat_keys=legend.seat_keys(view),
            instead_of_keys=legend.instead_of_keys(view),
            dealer_keys=legend.dealer_keys(view, feed.latest.dealer.can_undo).values(),
            chart=scores.score_chart(view),
        )

    @pages.get("/")
    def wall() -> str:
        view = feed.latest.public
        with speaking(view.language):
            return render_template("wall/page.html", stage=render(view), **_invitation())

    @pages.get("/wall/events")
    def stage() -> Response:
        return wall_stream(render)

    @pages.get("/wall/frame")
    def frame() -> str:
        with speaking(feed.latest.public.language):
            return render_template("wall/frame.html", **_invitation())

    @pages.get("/overlay")
    def overlay() -> tuple[str, dict[str, str]]:
        view = feed.latest.public
        with speaking(view.language):
            page = render_template("wall/overlay_page.html", stage=_overlay(view))
        # OBS adds a source's Custom CSS as a <style>.
        return page, {"Content-Security-Policy": f"{POLICY}; style-src 'self' 'unsafe-inline'"}

    @pages.get("/overlay/events")
    def overlay_stage() -> Response:
        return overlay_stream(_overlay)

    @pages.get("/api/state")
    def state() -> Response:
        return Response(public_json(feed.latest.public), mimetype="application/json")

    @pages.get("/api/events")
    def states() -> Response:
        return json_stream(public_json)

    return pages


def _overlay(view: PublicView) -> str:
    """Without the faults and notices, which ask something of the room."""
    view = replace(view, faults=(), notice=None)
    plain = {"news": "", "chart": None}
    return render_template("wall/overlay.html", view=view, headline=headline(view), **plain)


def _invitation() -> dict[str, object]:
    listens_on = current_app.config["LISTENS_ON"]
    wall, web = address_bar(), web_config()
    # Only a proxy can lead to a table that listens on loopback.
    private = is_loopback(listens_on) and is_loopback(wall.name)
    if private and not web.address:
        address = f"https://{web.names[0]}/seat" if web.names else None
    else:
        address = phone_address(str(wall), listens_on, web.address)
    return {"private": private, "address": address, "code": address and qr_code(address)}
