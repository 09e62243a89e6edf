"""A finished seat and the finished table, drawn to scale from the cases that are cut."""

import math
from dataclasses import dataclass, field

from controller.faces.card import Face
from controller.faces.hand import HandPicture
from hardware.plans import fittings, lettering, printables, sleeve, svg
from hardware.plans.assembly import TOWARDS_PLAYER, face_of, standing
from hardware.plans.build import SEAT_COLOURS, Build, Wording
from hardware.plans.joinery import RIM, Case
from hardware.plans.seating import EDGE, LAPTOP, Seating, seating
from hardware.plans.shapes import box, centre
from hardware.plans.view import Plane, Vector, View, sloping

WIDTH, HEIGHT, MARGIN, NOTE_WIDTH = 1200, 720, 36, 200
LOCKED_PLACES = (1, 2)
ROOM, RAIL, TEXT, DIM, BRASS = "#14161b", "#8a5a32", "#f4eddc", "#b9c4c0", "#e2b25c"

EFFECTS = """<defs>
<filter id="shadow" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="9"/></filter>
<filter id="glow" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="2"/></filter>
<radialGradient id="shine" cx=".35" cy=".3"><stop stop-color="#fff" stop-opacity=".6"/>
<stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient>
<radialGradient id="felt" r=".62"><stop stop-color="#1f7274"/>
<stop offset="1" stop-color="#0b3238"/></radialGradient>
</defs>"""


@dataclass
class Scene:
    build: Build
    wording: Wording
    cases: dict[str, Case]
    spots: dict[str, svg.Point] = field(default_factory=dict)  # where each thing was first drawn

    @property
    def seating(self) -> Seating:
        return seating(self.build, self.cases)

    def mark(self, name: str, view: View, point: Vector) -> None:
        self.spots.setdefault(name, view.seen(point))

    def hand(self, seat: int) -> tuple[Face, ...]:
        faces = self.wording.hand
        return tuple(faces[(seat + place) % len(faces)] for place in range(self.build.places))

    def glass(self) -> HandPicture:
        places = self.wording.glass.places[: self.build.places]
        marked = (
            place._replace(locked=n in LOCKED_PLACES, cursor=n == 3)
            for n, place in enumerate(places)
        )
        total = sum(int(place.face.text) for place in places if place.face)
        return self.wording.glass._replace(places=tuple(marked), total=str(total))

    def label(self, seat: int, place: int) -> list[str]:
        numeral, words = self.build.numerals[place], self.wording
        return printables.label(words.seats[seat], SEAT_COLOURS[seat], numeral, words.suits)


def seat_picture(build: Build, wording: Wording, cases: dict[str, Case]) -> str:
    scene, view = Scene(build, wording, cases), View(6 if build.panels else 16, 36)
    drawn = _seat(scene, view, 0)
    if build.pad == "tap":
        beside = view.at(230, 150) if build.panels else view.at(-40, 210)
        drawn = _tap_pad(scene, beside) + drawn
    notes = {
        "hood": ("Privacy hood", "It lifts off"),
        "display": ("A display for each card", "Its light shows a lock"),
        "buttons": ("Six buttons", "To bet and exchange"),
        "board": ("Board box", "The Pico, on one USB cable"),
        "pad": ("Stasis pad", "A card laid here is locked"),
        "tap": ("The shared tap pad", "A touch locks or frees a card"),
        "free": ("Chip cards", "Free ones shift at the pulse"),
        "held": ("Live cards", "They shift in the hand"),
        "glass": ("The whole hand", "Free cards shift in place"),
        "cell": ("The cell", "It lies beside the board"),
        "controls": ("Five controls", "In a bay, clear of a fist"),
        "phone": ("The player's phone", "It shows the cards, and bets"),
    }
    ground = [svg.rect(0, 0, WIDTH, HEIGHT, fill="url(#felt)")]
    return _picture(scene, view, ground, drawn, "A finished seat", notes, NOTE_WIDTH + MARGIN)


