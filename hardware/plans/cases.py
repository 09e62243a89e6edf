"""The seat panel, its hood, the pads and the dealer's box, in millimetres.

Modules are taped behind their windows, because makers put the screw holes in different places.
Their sizes are from sellers' listings, not drawings; the buttons' are the usual trade sizes.
"""

import math

from controller.numerals import BUILT_NUMERALS
from hardware.plans import seat_board, sleeve
from hardware.plans.build import Build
from hardware.plans.joinery import RIM, Case, Mount, Plate, desk
from hardware.plans.shapes import Circle, Label, Piece, Polygon, Shape, box

PANEL_WIDTH, PANEL_LENGTH, PANEL_DEGREES, PANEL_FRONT = 220, 190, 30, 40
EINK_WINDOW, EINK_PITCH = (31, 69), 50  # the picture is 29.05 by 66.89
LED_WINDOW, LED_PITCH = (130, 33), 38  # the four matrices are 128 by 32, and stand in it
BUTTON, LIGHT = 12.2, 5.2
SMALL_LETTERS = 5
HOOD_RISE, HOOD_ROOF, HOOD_PLAY = 75, 70, 1
HOOD_REACH = {"eink": 10, "led": 35}  # of its sides, towards the player: LEDs come nearer
RAIL = 18
# A Pi 4 or 5. Its screws are inset from the end that has the memory card.
PI_SIZE, PI_HOLE_PITCH, PI_INSET, PI_HOLE, PI_SPACER = (85, 56), (58, 49), 3.5, 2.7, 6

READER, RECESS = (43, 41), (56, 87.5)  # a chip card is 54 by 85.6
ANTENNA_PITCH = 90
REST_DISTANCE = 70  # from the nearest edge of a reader, which reaches 50 to 70 straight up
PAD_HEIGHT, FINGER = 30, 20
SLEEVE_PLAY = 1  # all round a sleeve in its recess
ROCKER_ROOM = 2  # more at the controls, so that the recess never presses one

SHARED_CASES = "dealer-box", "tap-pad"  # each seat has one of any other

Words = dict[str, str]


def cases(build: Build, words: Words) -> list[tuple[int, Case]]:
    """Each case, and how many of it the table needs."""
    found = [] if build.laptop else [(1, _dealer_box(build, words))]
    if build.panels:
        panel = _seat_panel(build, words)
        found += [(build.seats, panel), (build.seats, _hood(panel, HOOD_REACH[build.display]))]
    elif build.boards:
        found.append((build.seats, _board_box(build)))
    if build.pad == "tap":
        return [*found, (1, _tap_pad(build, words))]
    if build.pad == "none":
        return found
    pad = _stasis_pad if build.chip_cards else _sleeve_pad
    return [*found, (build.seats, pad(build, words))]


def _seat_panel(build: Build, words: Words) -> Case:
    """The numerals serve an exchange, and the smaller words say what the buttons do in betting."""
    openings: dict[str, Shape] = {}
    labels, frames = [], []
    for side, button in (-1, "ok"), (1, "fold"):
        openings[button] = Circle(side * 20, 16, BUTTON)
        frames.append(box(side * 55, 16, 98, 21))
        labels.append(Label(side * 66, 20.5, words[button], 8))
        labels.append(Label(side * 66, 11, words[f"{button} does"], SMALL_LETTERS, 70))
    for place, numeral in enumerate(BUILT_NUMERALS):
        meaning = words[f"{place + 1} does"]
        if build.display == "eink":
            x = (place - 1.5) * EINK_PITCH
            window, light, key = box(x, 128, *EINK_WINDOW), (x, 68), (x, 45)
            labels += [Label(x, 59.5, numeral, 8), Label(x, 31.5, meaning, SMALL_LETTERS)]
        else:
            y = 164 - place * LED_PITCH
            window, light, key = box(18, y, *LED_WINDOW), (-74, y), (-93, y)
            labels += [Label(-59, y, numeral, 8), Label(-93, y - 13.5, meaning, SMALL_LETTERS, 30)]
        openings[f"display {numeral}"] = window
        openings[f"light {numeral}"] = Circle(*light, LIGHT)
        openings[numeral] = Circle(*key, BUTTON)
    marks = tuple(openings.values()), tuple(frames), tuple(labels)
    top = Plate("panel", (0, PANEL_FRONT), PANEL_DEGREES, PANEL_LENGTH, *marks)
    # The pad stands in front, and its wires come in by the shortest way.
    arch = build.pad != "tap"
    case = desk("seat-panel", "Seat panel", PANEL_WIDTH, build.thickness, top, front_arch=arch)
    return _with_seat_board(case._replace(openings=openings), 15, 102)


