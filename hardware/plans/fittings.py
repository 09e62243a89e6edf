"""The bought parts and the cards, drawn at their real sizes for the finished pictures."""

import math
from base64 import b64encode
from io import BytesIO

from PIL import Image

from controller.faces.card import LED_COLUMNS, SIZE, Face, eink_pixels, led_pixels
from controller.faces.hand import HandPicture, hand_pixels
from controller.faces.live import Caption, live_pixels
from hardware.plans import hand_sleeve, sleeve, svg
from hardware.plans.printables import LABEL
from hardware.plans.seating import LAPTOP
from hardware.plans.shapes import Circle, Polygon, Shape, box, centre, extent
from hardware.plans.view import Plane, View, sloping

EINK_PICTURE, LED_DOT = (29.05, 66.89), 4
CHIP_CARD, PHONE = (54, 85.6), (72, 150)
BLACK = "#23252b"
CAPS = {"ok": "#3fbf6c", "fold": "#e5484d", "pulse": "#9a5cf0", "next": "#3fbf6c"}
PLAIN_CAP, LOCKED, UNLIT = "#f4f1e6", "#3d8bff", "#d8d8d0"


def rounded(width: float, height: float, radius: float) -> Polygon:
    steps = 24 if radius > 100 else 4
    middles = box(0, 0, width - 2 * radius + 0.1, height - 2 * radius + 0.1).corners
    return Polygon(
        [
            (x - radius * math.cos(angle), y - radius * math.sin(angle))
            for quarter, (x, y) in enumerate(middles)
            for angle in (math.pi / 2 * (quarter + step / steps) for step in range(steps + 1))
        ]
    )


def button(view: View, top: Plane, hole: Shape, name: str) -> list[str]:
    """A bezel and a cap, each a pile of discs."""
    cap, drawn = CAPS.get(name, PLAIN_CAP), []
    side = view.lit(cap, (0, 0, -1))
    discs = [(0, 5, "#101114"), (1.5, 5, "#101114"), (3, 5, BLACK)]
    for above, wider, colour in [*discs, (3, -1, side), (4.5, -1, side), (6, -1, cap)]:
        disc = Circle(0, 0, extent(hole)[0] + wider).drawn()
        drawn.append(view.flat(top.moved(*centre(hole), above), [disc], fill=colour))
    shine = Circle(0, 0, extent(hole)[0] - 1).drawn()
    return [*drawn, view.flat(top.moved(*centre(hole), 6), [shine], fill="url(#shine)")]


def light(view: View, top: Plane, hole: Shape, colour: str | None) -> str:
    glow = svg.tag("circle", r=6, filter="url(#glow)") if colour else ""
    core = svg.tag("circle", r=1.2, fill="white") if colour else ""
    lens = [glow, svg.tag("circle", r=extent(hole)[0] / 2), core]
    return view.flat(top.moved(*centre(hole)), lens, fill=colour or UNLIT)


def eink(face: Face) -> list[str]:
    return _panel(eink_pixels(face))


def _panel(pixels: bytes) -> list[str]:
    image, png = Image.frombytes("1", SIZE, pixels).convert("P"), BytesIO()
    image = image.point(lambda shade: shade > 0)
    image.putpalette(bytes.fromhex("1d1e22f1efe6"))
    image.save(png, "PNG", bits=1)
    source = "data:image/png;base64," + b64encode(png.getvalue()).decode()
    width, height = EINK_PICTURE
    paper = svg.rect(-width / 2 - 0.6, -height / 2 - 0.6, width + 1.2, height + 1.2, fill="#f1efe6")
    place = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
    return [paper, svg.tag("image", href=source, **place)]


def leds(face: Face) -> list[str]:
    bits = f"{int.from_bytes(led_pixels(face)):0{LED_COLUMNS * 8}b}"
    dots = {"0": "", "1": ""}
    for at, bit in enumerate(bits):
        row, column = divmod(at, LED_COLUMNS)
        dots[bit] += f"M{(column - 15.5) * LED_DOT:g} {(row - 3.5) * LED_DOT:g}h0"
    return [
        svg.tag("path", d=dots[bit], stroke=colour, stroke_width=3, stroke_linecap="round")
        for bit, colour in (("0", "#3a2c2a"), ("1", "#ff4a30"))
    ]


def _stuck_on(label: list[str]) -> list[str]:
    return [svg.moved(-LABEL[0] / 2, -LABEL[1] / 2, label)]


def chip_card(view: View, on: Plane, label: list[str]) -> list[str]:
    top = on.moved(0, 0, 0.8)
    return [
        *view.block(top, rounded(*CHIP_CARD, 3), 0.8, "#ffffff"),
        view.flat(top, _stuck_on(label)),
    ]