def table_picture(build: Build, wording: Wording, cases: dict[str, Case]) -> str:
    scene, view = Scene(build, wording, cases), View(8, 38)
    places = scene.seating
    radius = places.radius

    def at_edge(degrees: float) -> View:
        return view.at(0, 0, degrees).at(0, -radius)

    things = [
        (at_edge(each), _seat(scene, at_edge(each), n)) for n, each in enumerate(places.seats)
    ]
    dealer = at_edge(places.dealer).at(0, EDGE)
    things.append((dealer, (_laptop if build.laptop else _dealer_box)(scene, dealer)))
    if build.pad == "tap":
        things.append((view, _tap_pad(scene, view.at(0, -60))))
    elif build.hubs:
        things.append((view, _hubs(scene, view)))
    things.sort(key=lambda thing: thing[0].origin[1])
    drawn = [*_table(view, radius), *_cables(scene, view), *(e for _, t in things for e in t)]
    notes = {
        "dealer": ("Dealer's box", "Holds the Pi"),
        "laptop": ("A laptop", "Runs the game"),
    }
    title = f"{build.seats_in_words}, on a round table of {2 * radius / 1000:g} m"
    ground = [svg.rect(0, 0, WIDTH, HEIGHT, fill=ROOM)]
    return _picture(scene, view, ground, drawn, title, notes, 3 * MARGIN)


def _table(view: View, radius: float) -> list[str]:
    top, rim = Plane((0, 0, 0)), 28
    felt = svg.tag("circle", r=radius, fill="url(#felt)", stroke=BRASS, stroke_width=3)
    across = 2 * (radius + rim)
    wood = view.block(top, fittings.rounded(across, across, radius + rim), 40, RAIL)
    return [*wood, view.flat(top, [felt])]


def _cables(scene: Scene, view: View) -> list[str]:
    """From behind each seat, and from the Pi's USB sockets, to the middle."""
    places, lines = scene.seating, []
    if not scene.build.cables:
        return []
    ends = [(places.dealer, -scene.cases["dealer-box"].width / 2, EDGE + 125.0)]
    if scene.build.boards or scene.build.antennas:
        ends += [(each, 0, max(places.fronts.values()) + 100) for each in places.seats]
    for degrees, x, inward in ends:
        y = places.radius - inward
        path = f"M{x:g} {y:g}C{2.2 * x:g} {y * 0.8:g} {x - 50:g} {y * 0.4:g} 0 0"
        lines.append(svg.tag("path", d=path, transform=f"rotate({svg.number(-degrees)})"))
    return [view.flat(Plane((0, 0, 2)), lines, fill="none", stroke="#0c0d10", stroke_width=5)]


def _hubs(scene: Scene, view: View) -> list[str]:
    drawn = []
    for number in range(scene.build.hubs):
        top = Plane((0, 50 * ((scene.build.hubs - 1) / 2 - number), 24))
        ports = [svg.rect(x - 3, -7, 6, 14, fill="#3d8bff") for x in range(-57, 58, 19)]
        drawn += [*view.block(top, box(0, 0, 146, 46), 24, "#3a3e47"), view.flat(top, ports)]
    return drawn


def _shadow(view: View, x: float, y: float, width: float, depth: float, dark: float = 0.55) -> str:
    patch = svg.rect(-width / 2, -depth / 2, width, depth, filter="url(#shadow)")
    return view.flat(Plane((x + 7, y - 3, 0)), [patch], opacity=dark)


def _on_felt(view: View, case: Case, drawn: list[str]) -> list[str]:
    width, depth, _ = case.size()
    return [_shadow(view, 0, depth / 2 - RIM, width + 6, depth + 6), *drawn]


def _seat(scene: Scene, view: View, seat: int) -> list[str]:
    """The view's origin is on the table's edge."""
    layers = [_in_hand(scene, view, seat)]
    for id, front in scene.seating.fronts.items():
        draw = {"stasis-pad": _pad, "seat-panel": _panel, "board-box": _board_box}[id]
        there = view.at(0, front)
        layers.append(_on_felt(there, scene.cases[id], draw(scene, there, seat)))
    return view.far_to_near(TOWARDS_PLAYER, layers[::-1])


def _board_box(scene: Scene, view: View, seat: int) -> list[str]:
    case = scene.cases["board-box"]
    scene.mark("board", view, face_of(case.plates[-1]).at(50, 80))
    return standing(view, case)


