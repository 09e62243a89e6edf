"""The fonts, card faces and emblems that every page shares."""

from functools import lru_cache

from flask import Blueprint, Response, abort, request, send_file, send_from_directory

from controller.engine.limits import MAX_VALUE
from controller.engine.variant import Card
from controller.faces import FONT_FILES, Face, emblem_png, face_png
from controller.games.known import DEFAULT_GAME, RULESETS
from controller.games.ruleset import Ruleset
from controller.language import LANGUAGES, speaking
from web_display.server.streams import turn_to_draw

DAY = 24 * 60 * 60

pictures = Blueprint("pictures", __name__)
# A held card must never pass through this cache: a quick answer would tell that it had been dealt.
_shown_png = lru_cache(32)(face_png)


@pictures.app_template_global()
def card_face(card: Card, value: int, game: str) -> Face:
    return RULESETS[game].deck.face(card, value)


@pictures.get("/fonts/<weight>.ttf")
def font(weight: str) -> Response:
    if weight not in FONT_FILES:
        abort(404)
    return send_file(FONT_FILES[weight], mimetype="font/ttf", max_age=DAY)


@pictures.get("/pictures/<language>/<card>/<int(signed=True):value>.png")
def face(language: str, card: Card, value: int) -> Response:
    """`card` may be a number in the deck, so that a mere example puts no card's id in a page."""
    card = {str(n): each for n, each in enumerate(_ruleset().rules.deck)}.get(card, card)
    if language not in LANGUAGES or card not in _ruleset().rules.deck or abs(value) > MAX_VALUE:
        abort(404)
    with speaking(language):
        drawn = _ruleset().deck.face(card, value)
    if drawn.value != value:
        abort(404)
    with turn_to_draw():
        return _png(_shown_png(drawn))


@pictures.get("/pictures/characters/<int:number>.png")
def emblem(number: int) -> Response:
    """By number, so that a search of the wall's text for a card's id finds only shown cards."""
    deck = _ruleset().deck
    if not deck.listed[number:]:
        abort(404)
    with turn_to_draw():
        return _png(emblem_png(deck.face(deck.listed[number], 0)))


@pictures.get("/pictures/badges/<name>")
def badge(name: str) -> Response:
    return send_from_directory(_ruleset().folder / "pictures", name, max_age=DAY)


def _ruleset() -> Ruleset:
    return RULESETS.get(request.args.get("game", DEFAULT_GAME)) or abort(404)


def _png(picture: bytes) -> Response:
    return Response(picture, mimetype="image/png", headers={"Cache-Control": f"max-age={DAY}"})