def live_card(
    view: View, lid: Plane, colour: str, label: list[str], face: Face, numeral: str
) -> list[str]:
    """`lid` is at the middle of its back, with the tag at the top right."""
    (start, end), (near, far) = sleeve.BODY
    step, tip = (high for _, high in sleeve.TAB)

    def laid(x: float, y: float) -> svg.Point:
        return y - (near + tip) / 2, (start + end) / 2 - x

    corners = (start, near), (end, near), (end, far), (step, far), (step, tip), (start, tip)
    drawn = view.block(lid, Polygon([laid(*at) for at in corners]), sleeve.THICKNESS, colour)
    if view.faces(lid.normal):
        return [
            *drawn,
            view.flat(lid.moved(*laid((start + end) / 2, (near + far) / 2)), _stuck_on(label)),
        ]
    x, y = laid(*(sum(span) / 2 for span in sleeve.PICTURE))
    rocker = laid(start + 1.5, sum(sleeve.ROCKER) / 2)
    front = lid.reverse(sleeve.THICKNESS)
    controls = [box(0, 0, 32.8, 3).drawn(), svg.rect(-5, -2.5, 10, 3, rx=1.5, fill="#70757f")]
    return [
        *drawn,
        view.flat(front.moved(-rocker[0], rocker[1]), controls, fill=BLACK),
        view.flat(front.moved(-x, y), _panel(live_pixels(face, Caption(numeral)))),
    ]


def on_hand_board(x: float, y: float) -> svg.Point:
    """A point of the sleeve as its holder sees it, from the middle of its front."""
    across, up = (sum(span) / 2 for span in hand_sleeve.BODY)
    return across - x, y - up


def hand_board(view: View, front: Plane, colour: str, glass: HandPicture) -> list[str]:
    (start, end), (near, far) = hand_sleeve.BODY
    (_, stop), (low, high) = hand_sleeve.BAY
    controls, plug = sleeve.notches(hand_sleeve.BODY, (0, 0))
    (_, edge), (first, last) = controls.x, controls.y
    bay = [(start, high), (stop, high), (stop, last), (edge, last)]
    bay += [(edge, first), (stop, first), (stop, low), (start, low)]
    corners = [(start, near), (plug.x[0], near), (plug.x[0], plug.y[1]), (end, plug.y[1])]
    outline = Polygon([on_hand_board(*at) for at in (*corners, (end, far), (start, far), *bay)])
    if not view.faces(front.normal):
        return view.block(front, outline, sleeve.THICKNESS, colour)

    def part(under: float, reach: float, span: svg.Point, paint: str) -> list[str]:
        shape = rounded(2 * reach + 4, span[1] - span[0], 1.5)
        return view.block(front.moved(*on_hand_board(2, sum(span) / 2), -under), shape, 2.5, paint)

    # The front is drawn last, over the edges and over the controls that stand out from under it.
    edges, face = view.block(front, outline, sleeve.THICKNESS, colour)
    picture = front.moved(*on_hand_board(*(sum(span) / 2 for span in sleeve.PICTURE)), degrees=-90)
    return [
        edges,
        *(each for key in (sleeve.MENU, sleeve.EXIT) for each in part(4, 0.6, key, "#c9ced6")),
        *part(4, 2.1, sleeve.ROCKER, BLACK),
        face,
        view.flat(picture, _panel(hand_pixels(glass))),
    ]


def laptop(view: View, colours: tuple[str, ...]) -> list[str]:
    """Open, with a row on its screen for the seat of each colour."""
    width, depth = LAPTOP
    base, body = Plane((0, depth / 2, 12)), rounded(width, depth, 10)
    keys = [svg.rect(-135, -90, 270, 105, rx=4, fill=BLACK), svg.rect(-50, 28, 100, 65, rx=4)]
    screen = sloping((0, depth, 12), 75).moved(0, depth / 2)
    wall = [svg.rect(8 - width / 2, 8 - depth / 2, width - 16, depth - 16, fill="#12151b")]
    pitch = 170 / max(4, len(colours))
    for row, colour in enumerate(colours):
        wall.append(svg.rect(-130, row * pitch - 82, 260, pitch * 0.7, rx=4, fill=colour))
    lower = [*view.block(base, body, 12, "#aab0ba"), view.flat(base, keys, fill="#8b919c")]
    upper = view.block(screen, body, 5, "#aab0ba")
    if view.faces(screen.normal):
        return [*lower, *upper, view.flat(screen, wall)]
    return [*lower, *upper]


def phone(view: View, screen: Plane, colour: str, hand: tuple[Face, ...]) -> list[str]:
    drawn = view.block(screen, rounded(*PHONE, 9), 8, "#4a4f5a")
    if not view.faces(screen.normal):
        lens = svg.rect(-29, -68, 20, 20, rx=5, fill=BLACK)
        return [*drawn, view.flat(screen.reverse(8), [lens])]
    across = math.ceil(len(hand) / 2)
    pitch = 62 / across
    page = [
        svg.rect(-34, -73, 68, 146, rx=7, fill="#12151b"),
        svg.rect(-29, -68, 58, 5, rx=2, fill=colour),
    ]
    for place, face in enumerate(hand):
        row, column = divmod(place, across)
        at = svg.points([((column - (across - 1) / 2) * pitch, row * 64 - 28)])
        page.append(svg.tag("g", eink(face), transform=f"translate({at}) scale({pitch / 35:.2f})"))
    return [*drawn, view.flat(screen, page)]
