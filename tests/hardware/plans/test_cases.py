"""The pieces against each other, and against the sizes of the real parts, in millimetres."""

import math
import re
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from controller.language import speaking
from controller.words.plans import wording
from hardware.plans import lettering, seat_board, sleeve
from hardware.plans.build import Build, PlanError
from hardware.plans.cases import cases
from hardware.plans.cut_sheet import check_bed, lay_out, sheets_for, used
from hardware.plans.joinery import RIM
from hardware.plans.seating import seating
from hardware.plans.shapes import Circle, Polygon, box, centre
from hardware.plans.shapes import extent as size

CHIP_CARD = 53.98, 85.6
PN532 = 42.7, 40.4
# A window's picture, and the room that its module needs: its connectors too, either way round.
MODULES = {"eink": ((29.05, 66.89), (42, 106)), "led": ((128, 32), (170, 32))}
BUTTON_NUT, LIGHT_BOARD = 18, 10


def built(display="eink", pad="board", dealer="full", thickness=3, places=4):
    build = Build(2, pad, display, dealer, thickness, places)
    return {case.id: case for _, case in cases(build, wording([]).engraved)}


@pytest.fixture(params=[2, 3, 5])
def every_case(request):
    thickness = request.param
    tables = built(thickness=thickness), built("led", "tap", "pulse", thickness)
    tables += tuple(built(each, "slots", "full", thickness, 5) for each in ("cards", "none"))
    tables += built("cards", thickness=thickness), built("hand", "board", "full", thickness, 5)
    return [case for table in tables for case in table.values()]


def sides(polygon):
    return pairwise([*polygon.corners, polygon.corners[0]])


def depth(point, polygon):
    """How far a point lies inside a convex polygon; negative if it is outside."""
    x, y = point
    lefts = [
        ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / math.dist((ax, ay), (bx, by))
        for (ax, ay), (bx, by) in sides(polygon)
    ]
    return max(min(lefts), -max(lefts))


def gap(first, second):
    (l1, b1, r1, t1), (l2, b2, r2, t2) = first.bounds(), second.bounds()
    return max(l2 - r1, l1 - r2, b2 - t1, b1 - t2)


def test_every_tab_has_a_slot_of_its_size(every_case):
    for case in every_case:
        tabs = [
            (by - ay, ax - case.width / 2)
            for plate in case.plates
            for (ax, ay), (bx, by) in sides(case.piece(plate).outline)
            if ax == bx > case.width / 2
        ]
        cut = [hole for hole in case.cheek().holes if hole not in case.windows]
        slots = [[math.dist(*side) for side in sides(slot)][:2] for slot in cut]
        assert len(tabs) >= 4
        for tab, slot in zip(tabs, slots, strict=True):
            assert slot == pytest.approx([*tab])
            assert slot[1] == pytest.approx(case.thickness)


def test_slots_leave_wood_all_round_them(every_case):
    for case in every_case:
        slots = case.cheek().holes
        assert min(depth(corner, case.profile) for slot in slots for corner in slot.corners) >= 4.9
        assert min(gap(*pair) for pair in combinations(slots, 2)) >= 3


def test_plates_meet_without_passing_through_each_other(every_case):
    for case in every_case:
        *lower, top = [plate.section(0, plate.length, case.thickness) for plate in case.plates]
        walls = [each for each, plate in zip(lower, case.plates, strict=False) if plate.degrees]
        assert all(gap(*pair) > -1e-6 for pair in combinations(lower, 2))
        for wall in walls:
            assert wall.bounds()[1] == pytest.approx(0)
            assert max(depth(corner, top) for corner in wall.corners) == pytest.approx(0, abs=1e-6)


def test_holes_keep_clear_of_each_other_and_of_the_walls(every_case):
    for case in every_case:
        top = case.plates[-1]
        inside = box(0, top.length / 2, case.width, top.length - 2 * case.thickness)
        for hole in top.holes:
            assert min(depth(hole.bounds()[:2], inside), depth(hole.bounds()[2:], inside)) >= 3
        assert all(gap(*pair) >= 4 for pair in combinations(top.holes, 2))


@pytest.mark.parametrize("display", MODULES)
def test_modules_buttons_and_lights_all_fit_behind_the_panel(display):
    case = built(display)["seat-panel"]
    panel, (picture, module) = case.plates[-1], MODULES[display]
    windows = [hole for hole in panel.holes if isinstance(hole, Polygon)]
    rounds = [hole for hole in panel.holes if isinstance(hole, Circle)]
    assert (len(windows), sorted(int(hole.diameter) for hole in rounds)) == (4, [5] * 4 + [12] * 6)
    for window in windows:
        assert all(0.5 <= a - b <= 2.5 for a, b in zip(size(window), picture, strict=True))
    behind = [box(*centre(window), *module) for window in windows]
    behind += [Circle(x, y, BUTTON_NUT if across > 10 else LIGHT_BOARD) for x, y, across in rounds]
    assert min(gap(*pair) for pair in combinations(behind, 2)) >= 1
    inside = box(0, panel.length / 2, case.width, panel.length - 2 * case.thickness)
    assert min(depth(each.bounds()[at : at + 2], inside) for each in behind for at in (0, 2)) >= 1


