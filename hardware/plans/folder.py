"""Every file of a table's plans, and the page that leads through them."""

from controller.numerals import NUMERALS
from hardware.plans import hand_sleeve, parts, power, seat_board, sleeve
from hardware.plans.assembly import assembled, opened
from hardware.plans.build import PAPERS, Build, Wording
from hardware.plans.cases import ANTENNA_PITCH, REST_DISTANCE, SHARED_CASES, cases
from hardware.plans.circuits import Circuit, circuits
from hardware.plans.cut_sheet import cut_files, sheets_for, used
from hardware.plans.finished import seat_picture, table_picture
from hardware.plans.headers import PICO
from hardware.plans.hours import hours_of_work
from hardware.plans.joinery import Case
from hardware.plans.markdown import table
from hardware.plans.pinout import pinout
from hardware.plans.printables import label_pages, values_page
from hardware.plans.seating import seating
from hardware.plans.solids import stl
from hardware.plans.wiring import diagram, pin_table

PADS = {
    "tap": "one shared tap pad",
    "slots": "a pad of USB readers at each seat",
    "none": "no pad",
    "board": "a pad on each seat's board",
}
DISPLAYS = {
    "none": "phones for displays",
    "eink": "e-ink displays",
    "led": "LED displays",
    "cards": "live cards",
    "hand": "one e-ink board a seat that shows its whole hand",
}
GUIDES = {"none": "starter", "cards": "live-cards", "hand": "hands"}

Files = dict[str, str]  # text, by its path within the folder
Cases = list[tuple[int, Case]]  # each with how many of it the table needs


def plan_files(build: Build, wording: Wording) -> Files:
    """For a build from `chosen_build`, whose pieces are known to fit the cutter's bed."""
    files: Files = {}
    needed = cases(build, wording.engraved)
    cutting, sheets = _cutting(build, needed, files)
    guide = GUIDES.get(build.display, "wired-seats")
    wired = [power.power_budget(build), "## USB devices", power.usb_count(build)]
    page = [
        f"# Plans for a table of {build.seats_in_words}",
        f"With {PADS[build.pad]}, and {DISPLAYS[build.display]}. The build guide, docs/{guide}.md "
        "in the project, gives the order of work. These plans were written by:",
        f"```\n{_command(build, wording)}\n```",
        *_four_places(build),
        *_finished(build, wording, needed, files),
        "## Parts",
        parts.parts_list(build, sheets),
        "## Hours of work",
        hours_of_work(build, needed),
        "## Power",
        *([power.batteries(build)] if build.live_cards else []),
        *(wired if build.cables else []),
        *(_live_cards(build, files) if build.live_cards else []),
        *([] if build.laptop else [*_wiring(build, files), *cutting, *_mounting(needed, files)]),
        *_printing(build, wording, files),
        *(_perfboard(build, files) if build.boards else []),
    ]
    return {"README.md": "\n\n".join(page) + "\n", **files}


def _command(build: Build, wording: Wording) -> str:
    command = (
        f"sabacc plans --seats {build.seats} --pad {build.pad} --display {build.display} "
        f"--dealer {build.dealer} --places {build.places} --language {wording.language}"
    )
    others = {
        "thickness": f"{build.thickness:g}",
        "bed": "{:g}x{:g}".format(*build.bed),
        "kerf": f"{build.kerf:g}",
        "paper": build.paper,
    }
    changed = (name for name in others if getattr(build, name) != getattr(Build, name))
    return command + "".join(f" --{name} {others[name]}" for name in changed)


def _four_places(build: Build) -> list[str]:
    if build.places == len(NUMERALS):
        return []
    said = "Each seat has four places, so nobody here can hold a hand of five cards."
    if not build.panels:
        said += " `--places 5` gives a fifth, or says what prevents one."
    return [said]


def _finished(build: Build, wording: Wording, needed: Cases, files: Files) -> list[str]:
    by_id = {case.id: case for _, case in needed}
    whole, seat = table_picture(build, wording, by_id), seat_picture(build, wording, by_id)
    room = f"The table in the picture is {2 * seating(build, by_id).radius / 1000:g} m across."
    if build.panels:
        room += (
            " Sit round one at least as large: along a straight edge, a neighbour can see into "
            "a hood's open front."
        )
    return [
        "!" + _added(files, "views/table.svg", whole, "The finished table"),
        room,
        "!" + _added(files, "views/seat.svg", seat, "A finished seat"),
    ]


def _added(files: Files, path: str, content: str, words: str) -> str:
    """A link to the new file."""
    files[path] = content
    return f"[{words}]({path})"


def _live_cards(build: Build, files: Files) -> list[str]:
    shape = hand_sleeve if build.display == "hand" else sleeve
    tray = _added(files, "sleeve/tray.stl", stl("tray", shape.tray()), "the tray")
    lid = _added(files, "sleeve/lid.stl", stl("lid", shape.lid()), "the lid")
    host = "the laptop" if build.laptop else "the Pi"
    hotspot = "" if build.laptop else " The Pi's own hotspot takes only 7 to 10 clients."
    return [
        "## The router",
        f"It must take every live card ({build.live_cards}) on 2.4 GHz, beside {host} and any "
        f"phones, with client isolation off.{hotspot} The Wi-Fi "
        "password lies in each card's flash, so use a network whose password you can share.",
        "## Sleeves",
        f"3D-print {build.live_cards} of {tray} and {lid}, as they lie, with no supports. Use an "
        "opaque filament with no metal or carbon in it. **Print one first:** the outline and the "
        f"controls come from the maker's board layout, but the {sleeve.DEPTH} mm of depth is an "
        "allowance, and the window was scaled from a photograph.",
        "!" + _added(files, "views/sleeve.svg", shape.picture(), "A live card's sleeve"),
    ]