def _board_box(build: Build) -> Case:
    """For a Pico that has only readers. Inside the pad, its copper would deafen them."""
    top = Plate("top", (0, 46), 0, 136)
    case = desk("board-box", "Board box", 170, build.thickness, top, front_arch=True)
    return _with_seat_board(case, 26, 68)


def _with_seat_board(case: Case, x: float, y: float) -> Case:
    """The board stands on two rails, and off to the right to leave room for its USB plug."""
    screws = box(x, y, *seat_board.HOLE_PITCH).corners
    board = Mount("seat board", (x, y), seat_board.SIZE, screws, seat_board.HOLE, seat_board.SPACER)
    rails = (y + side * seat_board.HOLE_PITCH[1] / 2 for side in (1, -1))
    return case.holding(board, *((rail - RAIL / 2, rail + RAIL / 2) for rail in rails))


def _hood(panel: Case, reach: float) -> Case:
    """It stands on the table round the panel, and lifts off."""
    width, _, height = panel.size()
    thickness, back, roof = (
        panel.thickness,
        panel.profile.bounds()[2] + HOOD_PLAY,
        height + HOOD_RISE,
    )
    far = back + thickness
    plates = (
        Plate("back", (back, 0), 90, roof - thickness, arch=True),
        Plate("roof", (far - HOOD_ROOF, roof), 0, HOOD_ROOF),
    )
    top = roof + RIM
    wing = (20, top), (-reach, top - 35), (-reach, 110), (10, 0)
    profile = Polygon([(far + RIM, 0), (far + RIM, top), *wing])
    return Case("privacy-hood", "Privacy hood", width + 2 * HOOD_PLAY, thickness, profile, plates)


def _stasis_pad(build: Build, words: Words) -> Case:
    """The rest is next to the player, and the recesses beyond it."""
    width, rest_depth, edge = build.antennas * ANTENNA_PITCH + 4, RECESS[0], 18
    rest_y = edge + rest_depth / 2
    reader_y = edge + rest_depth + REST_DISTANCE + READER[1] / 2
    length = reader_y + RECESS[1] / 2 + 8
    xs, numerals = _across(build.antennas), build.numerals[: build.antennas]

    # A fingertip goes through both layers, to get under a card's near edge.
    fingers = [Circle(x, y, FINGER) for x in xs for y in (edge, reader_y - RECESS[1] / 2)]
    sights = [Circle(x, reader_y, 3) for x in xs]
    deck = Plate(
        "deck",
        (0, PAD_HEIGHT),
        0,
        length,
        holes=(*fingers, *sights),
        scored=tuple(box(x, reader_y, *READER) for x in xs),
        labels=(Label(0, rest_y, words["free"], 9, 200),),
    )
    places = {n: box(x, reader_y, *RECESS) for x, n in zip(xs, numerals, strict=True)}
    recesses = [_notched(recess, [x]) for recess, x in zip(places.values(), xs, strict=True)]
    places["rest"] = box(0, rest_y, len(xs) * RECESS[1], rest_depth)
    # Setup asks for each card on the slot of its numeral. In play any recess will do.
    between = edge + rest_depth + 20
    labels = [Label(x, between + 5, n, 9) for x, n in zip(xs, numerals, strict=True)]
    labels.append(Label(0, between - 9, words["stasis"], 9, 200))
    outline = box(0, length / 2, width, length)
    overlay = Piece(
        "overlay", outline, (_notched(places["rest"], xs), *recesses), (), tuple(labels)
    )
    case = desk("stasis-pad", "Stasis pad", width, build.thickness, deck)
    return case._replace(overlay=overlay, openings=places)