def test_an_arcade_button_clears_the_table():
    top = built()["dealer-box"].plates[-1]
    assert min(top.at(hole.y, under=45)[1] for hole in top.holes if isinstance(hole, Circle)) >= 10


def test_a_card_fits_each_recess_and_lies_over_its_reader():
    pad = built()["stasis-pad"]
    rest, *recesses = pad.overlay.holes
    readers = pad.plates[-1].scored
    assert [b[0] - a[0] for a, b in pairwise(map(centre, readers))] == [90] * 3
    for recess, reader in zip(recesses, readers, strict=True):
        floor = Polygon([recess.corners[0], *recess.corners[-3:]])
        assert centre(floor) == centre(reader)
        assert all(1 <= a - b <= 3 for a, b in zip(size(floor), CHIP_CARD, strict=True))
        assert gap(rest, box(*centre(reader), *PN532)) >= 70
    assert size(rest)[0] > 4 * CHIP_CARD[1]
    numerals = {x: words for x, _, words, *_ in pad.overlay.labels}
    assert [numerals[centre(reader)[0]] for reader in readers] == ["I", "II", "III", "IV"]


@pytest.mark.parametrize(("pad", "places", "count"), [("slots", 5, 5), ("board", 5, 4)])
def test_a_sleeve_fits_each_recess_with_its_tag_over_the_reader(pad, places, count):
    case = built("cards", pad, places=places)["stasis-pad"]
    recesses, readers = case.overlay.holes, case.plates[-1].scored
    assert len(recesses) == count
    assert min(gap(*pair) for pair in pairwise(recesses)) >= 5
    (start, end), (near, _) = sleeve.BODY
    tag_x, tag_y = (sum(span) / 2 for span in sleeve.TAG)
    for recess, reader in zip(recesses, readers, strict=True):
        x, y = centre(reader)
        left, bottom, right, top = recess.bounds()
        # Face down and turned a quarter clockwise, the sleeve's y is the pad's x.
        outline = (near - tag_y, tag_x - end, sleeve.TAB[1][1] - tag_y, tag_x - start)
        room = (x + outline[0] - left, y + outline[1] - bottom)
        room += (right - x - outline[2], top - y - outline[3])
        assert room == pytest.approx((1, 1, 1, 3))
        assert depth(reader.corners[2], box(0, 0, case.width, 2 * case.plates[-1].length)) > 3


@pytest.mark.parametrize("display", MODULES)
def test_the_hood_does_not_hide_the_windows_from_the_player(display):
    panel, hood = (built(display)[id] for id in ("seat-panel", "privacy-hood"))
    back, roof = hood.plates
    assert 0 < hood.width - panel.size()[0] <= 3
    assert back.start[0] > panel.profile.bounds()[2]
    face = panel.plates[-1]
    windows = [hole for hole in face.holes if isinstance(hole, Polygon)]
    for _, along in (corner for window in windows for corner in window.corners):
        away, up = face.at(along)
        # The player's eye is 450 in front of the panel and 450 above the table.
        share = (away - roof.start[0]) / (away + 450)
        assert up + share * (450 - up) < roof.start[1] - hood.thickness


@pytest.mark.parametrize("display", MODULES)
@pytest.mark.parametrize("pad", ["board", "tap"])
@pytest.mark.parametrize("seats", range(5, 9))
def test_the_hood_hides_the_windows_from_a_neighbour_at_the_pictured_table(display, pad, seats):
    """With fewer seats, the neighbours sit farther round, behind the hood."""
    table = built(display, pad)
    panel, hood = table["seat-panel"], table["privacy-hood"]
    places = seating(Build(seats, pad, display, "full"), table)
    # The neighbour's eye is 100 beyond the table's edge, and 450 above it.
    turn, reach = math.radians(-places.seats[1]), places.radius + 100
    across = reach * math.sin(turn)
    away = places.radius - places.fronts["seat-panel"] - reach * math.cos(turn)
    face = panel.plates[-1]
    windows = [hole for hole in face.holes if isinstance(hole, Polygon)]
    for x, along in (corner for window in windows for corner in window.corners):
        y, z = face.at(along)
        for side in (-1, 1):
            share = (hood.width / 2 - side * x) / (across - side * x)
            assert depth((y + share * (away - y), z + share * (450 - z)), hood.profile) > 0