def _wiring(build: Build, files: Files) -> list[str]:
    page = ["## Wiring", "Wire with the power off. A pin's number is its place on the header."]
    page += _diagrams([each for each in circuits(build) if each.host.name != PICO.board], files)
    if not build.boards:
        return page
    rows = [
        (each.designator, each.label, each.kind, ", ".join(each.pins), each.goes_to)
        for each in seat_board.connectors(build)
    ]
    return [
        *page,
        "### The seat board",
        "Each module plugs into the circuit board. In the project, hardware/pcb has its Gerbers, "
        "and every part's number in `parts.csv`. **None has been made yet.** To do without it, "
        "see [perfboard](#a-seat-on-perfboard).",
        table(("Connector", "Marked", "Kind", "Pins, from 1", "Goes to"), rows),
        "\n".join(f"- {note}" for note in seat_board.notes(build)),
    ]


def _perfboard(build: Build, files: Files) -> list[str]:
    found = [each for each in circuits(build) if each.host.name == PICO.board]
    said = (
        "In place of the circuit board, its parts and its leads, each seat needs a piece of "
        "perfboard, two 20-way sockets, 10 m of hook-up wire and the small parts in these "
        "diagrams. Drill it to match the rails."
    )
    if build.pad == "board":
        said += " It has no buffer on the readers' MISO, so one clone can silence all four."
    return [
        "## A seat on perfboard",
        said,
        "!" + _added(files, "wiring/pico.svg", pinout(found), "The seat board's pins"),
        *_diagrams(found, files),
    ]


def _diagrams(found: list[Circuit], files: Files) -> list[str]:
    page = []
    for circuit in found:
        picture = _added(files, f"wiring/{circuit.id}.svg", diagram(circuit), circuit.title)
        page += [f"### {circuit.title}", circuit.note, f"!{picture}", pin_table(circuit)]
    return page


def _cutting(build: Build, needed: Cases, files: Files) -> tuple[list[str], parts.Sheets]:
    rows, pictures, sheets = [], [], parts.Sheets([], [])
    for count, case in needed:
        laid = sheets_for(case, build)
        cut = cut_files(case, laid)
        links = [_added(files, f"cut/{name}", each, name) for name, each in cut.items()]
        size = "{:.0f} × {:.0f} × {:.0f}".format(*case.size())
        rows.append((case.title, count, ", ".join(links), size))
        pictures.append("!" + _added(files, f"views/{case.id}.svg", assembled(case), case.title))
        (sheets.shared if case.id in SHARED_CASES else sheets.seat).extend(map(used, laid))
    joints = (
        f"The lines allow for a kerf of {build.kerf:g} mm, so add none in the cutter's software."
        if build.kerf
        else "Tabs and slots are drawn to size, so the kerf leaves room for glue. For tight "
        "joints, give `--kerf`."
    )
    page = [
        "## Cutting",
        f"For {build.thickness:g} mm sheet, on a bed of {build.bed[0]:g} × {build.bed[1]:g} mm. "
        f"Red is cut, blue scored and black engraved. The lettering is paths. {joints}",
        table(("Case", "Cut", "Files", "Width × depth × height, mm"), rows),
    ]
    if build.antennas and not build.chip_cards:
        page.append(
            f"The pad's antennas are {ANTENNA_PITCH} mm apart, each under the tag of a card that "
            f"lies face down in its recess. Hold free cards {REST_DISTANCE} mm or more from them."
        )
    elif build.antennas:
        page.append(
            f"The pad's antennas are {ANTENNA_PITCH} mm apart, centre to centre. The rest for "
            f"free cards is {REST_DISTANCE} mm from the nearest edge of any reader."
        )
    if 0 < build.antennas < build.places:
        page.append("A Pico reads four recesses. To lock five cards, choose `--pad slots`.")
    return [*page, "\n".join(pictures)], sheets


def _mounting(needed: Cases, files: Files) -> list[str]:
    page = [
        "### Where the boards go",
        "Glue each shelf in with its scored rings up, and the holes placed as in the picture.",
        "The Pi lives in the dealer's box. Fix its spacers to it, plug in the buttons, slide it "
        "on to the shelf from underneath, and screw it down from below. Power and HDMI come in "
        "through the back, and USB through the left cheek. The vents are all its cooling: "
        "`sabacc doctor` reports a Pi that is too hot.",
    ]
    mounted = [(case, case.mount) for _, case in needed if case.mount]
    for case, _ in mounted[1:]:
        page.append(
            f"The seat board stands on two rails in the {case.title.lower()}. Plug its leads in, "
            "tilt it in between the rails, and lay its cable under the back rail, to the arch."
        )
    pictures = [
        _added(files, f"views/{case.id}-inside.svg", opened(case, mount), f"The {mount.name}")
        for case, mount in mounted
    ]
    return [*page, "\n".join(f"!{picture}" for picture in pictures)]


def _printing(build: Build, wording: Wording, files: Files) -> list[str]:
    paper = PAPERS[build.paper]
    seats = wording.seats[: build.seats] if build.labelled else ()
    pages = label_pages(seats, build.numerals, wording.suits, paper)
    labels = [
        _added(files, f"print/labels-{number}.svg", page, f"page {number}")
        for number, page in enumerate(pages, 1)
    ]
    cards = [
        _added(files, f"print/values-{card.id}.svg", values_page(card, paper), f"`{card.id}`")
        for card in wording.variants
    ]
    lists = {"Chip-card labels": labels, "Values cards": cards}
    return [
        "## Printing",
        f"Print on {build.paper.title()} at 100%, and check the 50 mm mark. Fold a two-sided "
        "values card in half.",
        "\n".join(f"- {name}: {', '.join(links)}" for name, links in lists.items() if links),
    ]
