import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config.variants import built_in, usable_variants
from controller.games.known import reference
from controller.language import speaking
from controller.words.plans import wording
from firmware.seat import pins
from hardware.plans.build import NAMED_BUILDS, PAPERS, SEAT_COLOURS
from hardware.plans.choices import chosen_build
from hardware.plans.printables import values_page

ROOT = Path(__file__).parents[3]


@pytest.fixture
def plans(tmp_path):
    def run(*options):
        places = ["--output", str(tmp_path / "plans"), "--data-dir", str(tmp_path)]
        return CliRunner().invoke(main, ["plans", *places, *options], catch_exceptions=False)

    return run


@pytest.fixture
def written(plans, tmp_path):
    def run(*options):
        result = plans(*options)
        assert result.exit_code == 0, result.output
        return read(tmp_path / "plans")

    return run


def read(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_text("utf-8") for path in paths}


def stale(name, fresh):
    committed = read(ROOT / "hardware" / "builds" / name)
    # A card's pixels, and their compression, may differ with the build of Pillow.
    fresh, committed = (
        {path: re.sub('"data:image/.+?"', "", text) for path, text in files.items()}
        for files in (fresh, committed)
    )
    return sorted(path for path in fresh | committed if fresh.get(path) != committed.get(path))


def words(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


@pytest.mark.parametrize("name", NAMED_BUILDS)
def test_the_committed_plans_are_those_that_the_pin_map_gives(written, name):
    remedy = f"sabacc plans --build {name} --output hardware/builds/{name} --overwrite"
    assert stale(name, written("--build", name)) == [], f"Run: {remedy}"


def test_moving_a_pin_in_the_firmware_makes_the_committed_plans_stale(written, monkeypatch):
    lights, reset = pins.LIGHTS, pins.PAD_RESET
    monkeypatch.setattr(pins, "LIGHTS", reset)
    monkeypatch.setattr(pins, "PAD_RESET", lights)
    changed = {"README.md", "wiring/lights.svg", "wiring/pad.svg", "wiring/pico.svg"}
    assert changed <= set(stale("full", written()))


@pytest.mark.parametrize(
    "options",
    [
        "--pad slots --display none --seats 3",
        "--pad slots --display eink --seats 3",
        "--pad tap --display led --seats 3",
        "--pad BOARD --display Led --seats 1",
        "--pad none --display cards --seats 3",
        "--build hands --seats 1",
        "--build hands --pad board",
    ],
)
def test_the_first_page_leads_to_every_file_and_each_is_well_formed(written, options):
    files = written(*options.split(), "--language", "ru")
    assert set(re.findall(r"\]\(([^#].+?)\)", files.pop("README.md"))) == set(files)
    for name, text in files.items():
        if name.endswith(".stl"):
            continue
        root = ElementTree.fromstring(text)
        assert set(re.findall(r'href="#(.+?)"', text)) <= set(re.findall(r' id="(.+?)"', text))
        assert not (name.startswith("cut/") and "<use" in text)
        if name.startswith(("cut/", "print/")):
            assert "<text" not in text
            _, _, width, height = root.get("viewBox").split()
            assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")


def test_the_command_on_the_first_page_writes_the_same_plans(written):
    table = "--build", "starter", "--seats", "5", "--places", "5", "--paper", "Letter"
    files = written(*table, "--thickness", "2,8 mm", "--bed", "300 × 200 mm", "--kerf", "0,15")
    (options,) = re.findall(r"^sabacc plans (.+)", files["README.md"], re.MULTILINE)
    assert "--thickness 2.8" in options
    assert "--bed 300x200 --kerf 0.15 --paper letter" in options
    assert 'width="215.9mm" height="279.4mm"' in files["print/labels-1.svg"]
    assert "cut/dealer-box-2.svg" in files
    assert written(*options.split(), "--overwrite") == files


@pytest.mark.parametrize(
    ("name", "given", "places"),
    [
        *((name, {}, 5) for name in ("hands", "starter", "cards")),
        ("full", {}, 4),
        ("full", {"display": "hand"}, 5),
        ("cards", {"display": "eink"}, 4),
        ("starter", {"places": 4}, 4),
        ("starter", {"pad": "slots"}, 5),
        ("starter", {"pad": "slots", "seats": 5}, 4),  # the Pi takes no more USB devices
        ("starter", {"pad": "slots", "bed": (400, 300)}, 4),  # a longer pad cannot be cut
    ],
)
def test_a_seat_has_five_places_wherever_they_fit(name, given, places):
    assert chosen_build(NAMED_BUILDS[name], wording([]), **given).places == places


def test_plans_with_four_places_say_what_is_lost_and_can_be_written_again(written):
    files = written("--build", "starter", "--places", "4")
    assert "a hand of five cards" in files["README.md"]
    (options,) = re.findall(r"^sabacc plans (.+)", files["README.md"], re.MULTILINE)
    assert written(*options.split(), "--overwrite") == files


@pytest.mark.parametrize(("seats", "most"), [("1", 35), ("4", 149)])
def test_hands_need_no_pi_solder_or_laser_and_stay_cheap(written, seats, most):
    files = written("--build", "hands", "--seats", seats)
    page = files.pop("README.md")
    assert not re.search(r"\bPi\b|Solder|laser|label", page)
    assert {name.split("/")[0] for name in files} == {"views", "sleeve", "print"}
    costs = re.findall(r"\d\.\d\d \| (\d+\.\d\d) \|$", page, re.MULTILINE)
    assert 20 * int(seats) < sum(map(float, costs)) <= most


def test_the_starter_with_a_board_a_seat_costs_what_the_guide_says(written):
    files = written("--build", "starter", "--display", "hand")
    assert {"cut/tap-pad.svg", "cut/dealer-box.svg", "sleeve/tray.stl"} <= set(files)
    assert "IV Seat 1 V Seat 1" in words(files["print/labels-1.svg"])
    price = re.search(r"About \*\*(US\$\d+)", files["README.md"])[1]
    assert price in (ROOT / "docs" / "hands.md").read_text("utf-8")


def test_every_seat_gets_four_labels_in_its_colour(written):
    files = written("--seats", "8")
    pages = [text for name, text in sorted(files.items()) if name.startswith("print/labels")]
    for seat, colour in enumerate(SEAT_COLOURS, 1):
        assert "".join(pages).count(f'fill="{colour}"') == 4
        assert f"I Seat {seat} II Seat {seat} III Seat {seat} IV Seat {seat}" in " ".join(
            map(words, pages)
        )


def test_every_variant_gets_a_values_card(written):
    files = written("--build", "starter")
    assert {f"print/values-{id}.svg" for id in built_in()} <= set(files)
    assert "Dark Jedi −14 Sith Lord 10" in words(files["print/values-old-republic.svg"])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("id", ["traditional", "corellian-spike", "kessel"])
def test_another_games_card_has_its_turn_and_every_hand_in_legible_type(id, language):
    variant = usable_variants(None)[id]
    with speaking(language):
        about, page = (
            reference(variant),
            values_page(*wording([variant]).variants, PAPERS["letter"]),
        )
    for text in (about.aim, about.turn, *(f"{kind.name} {kind.meaning}" for kind in about.ranking)):
        assert " ".join(text.split()) in words(page)
    assert "The exchange" not in page
    sizes = [1000 * float(each) for each in re.findall(r'scale\((\S+)\)" fill="', page)]
    assert min(sizes) >= 2.7  # mm: nearly 8 points
    assert set(re.findall(r'href="#(.+?)"', page)) <= set(re.findall(r' id="(.+?)"', page))


def test_a_hosts_variant_gets_a_card_on_which_its_name_stays_text(written, tmp_path):
    variant = next(ROOT.glob("controller/**/alliance.toml")).read_text("utf-8")
    (tmp_path / "variants").mkdir()
    renamed = variant.replace('"Alliance"', '"<b>Лэндо</b> & co"')
    (tmp_path / "variants" / "ours.toml").write_text(renamed, "utf-8")
    (tmp_path / "variants" / "far.toml").write_text(renamed.replace("Лэндо", "星"), "utf-8")
    files = written("--build", "starter")
    assert "<b>Лэндо</b> & co" in words(files["print/values-ours.svg"])
    assert "&lt;b&gt;星&lt;/b&gt; &amp; co</text>" in files["print/values-far.svg"]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--display none", "Choose --pad tap or slots"),
        ("--pad slots --seats 8", "53 USB devices"),
        ("--places 5", "--display cards, hand or none"),
        ("--pad none", "Only live cards"),
        ("--seats 9", "1<=x<=8"),
        ("--seats 0", "1<=x<=8"),
        ("--build hands --pad tap --dealer none", "needs a Pi"),
        ("--build starter --pad slots --seats 5 --places 5", "34 USB devices"),
        ("--thickness 12", "2 to 5"),
        ("--thickness nan", "2 to 5"),
        ("--thickness thin", "2 to 5"),
        ("--bed 300x200", "deck of the stasis pad is 370 × 216 mm"),
        ("--bed 600", "as in 600x400"),
        ("--bed 24x12", "millimetres, 100 to 3000"),
        ("--bed infx400", "millimetres, 100 to 3000"),
        ("--kerf 2", "0 to 0.5"),
        ("--kerf -0.1", "0 to 0.5"),
        ("--paper a3", "'a4', 'letter'"),
        ("--language fr", "'en', 'ru'"),
    ],
)
def test_a_table_that_cannot_be_built_is_refused(plans, tmp_path, options, advice):
    result = plans(*options.split())
    assert result.exit_code != 0
    assert advice in result.output
    assert not (tmp_path / "plans").exists()


def test_a_folder_with_other_work_in_it_is_left_alone(plans, tmp_path):
    (tmp_path / "plans").mkdir()
    (tmp_path / "plans" / "README.md").write_text("Mine")
    assert "--overwrite" in plans().output
    assert read(tmp_path / "plans") == {"README.md": "Mine"}


def test_a_folder_that_cannot_be_made_is_named(plans, tmp_path):
    (tmp_path / "file").touch()
    result = plans("--output", str(tmp_path / "file" / "plans"))
    assert result.exit_code == 1
    assert "Not a directory" in result.output


def test_the_pages_use_the_labels_colours():
    styles = (ROOT / "web_display" / "server" / "static" / "base.css").read_text("utf-8")
    assert [colour for colour in SEAT_COLOURS if colour not in styles] == []