def _panel(scene: Scene, view: View, seat: int) -> list[str]:
    case, hood = scene.cases["seat-panel"], scene.cases["privacy-hood"]
    top, fitted = face_of(case.plates[-1]), []
    screen = fittings.eink if scene.build.display == "eink" else fittings.leds
    for place, numeral in enumerate(scene.build.numerals):
        window, lens = (case.openings[f"{each} {numeral}"] for each in ("display", "light"))
        fitted.append(view.flat(top.moved(*centre(window)), screen(scene.hand(seat)[place])))
        lit = fittings.LOCKED if place in LOCKED_PLACES else None
        fitted.append(fittings.light(view, top, lens, lit))
    for name in (*scene.build.numerals, "ok", "fold"):
        fitted += fittings.button(view, top, case.openings[name], name)
    left, bottom, _, high = case.openings["display I"].bounds()
    scene.mark("display", view, top.at(left - 2, (bottom + high) / 2))
    scene.mark("buttons", view, top.at(104, 22))
    scene.mark("hood", view, face_of(hood.plates[-1]).at(70, 35))
    return standing(view, hood, inside=standing(view, case, fitted))


def _pad(scene: Scene, view: View, seat: int) -> list[str]:
    case, build = scene.cases["stasis-pad"], scene.build
    deck, cards = face_of(case.plates[-1]), []
    for place in LOCKED_PLACES:
        x, y = centre(case.openings[build.numerals[place]])
        if not build.chip_cards:
            lid = deck.moved(x, y - 1, sleeve.THICKNESS)
            cards += _live_card(scene, view, lid, seat, place)
        else:
            cards += fittings.chip_card(view, deck.moved(x, y), scene.label(seat, place))
    for place in _free(build) if build.chip_cards else []:
        # A pad with four recesses has none in line with a fifth card, which takes the gap.
        column = build.numerals[place if place < build.antennas else LOCKED_PLACES[-1]]
        x, y = centre(case.openings[column])[0], centre(case.openings["rest"])[1]
        lying = deck.moved(x * 0.94, y, degrees=90)
        cards += fittings.chip_card(view, lying, scene.label(seat, place))
        if place == 3:
            scene.mark("free", view, lying.at(0, -38))
    x, y = centre(case.openings["II"])
    scene.mark("pad", view, deck.at(x - 20, y, 6))
    return standing(view, case, cards)


def _free(build: Build) -> list[int]:
    return [n for n in range(build.places) if n not in LOCKED_PLACES or not build.antennas]


def _live_card(scene: Scene, view: View, lid: Plane, seat: int, place: int) -> list[str]:
    face, numeral = scene.hand(seat)[place], scene.build.numerals[place]
    return fittings.live_card(
        view, lid, SEAT_COLOURS[seat], scene.label(seat, place), face, numeral
    )


def _in_hand(scene: Scene, view: View, seat: int) -> list[str]:
    """What the player holds, and chip cards that have no pad to lie on."""
    build, lying, held = scene.build, [], []
    if build.display == "cards":
        free = _free(build)
        for number, place in enumerate(free):
            spread = number - (len(free) - 1) / 2
            front = sloping((0, 45, 48), 48)
            front = front.moved(spread * 86, -6 * spread**2, degrees=-7 * spread)
            lying.append(_shadow(view, spread * 86, 50, 70, 55, 0.35))
            held.append(_live_card(scene, view, front.reverse(sleeve.THICKNESS), seat, place))
            scene.mark("held", view, front.at(-15, 0))
        return [*lying, *view.far_to_near((1, 0, 0), held)]
    if build.chip_cards and not build.antennas:
        for place in range(build.places):
            x = (place - (build.places - 1) / 2) * 62 - (0 if build.panels else 50)
            on = Plane((x, 65 if build.panels else 85, 0)).moved(0, 0, degrees=(4, -3)[place % 2])
            lying += fittings.chip_card(view, on, scene.label(seat, place))
            scene.mark("free", view, on.at(-20, 0))
    if build.display == "hand":
        beside = 0 if build.antennas or not build.chip_cards else 55 + 30 * (build.places - 1)
        lying += _hand_board(scene, view.at(beside, 45), seat)
    elif not build.panels:
        x, y = 135 + 30 * (build.places - 4), 40 if build.antennas else 105
        screen = sloping((x, y, 34), 20)
        lying.append(_shadow(view, x, y, 66, 135, 0.5))
        lying += fittings.phone(view, screen, SEAT_COLOURS[seat], scene.hand(seat))
        scene.mark("phone", view, screen.at(30, -12))
    return lying


