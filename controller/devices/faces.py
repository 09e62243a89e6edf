"""From views to what a seat's displays and lights show."""

from collections.abc import Hashable

from controller.game.rules import Card, Variant
from controller.language import _, speaking
from controller.rulesets.known import face_of
from controller.views.private import SPARE_DIGITS, Views
from controller.views.public import PublicView
from controller.words.moves import caption
from hardware.drivers.art import (
    Caption,
    above_caption,
    eink_pixels,
    led_pixels,
    live_pixels,
    lost_pixels,
    without_caption,
)
from hardware.drivers.reports import Lamp, Light

Picture = tuple[bytes, int]  # pixels, and the draw counter


def pixels(card: Card | None, display: str, variant: Variant, language: str) -> bytes:
    with speaking(language):
        face = face_of(card, variant) if card else None
    return led_pixels(face) if display == "led" else eink_pixels(face)


def deck(display: str, variant: Variant, language: str) -> dict[bytes, Card]:
    return {pixels(card, display, variant, language): card for card in variant.deck}


def displayed_cards(views: Views, seat: int, displays: int) -> tuple[Card | None, ...]:
    cards = () if seat > len(views.seats) or seat in views.blank else views.seats[seat - 1].cards
    return (*cards, *[None] * displays)[:displays]


def pictures(views: Views, seat: int, display: str, displays: int) -> list[Picture | None]:
    variant, language = views.public.variant, views.public.language
    return [
        (pixels(card, display, variant, language), views.seats[seat - 1].draws[index])
        if card
        else None
        for index, card in enumerate(displayed_cards(views, seat, displays))
    ]


def live_pictures(views: Views) -> dict[str, tuple[bytes, Hashable]]:
    """By id, each live card's pixels, and what must change for its panel to flash."""
    public = views.public
    pictures: dict[str, tuple[bytes, Hashable]] = {}
    with speaking(public.language):
        for card in views.dealer.spare_cards:
            name = _("Spare %(card)s") % {"card": card[-SPARE_DIGITS:]}
            pictures[card] = live_pixels(None, Caption(name)), "back"
        for card, at in views.cards.items():
            hand, held = views.seats[at.seat - 1], displayed_cards(views, at.seat, at.place)[-1]
            face = face_of(held, public.variant) if held else None
            pictures[card] = (
                live_pixels(face, caption(public, at, hand.offers)),
                (face, hand.draws[at.place - 1]) if face else "back",
            )
    return pictures


def lost_picture(language: str) -> bytes:
    with speaking(language):
        return lost_pixels(
            _("Out of\ncontact"),
            _("The game goes on.\nCome nearer the\nrouter, or ask\nfor a spare."),
        )


def live_deck(variant: Variant, language: str) -> dict[bytes, Card]:
    with speaking(language):
        return {above_caption(face_of(card, variant)): card for card in variant.deck}


def live_card_in(pixels: bytes, variant: Variant, language: str) -> Card | None:
    """The face that a live card shows, whatever its caption says. None for any other picture."""
    return live_deck(variant, language).get(without_caption(pixels))


def lights(public: PublicView, seat: int, count: int) -> list[Light]:
    if seat > len(public.seats):
        return [Light.OFF] * count
    player = public.seat(seat)
    if any(fault.seat == seat for fault in public.faults):
        unlocked = Light.FAULT
    else:
        unlocked = Light.TURN if public.turn == seat else Light.OFF
    meanings = {
        (False, False): unlocked,
        (True, False): Light.LOCKED,
        (False, True): Light.SELECTED,
        (True, True): Light.SELECTED_LOCKED,
    }
    places = enumerate(player.locked[:count], 1)
    return [meanings[locked, place in player.selected] for place, locked in places]


def lamp(public: PublicView) -> Lamp:
    if public.pulse != "idle":
        return Lamp.BLINK
    return Lamp.ON if public.can_pulse else Lamp.OFF
