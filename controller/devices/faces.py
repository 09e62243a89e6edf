"""From views to what a seat's displays and lights show."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from controller.engine.variant import Card, Variant
from controller.faces.card import eink_pixels, led_pixels
from controller.faces.hand import PLACE_WINDOWS, faces_in, hand_pixels
from controller.faces.live import Caption, above_caption, live_pixels, lost_pixels, without_caption
from controller.games.known import face_of
from controller.language import _, speaking
from controller.views.private import SPARE_DIGITS, WHOLE_HAND, CardView, Views
from controller.views.public import PublicView
from controller.words import hand as hand_words
from controller.words.moves import caption
from hardware.drivers.reports import Lamp, Light, Pane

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


class LivePicture(NamedTuple):
    """As `CardLink.show` takes it."""

    pixels: bytes
    face: Hashable  # when this changes, the glass flashes
    panes: tuple[Pane, ...] = ()
    question: int | None = None


def live_pictures(views: Views) -> dict[str, LivePicture]:
    """By each live card's id."""
    with speaking(views.public.language):
        spares = {card: _spare(views, card) for card in views.dealer.spare_cards}
        return spares | {
            card: _whole_hand(views, at) if at.place == WHOLE_HAND else _one_card(views, at)
            for card, at in views.cards.items()
        }


def is_sideways(views: Views, card: str) -> bool:
    return views.cards[card].place == WHOLE_HAND if card in views.cards else views.whole_hands


def _spare(views: Views, card: str) -> LivePicture:
    name = _("Spare %(card)s") % {"card": card[-SPARE_DIGITS:]}
    if views.whole_hands:
        return LivePicture(hand_pixels(hand_words.spare_picture(name)), "spare")
    return LivePicture(live_pixels(None, Caption(name)), "back")


def _one_card(views: Views, at: CardView) -> LivePicture:
    hand, held = views.seats[at.seat - 1], displayed_cards(views, at.seat, at.place)[-1]
    face = face_of(held, views.public.variant) if held else None
    return LivePicture(
        live_pixels(face, caption(views.public, at, hand.offers)),
        (face, hand.draws[at.place - 1]) if face else "back",
        question=at.question,
    )


def _whole_hand(views: Views, at: CardView) -> LivePicture:
    """Each deal cleans the whole glass. Within a hand, only a place that is drawn again flashes."""
    public, hand = views.public, views.seats[at.seat - 1]
    picture = hand_words.hand_picture(public, at, hand)
    drawn = {
        n: (hand.draws[n], place.locked) for n, place in enumerate(picture.places) if place.face
    }
    panes = (Pane(window, *drawn.get(n, (None, False))) for n, window in enumerate(PLACE_WINDOWS))
    deal = at.seat, public.match, public.hand
    return LivePicture(hand_pixels(picture), deal, tuple(panes), at.question)


def lost_hand_picture(language: str) -> bytes:
    with speaking(language):
        return hand_pixels(hand_words.lost_picture())


def hand_in(pixels: bytes, variant: Variant, language: str) -> tuple[Card | None, ...]:
    """The card that a whole hand's board shows in each of its five places."""
    with speaking(language):
        cards = {face_of(card, variant): card for card in variant.deck}
    return tuple(cards[face] if face else None for face in faces_in(pixels, cards))


@cache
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