def _sleeve_pad(build: Build, words: Words) -> Case:
    """Live cards lie face down, tags away from the player. Free ones stay in the hand."""
    start, near = (low - SLEEVE_PLAY for low, _ in sleeve.BODY)
    end, far, step, tip = (high + SLEEVE_PLAY for _, high in (*sleeve.BODY, *sleeve.TAB))
    start -= ROCKER_ROOM
    width, length = build.antennas * ANTENNA_PITCH + 44, 36 + end - start + 14

    def laid(middle: float, x: float, y: float) -> tuple[float, float]:
        return middle + y - (near + tip) / 2, 36 + end - x

    shape = ((start, near), (end, near), (end, far), (step, far), (step, tip), (start, tip))
    xs = _across(build.antennas)
    tags = [laid(x, *(sum(span) / 2 for span in sleeve.TAG)) for x in xs]
    sights, readers = zip(*((Circle(*at, 3), box(*at, *READER)) for at in tags), strict=True)
    deck = Plate("deck", (0, PAD_HEIGHT), 0, length, sights, readers)
    recesses = tuple(Polygon([laid(x, *corner) for corner in shape]) for x in xs)
    labels = [Label(x, 27, numeral, 9) for x, numeral in zip(xs, build.numerals, strict=False)]
    labels.append(Label(0, 12, words["stasis"], 9, 200))
    overlay = Piece("overlay", box(0, length / 2, width, length), recesses, (), tuple(labels))
    case = desk("stasis-pad", "Stasis pad", width, build.thickness, deck)
    return case._replace(
        overlay=overlay, openings=dict(zip(build.numerals, recesses, strict=False))
    )


def _across(antennas: int) -> list[float]:
    return [(place - (antennas - 1) / 2) * ANTENNA_PITCH for place in range(antennas)]


def _notched(recess: Polygon, fingers: list[float]) -> Polygon:
    near_left, *others = recess.corners
    angles = [math.pi * step / 16 for step in range(17)]
    notches = [
        (x - math.cos(angle) * FINGER / 2, near_left[1] - math.sin(angle) * FINGER / 2)
        for x in fingers
        for angle in angles
    ]
    return Polygon([near_left, *notches, *others])


def _tap_pad(build: Build, words: Words) -> Case:
    deck = Plate(
        "deck",
        (0, PAD_HEIGHT),
        0,
        120,
        holes=(Circle(0, 68, 3),),
        scored=(box(0, 68, *READER), Circle(0, 68, 72), Circle(0, 68, 84)),
        labels=(Label(0, 14, words["tap"], 9, 100),),
    )
    case = desk("tap-pad", "Tap pad", 110, build.thickness, deck)
    return case._replace(openings={"reader": deck.holes[0]})


def _dealer_box(build: Build, words: Words) -> Case:
    places = {"pulse": (0, 30), "next": (52, 24), "back": (-52, 24)}
    buttons = {name: places[name] for name in build.dealer_buttons}
    openings = {name: Circle(x, 44, diameter + 0.2) for name, (x, diameter) in buttons.items()}
    if build.lamp:
        openings["lamp"] = Circle(0, 76, LIGHT)
    vents = [box(0, y, 70, 3) for y in range(104, 145, 10)]
    labels = tuple(Label(x, 13, words[name], 8, 48) for name, (x, _) in buttons.items())
    top = Plate("top", (0, 54), 10, 160, (*openings.values(), *vents), (Circle(0, 44, 44),), labels)
    width = 160 if len(buttons) > 1 else 100
    case = desk("dealer-box", "Dealer's box", width, build.thickness, top)
    return _with_pi(case._replace(openings=openings))


def _with_pi(case: Case) -> Case:
    """Its USB sockets face the left cheek, its power and HDMI the back, its pins the buttons."""
    back, *others = case.plates
    left, far = -case.width / 2 + 3, back.start[0] - 4
    x, y, right = left + PI_SIZE[0] / 2, far - PI_SIZE[1] / 2, left + PI_SIZE[0]
    screws = box(right - PI_INSET - PI_HOLE_PITCH[0] / 2, y, *PI_HOLE_PITCH).corners
    pi = Mount("Raspberry Pi", (x, y), PI_SIZE, screws, PI_HOLE, PI_SPACER)
    board = RIM + case.thickness + PI_SPACER
    back = back._replace(arch=False, holes=(box(right - 31, board + 4, 58, 16),))
    window = box(y, board + 10, PI_SIZE[1], 24)
    case = case._replace(plates=(back, *others), windows=(window,))
    return case.holding(pi, (far - PI_SIZE[1] - 4, far + 4))
