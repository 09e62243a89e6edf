"""A host's variant file that has the id of a built-in variant."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config.errors import ConfigError
from controller.config.table import parse_config
from controller.config.variants import DEFAULT_VARIANT, built_in, find_variant, usable_variants
from controller.engine.commands import EndMatch
from controller.table.variant_ids import with_listed_ids
from tests.support import evening as evenings

OWN = built_in()["old-republic"].read_text().replace('"Old Republic"', '"House Game"')


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "variants").mkdir()
    (tmp_path / "variants" / "Kessel.toml").write_text(OWN)
    return tmp_path / "variants"


def in_table_file(id, variants):
    return parse_config(f'[game]\nvariant = "{id}"\n[[seat]]', "table.toml", variants).variant


@pytest.mark.parametrize("find", [in_table_file, lambda id, variants: find_variant(variants, id)])
def test_the_file_keeps_any_id_and_the_built_in_stays_in_reach(tmp_path, find):
    shipped = usable_variants(tmp_path)
    for id in built_in():
        assert find(f"{id}.built-in", shipped) == shipped[id]
        (tmp_path / f"{id}.toml").write_text(OWN)
    variants = usable_variants(tmp_path)
    assert not variants.unusable and all(id == each.id for id, each in variants.items())
    for id in built_in():
        assert find(id, variants).name == "House Game"
        assert find(f"{id}.Built-In", variants).name == shipped[id].name


def test_a_slip_in_the_file_does_not_bring_the_built_in_game(tmp_path):
    (tmp_path / f"{DEFAULT_VARIANT}.toml").write_text(f"nmae = 1\n{OWN}")
    variants = usable_variants(tmp_path)
    for text in ("[[seat]]", f'[game]\nvariant = "{DEFAULT_VARIANT}"\n[[seat]]'):
        with pytest.raises(ConfigError, match="nmae"):
            parse_config(text, "table.toml", variants)


def test_the_commands_tell_the_two_apart(folder, tmp_path):
    def sabacc(line):
        result = CliRunner().invoke(main, [*line.split(), "--data-dir", str(tmp_path)])
        assert result.exit_code == 0, result.output
        return result.output

    assert "kessel is your own file. The built-in one is kessel.built-in." in sabacc("variants")
    assert "Rancor" in sabacc("variants kessel")
    assert "Rancor" not in sabacc("variants kessel.built-in")
    assert sabacc("variants kessel.built-in --toml") == built_in()["kessel"].read_text()
    assert "House Game" in sabacc("score --variant kessel coins-1 coins-2 coins-3 rancor")
    assert "Kessel" in sabacc("score --variant kessel.built-in sand-3 blood-3")
    sabacc(f"plans --build starter --output {tmp_path}/plans")
    cards = [tmp_path / f"plans/print/values-{id}.svg" for id in ("kessel", "kessel.built-in")]
    assert cards[0].read_text() != cards[1].read_text()


def test_a_match_under_way_ends_as_the_game_that_it_began_as(folder, tmp_path, monkeypatch):
    with closing(evenings.Evening(tmp_path, variant="kessel")) as evening:
        evening.press("next")
        hand, saved = evening.cards(1), evening.table.parts.committed.saved
        monkeypatch.setattr(evenings, "VARIANTS", variants := usable_variants(folder))
        renamed = with_listed_ids(saved, variants)
        assert renamed.game.variant == variants["kessel.built-in"]
        assert with_listed_ids(renamed, usable_variants(None)) == saved

        evening.restart()
        assert (evening.wall.variant.id, evening.cards(1)) == ("kessel.built-in", hand)
        evening.order(EndMatch())
        evening.press("next")
        assert evening.wall.variant == variants["kessel"]
