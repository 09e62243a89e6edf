"""The fonts, card faces and emblems that every page shares."""

from flask import Blueprint, Response, abort, send_file

from controller.config.variants import MAX_VALUE
from controller.game.cards import CARDS, CHARACTERS, SUIT_VALUES, Card, emblem
from controller.words.cards import card_name, face_title
from controller.words.language import LANGUAGES, speaking, spoken
from hardware.drivers.art import FONT_FILES, emblem_png, face_png
from hardware.drivers.face import Face

DAY = 24 * 60 * 60

pictures = Blueprint("pictures", __name__)
pictures.add_app_template_global(card_name, "card_name")
pictures.add_app_template_global(emblem, "card_emblem")


@pictures.app_template_global()
def card_picture(card: Card, value: int) -> str:
    return f"/pictures/{spoken()}/{card}/{value}.png"


@pictures.app_template_global()
def character_picture(character: Card) -> str:
    # By number, so that a search of the wall's text for a card's id finds only shown cards.
    return f"/pictures/characters/{CHARACTERS.index(character)}.png"


@pictures.get("/fonts/<weight>.ttf")
def font(weight: str) -> Response:
    if weight not in FONT_FILES:
        abort(404)
    return send_file(FONT_FILES[weight], mimetype="font/ttf", max_age=DAY)


@pictures.get("/pictures/<language>/<card>/<int(signed=True):value>.png")
def face(language: str, card: Card, value: int) -> Response:
    if language not in LANGUAGES or card not in CARDS or abs(value) > MAX_VALUE:
        abort(404)
    if value != SUIT_VALUES.get(card, value):
        abort(404)
    with speaking(language):
        return _png(face_png(Face(emblem(card), face_title(card), value)))


@pictures.get("/pictures/characters/<int:number>.png")
def character(number: int) -> Response:
    if number >= len(CHARACTERS):
        abort(404)
    return _png(emblem_png(CHARACTERS[number]))


def _png(picture: bytes) -> Response:
    return Response(picture, mimetype="image/png", headers={"Cache-Control": f"max-age={DAY}"})