def test_pieces_lie_apart_and_on_the_sheet(every_case):
    for case in every_case:
        sheets = lay_out(case.pieces(), (600, 400))
        assert sum(map(len, sheets)) == len(case.pieces())
        for sheet in sheets:
            places = [Polygon([(each.left, each.top), (each.right, each.bottom)]) for each in sheet]
            assert all(gap(*pair) > 3.9 for pair in combinations(places, 2))
            assert all(each.right < 600 and each.bottom < 400 for each in sheet)


def test_the_smallest_bed_that_the_refusal_names_takes_every_piece():
    build, every = Build(2, "board", "eink", "full", bed=(300, 200), kerf=0.3), built().values()
    with pytest.raises(PlanError) as refusal:
        check_bed(every, build)
    width, height = map(int, re.search(r"--bed (\d+)x(\d+)", str(refusal.value)).groups())
    for bed in (width, height), (height, width):
        check_bed(every, replace(build, bed=bed))
        for sheet in (
            sheet for case in every for sheet in sheets_for(case, replace(build, bed=bed))
        ):
            assert all(side <= most for side, most in zip(used(sheet), bed, strict=True))
    for bed in (width - 1, height), (width, height - 1):
        with pytest.raises(PlanError):
            check_bed(every, replace(build, bed=bed))


def test_the_beam_runs_half_a_kerf_into_the_waste(every_case):
    for piece in (piece for case in every_case for piece in case.pieces()):
        path = piece.for_kerf(0.2)
        assert size(path.outline)[0] == pytest.approx(size(piece.outline)[0] + 0.2)
        for hole, cut in zip(piece.holes, path.holes, strict=True):
            assert size(cut)[0] < size(hole)[0] - 0.19


def test_a_kerf_widens_each_tab_and_narrows_its_slot():
    case = built()["seat-panel"]
    top = case.piece(case.plates[-1]).for_kerf(0.2).outline
    tab = next(math.dist(a, b) for a, b in sides(top) if min(a[0], b[0]) > case.width / 2 + 1)
    slot = [math.dist(*side) for side in sides(case.cheek().for_kerf(0.2).holes[-1])]
    assert (tab, *slot[:2]) == pytest.approx((38.2, 37.8, 2.8))


def test_each_board_has_its_screw_holes_and_room_above_and_beside_it(every_case):
    mounted = [case for case in every_case if case.mount]
    assert {case.id for case in mounted} == {"dealer-box", "seat-panel", "board-box"}
    for case in mounted:
        back, *shelves, front, top = case.plates
        holes = [(hole.x, hole.y + each.start[0]) for each in shelves for hole in each.holes]
        assert sorted(holes) == [pytest.approx(screw) for screw in sorted(case.mount.screws)]
        left, near, right, far = box(*case.mount.middle, *case.mount.size).bounds()
        assert -case.width / 2 < left < right < case.width / 2
        assert front.start[0] + case.thickness < near < far < back.start[0]
        underside = RIM + case.thickness + case.mount.spacer
        headroom = top.start[1] + near * math.tan(math.radians(top.degrees)) - case.thickness
        # A jumper wire stands 35 above the Pi. Displays hang 12 behind the panel.
        needed = {"dealer-box": 35, "seat-panel": seat_board.HEIGHT + 12}
        assert headroom - underside >= needed.get(case.id, seat_board.HEIGHT)
        if case.id != "dealer-box":
            assert left + case.width / 2 >= 50  # for a USB plug


@pytest.mark.parametrize("dealer", ["full", "pulse"])
def test_the_pis_sockets_face_openings_and_it_clears_the_buttons(dealer):
    case = built(dealer=dealer)["dealer-box"]
    _, near, right, far = box(*case.mount.middle, 85, 56).bounds()
    board = RIM + case.thickness + case.mount.spacer + 1.6
    for socket in 11.2, 26, 39.5:  # power and HDMI, from the memory card's end
        assert depth((right - socket, board + 1.6), case.plates[0].holes[0]) >= 6
    for y in near + 2, far - 2:
        assert min(depth((y, board + up), case.windows[0]) for up in (0, 16)) >= 0.3
    assert case.plates[-1].at(case.openings["pulse"].y + 18, under=45)[0] < near - 4  # its nut


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("display", MODULES)
def test_the_panels_words_are_legible_and_clear_of_all_else(display, language):
    with speaking(language):
        case = built(display)["seat-panel"]
    panel, lettered = case.plates[-1], []
    for x, y, words, largest, room in panel.labels:
        height = lettering.fitted(words.upper(), largest, room, bold=True)
        assert height >= 4.5
        lettered.append(box(x, y, lettering.width(words.upper(), height, True), height * 0.7))
    bezels = [hole.grown(3) if size(hole)[0] == 12.2 else hole for hole in panel.holes]
    assert min(gap(words, other) for words in lettered for other in bezels) >= 1
    assert min(gap(*pair) for pair in combinations(lettered, 2)) >= 1
    assert max(abs(edge) for words in lettered for edge in words.bounds()[::2]) < case.width / 2 - 2