def _hand_board(scene: Scene, view: View, seat: int) -> list[str]:
    front = sloping((0, 0, 42), 48)
    (right, left), (_, top) = sleeve.PICTURE
    corner = fittings.on_hand_board(right if scene.build.pad == "tap" else left, top)
    scene.mark("glass", view, front.at(*corner))
    if not scene.build.chip_cards:
        scene.mark("cell", view, front.at(*fittings.on_hand_board(80, 54)))
        scene.mark("controls", view, front.at(*fittings.on_hand_board(-2, 18), -4))
    board = fittings.hand_board(view, front, SEAT_COLOURS[seat], scene.glass())
    return [_shadow(view, 0, 5, 90, 45, 0.35), *board]


def _laptop(scene: Scene, view: View) -> list[str]:
    width, depth = LAPTOP
    scene.mark("laptop", view, (0, depth * 0.6, 12))
    drawn = fittings.laptop(view, SEAT_COLOURS[: scene.build.seats])
    return [_shadow(view, 0, depth / 2, width, depth), *drawn]


def _tap_pad(scene: Scene, view: View) -> list[str]:
    case = scene.cases["tap-pad"]
    scene.mark("tap", view, face_of(case.plates[-1]).at(-30, centre(case.openings["reader"])[1]))
    return _on_felt(view, case, standing(view, case))


def _dealer_box(scene: Scene, view: View) -> list[str]:
    case = scene.cases["dealer-box"]
    top, fitted = face_of(case.plates[-1]), []
    for name, hole in case.openings.items():
        if name == "lamp":
            fitted.append(fittings.light(view, top, hole, "#ffb840"))
        else:
            fitted += fittings.button(view, top, hole, name)
    scene.mark("dealer", view, top.at(0, 92))
    return _on_felt(view, case, standing(view, case, fitted))


def _picture(
    scene: Scene,
    view: View,
    ground: list[str],
    drawn: list[str],
    title: str,
    notes: dict[str, tuple[str, str]],
    sides: float,
) -> str:
    framed = view.framed(drawn, (sides, 2 * MARGIN, WIDTH - sides, HEIGHT - MARGIN))
    body = [*ground, printables.signs(scene.wording.suits), *framed.body]
    body.append(lettering.line(MARGIN, MARGIN + 20, title, 34, bold=True, fill=TEXT))
    caveat = "Drawn to scale from the plans"
    body.append(lettering.line(MARGIN, MARGIN + 46, caveat, 19, fill=DIM))
    spots = {name: framed.place(scene.spots[name]) for name in notes if name in scene.spots}
    lowest = {True: 100.0, False: 0.0}
    for name, (x, y) in sorted(spots.items(), key=lambda spot: spot[1][1]):
        left = x < WIDTH / 2
        level = lowest[left] = max(y, lowest[left] + 70)
        body += _note(*notes[name], (x, y), level, left)
    return svg.document(title, WIDTH, HEIGHT, [EFFECTS, lettering.alphabet(body), *body])


def _note(heading: str, detail: str, spot: svg.Point, y: float, left: bool) -> list[str]:
    x, anchor = (MARGIN, "start") if left else (WIDTH - MARGIN, "end")
    bend = spot[0] - math.copysign(abs(y - spot[1]), spot[0] - x)
    line = svg.points([(x, y), (bend, y), spot])
    return [
        svg.tag("polyline", points=line, fill="none", stroke=BRASS, stroke_width=1.5),
        svg.tag("circle", cx=spot[0], cy=spot[1], r=4, fill=BRASS, stroke=ROOM),
        lettering.line(x, y - 8, heading, 23, bold=True, anchor=anchor, fill=TEXT),
        lettering.line(x, y + 22, detail, 19, anchor=anchor, fill=DIM),
    ]
