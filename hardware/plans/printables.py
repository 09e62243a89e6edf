"""Pages to print: labels for the chip cards, and a variant's values card."""

from collections.abc import Iterable

from controller.faces import Face
from controller.faces.woodcut import INK, cuts
from hardware.plans import lettering, svg
from hardware.plans.build import SEAT_COLOURS, Ranking, ValuesCard

PRINTED = 190, 264  # the part of a page that is used: it fits A4 and Letter alike
LABEL, ACROSS, A_PAGE = (46, 78), 4, 12  # a label leaves 4 mm of the chip card bare all round
CARD = 92, 127
STRIPES = "white", "#eceef1"
TALLEST_HAND = 28  # a row of the ranking


def label_pages(
    seats: tuple[str, ...], numerals: tuple[str, ...], suits: tuple[Face, ...], paper: svg.Point
) -> list[str]:
    labels = [
        label(name, colour, numeral, suits)
        for name, colour in zip(seats, SEAT_COLOURS, strict=False)
        for numeral in numerals
    ]
    pages = []
    for first in range(0, len(labels), A_PAGE):
        placed = [
            svg.moved(n % ACROSS * 48, 4 + n // ACROSS * 84, each)
            for n, each in enumerate(labels[first : first + A_PAGE])
        ]
        pages.append(_page("Chip-card labels", [signs(suits), *placed], paper))
    return pages


def signs(faces: Iterable[Face]) -> str:
    """The signs as SVG definitions, which labels and values cards refer to by id."""
    return svg.tag("defs", [_sign(face) for face in {face.sign: face for face in faces}.values()])


def label(seat: str, colour: str, numeral: str, suits: tuple[Face, ...]) -> list[str]:
    """The seat is named as well as coloured, for those who cannot tell the colours apart."""
    width, height = LABEL
    middle = width / 2
    diamond = [(middle, 15), (width - 4, 37), (middle, 59), (4, 37)]
    corners = ((8, 9), (width - 8, 9), (8, 55), (width - 8, 55))
    drawn = [
        svg.rect(0, 0, width, height, rx=3, fill=colour),
        svg.rect(2, 2, width - 4, height - 4, rx=2, fill="none", stroke=svg.INK, stroke_width=0.5),
        svg.tag("polygon", points=svg.points(diamond), fill=svg.INK),
        _white(middle, 44, numeral, 20, 22),
        svg.rect(2, 65, width - 4, 11, rx=2, fill=svg.INK),
        _white(middle, 72.9, seat, 7, width - 8),
    ]
    return drawn + [_use(s.sign, *at, 7, colour) for s, at in zip(suits, corners, strict=True)]


def _white(x: float, y: float, words: str, size: float, room: float) -> str:
    return lettering.line(x, y, words, size, bold=True, anchor="middle", room=room, fill="white")


def values_page(card: ValuesCard, paper: svg.Point) -> str:
    """Four copies to cut out, or two to fold if the card has a back."""
    faces, drawn, across = list(card.characters), _front(card), [2, 96]
    if card.ranking:
        faces += [face for _, _, example in card.ranking.hands for face in example]
        drawn.append(svg.moved(CARD[0], 0, _back(card.ranking)))
        across = [3]
    one = svg.tag("defs", [svg.tag("g", drawn, id="card", fill=svg.INK)])
    copies = [svg.tag("use", href="#card", x=x, y=y) for y in (0, CARD[1] + 2) for x in across]
    return _page(card.name, [signs(faces), one, *copies], paper)


def _side(title: str) -> list[str]:
    width, height = CARD
    return [
        svg.rect(0, 0, width, height, rx=3, fill="white", stroke=svg.INK, stroke_width=0.4),
        svg.rect(2, 2, width - 4, 12, rx=2),
        _white(width / 2, 10.7, title, 7.5, width - 8),
    ]


def _front(card: ValuesCard) -> list[str]:
    """With a back, there is more to say on the front, so a long list takes two columns."""
    columns = 2 if card.ranking and len(card.characters) > 4 else 1
    width, drawn, y = (CARD[0] - 4) / columns, _side(card.name), 12.5
    for number, face in enumerate(card.characters):
        row, column = divmod(number, columns)
        x, y, paper = 2 + column * width, 19 + row * 7, STRIPES[row % 2]
        inset = 6 if columns == 1 else 4
        drawn += [
            svg.rect(x, y - 3.5, width, 7, fill=paper),
            _use(face.sign, x + inset, y, 5.6, paper),
            lettering.line(x + 2 * inset, y + 1.6, face.title, 4.8, room=width - 4 * inset - 2),
            _figures(face, x + width - 4 / columns, y + 2, 5.6 if columns == 1 else 4.8, "end"),
        ]
    return drawn + _notes(card.notes, top=y + 5, room=CARD[1] - y - 8)


def _back(ranking: Ranking) -> list[str]:
    width, height = CARD
    drawn, top = _side(ranking.title), 15.0
    pitch = min(TALLEST_HAND, (height - top - (21 if ranking.notes else 3)) / len(ranking.hands))
    for row, hand in enumerate(ranking.hands):
        stripe = svg.rect(2, 0, width - 4, pitch, fill=STRIPES[row % 2])
        drawn.append(svg.moved(0, top + row * pitch, [stripe, *_hand(*hand, pitch)]))
    top += pitch * len(ranking.hands)
    return drawn + _notes(ranking.notes, top + 0.5, room=height - top - 2)


def _hand(name: str, meaning: str, example: tuple[Face, ...], height: float) -> list[str]:
    """In a low row the example's cards are only figures, and the meaning runs under them."""
    low = height < 12
    wide, tall = (6.6, 3.5) if low else (height * 0.46, height - 4)
    left = CARD[0] - 4 - len(example) * (wide + 0.8)
    size = 3.6 if low else 5.2
    if low:
        lines, small = [meaning], lettering.fitted(meaning, 3.1, CARD[0] - 8)
    else:
        lines, small = lettering.wrapped(meaning, 3.9, left - 6), 3.9
    y = (height - len(lines) * small * 1.1 + size * 0.6) / 2
    drawn = [lettering.line(5, y, name, size, bold=True, room=left - 6)]
    drawn += [
        lettering.line(5, y + n * small * 1.1, line, small) for n, line in enumerate(lines, 1)
    ]
    for number, face in enumerate(example):
        x, y = left + 0.8 + number * (wide + 0.8), 0.4 if low else 2
        ink, middle = face.ink or svg.INK, x + wide / 2
        drawn += [
            svg.rect(x, y, wide, tall, rx=0.8, fill="white", stroke=ink, stroke_width=0.25),
            _figures(face, middle, y + (2.8 if low else tall * 0.38), 3.2 if low else wide * 0.6),
        ]
        if not low:
            drawn.append(_use(face.sign, middle, y + tall * 0.7, wide * 0.7, "white"))
    return drawn


def _figures(face: Face, x: float, y: float, size: float, anchor: str = "middle") -> str:
    text = face.text.replace("-", "−")
    return lettering.line(x, y, text, size, bold=True, anchor=anchor)


def _notes(notes: tuple[tuple[str, str], ...], top: float, room: float) -> list[str]:
    size = 4.2
    while True:
        lines = [
            (line, bold)
            for heading, body in notes
            for words, bold in ((heading, True), (body, False))
            for line in lettering.wrapped(words, size, CARD[0] - 10, bold)
        ]
        if (len(lines) * 1.2 + len(notes) * 0.5) * size <= room:
            break
        size *= 0.95
    drawn, y = list[str](), top
    for line, bold in lines:
        y += size * (1.7 if bold and drawn else 1.2)
        drawn.append(lettering.line(5, y, line, size, bold=bold, room=CARD[0] - 10))
    return drawn


def _sign(face: Face) -> str:
    """An emblem's sign, as on the cards. Its paper takes the colour of the place that uses it."""
    drawn = []
    for tool, width, outline in cuts(face.drawings, f"{face.sign}-sign"):
        fill, edge = (
            "none" if shade is None else svg.INK if shade == INK else "currentColor"
            for shade in (tool.fill, tool.edge)
        )
        # At this size a gouge and a block's white edge are too fine to print.
        if not tool.swells:
            line = svg.points((round(x), round(y)) for x, y in outline)
            edge = edge if tool.fill is None else "none"
            drawn.append(
                svg.tag("polyline", points=line, fill=fill, stroke=edge, stroke_width=width)
            )
    return svg.tag("g", drawn, id=face.sign, stroke_linecap="round")


def _use(emblem: str, x: float, y: float, size: float, paper: str) -> str:
    place = f"translate({svg.number(x)} {svg.number(y)}) scale({size / 100:g})"
    return svg.tag("use", href=f"#{emblem}", transform=place, color=paper)


def _page(title: str, body: list[str], paper: svg.Point) -> str:
    foot = PRINTED[1] - 1
    ruler = svg.tag(
        "path", d=f"M3 {foot - 2}v2h50v-2", fill="none", stroke=svg.INK, stroke_width=0.3
    )
    body = [*body, ruler, lettering.line(55, foot, "50 mm", 3.5)]
    centred = svg.moved((paper[0] - PRINTED[0]) / 2, (paper[1] - PRINTED[1]) / 2, body)
    page = [svg.rect(0, 0, *paper, fill="white"), lettering.alphabet(body), centred]
    return svg.document(title, *paper, page, "mm")
