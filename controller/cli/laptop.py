"""What a party asks of the host's laptop: to show the wall, and to stay awake."""

import os
import sys
import threading
import webbrowser

import click

from controller.engine.state import BETWEEN_MATCHES
from controller.views.feed import Feed

MAY_SLEEP = "This computer cannot be kept awake from here. If it sleeps, turn that off for tonight."


def open_wall(address: str) -> None:
    """Only for a person at a desktop: not for a script, and never in a text browser."""
    desktop = sys.platform != "linux" or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
    if desktop and sys.stdout.isatty():
        # Some browsers' commands return only when the window is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def keep_awake_in_matches(feed: Feed) -> None:
    """Until the feed closes. Every system also drops the request when the process ends."""
    threading.Thread(target=_stay_awake, args=[feed], name="awake", daemon=True).start()


def _stay_awake(feed: Feed) -> None:
    """On one thread, since Windows ties the request to the thread that made it."""
    while _wait_until(feed, playing=True):
        from wakepy import keep  # a real table has no use for its memory

        with keep.presenting(on_fail="pass") as mode:  # the screen too: it may be the wall
            if not mode.active:
                click.echo(MAY_SLEEP)
                return
            _wait_until(feed, playing=False)


def _wait_until(feed: Feed, *, playing: bool) -> bool:
    """False if the feed closed first."""
    views = feed.latest
    while not feed.closed and playing == (views.public.phase in BETWEEN_MATCHES):
        views = feed.wait(views)
    return not feed.closed
