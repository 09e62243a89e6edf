from dataclasses import replace

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config.errors import ConfigError
from controller.config.table import load_config
from controller.config.variants import built_in, find_variant, load_variants, usable_variants
from tests.support.felt import FOUR_CARD

# The Rancor to the Bounty Hunter, and the counts that anyone may exchange.
PUBLISHED = {
    "old-republic": ((9, 3, 3, -14, 10, 10, 9), (0, 1, 2)),
    "mos-eisley": ((5, 7, 8, -11, 10, 6, 5), (0, 1)),
    "alliance": ((7, 15, -9, 3, 4, 3, 7), (0, 1, 2, 3)),
    "corellian": ((4, 10, -13, 11, 11, 4, 3), (0, 2, 3, 4)),
    "cloud-city": ((7, 4, 6, 9, -8, 5, 7), (0, 2, 4)),
    "new-republic": ((8, 4, 3, 12, -11, 4, 10), (0, 1, 3)),
    "imperial": ((7, 15, -9, 3, 4, 3, 7), (0, 2)),
    "corporate-sector": ((5, -7, 8, 7, 8, 6, 3), (0, 3)),
    "imperial-classic": ((7, 15, -9, 3, 4, 7, 3), (2,)),
    "alliance-classic": ((7, 3, 4, 12, -10, 5, 9), (0, 1, 2, 3)),
    "crseih-station": ((7, 8, -6, 5, 4, 6, 6), (0, 1, 2)),
}
SAMPLE = built_in()["old-republic"].read_text()


def test_the_built_in_variants_have_their_published_values():
    found = {id: (tuple(v.values.values())[1:], v.exchange) for id, v in FOUR_CARD.items()}
    assert found == PUBLISHED
    assert {path.stem for path in built_in()["alliance"].parent.iterdir()} == set(FOUR_CARD)


def test_a_host_adds_a_variant_by_copying_a_file(tmp_path):
    saved = SAMPLE.replace("jedi-knight", "Jedi_Knight").replace("\n", "\r\n")
    (tmp_path / "Kessel Run.TOML").write_bytes(saved.encode("utf-8-sig"))
    (tmp_path / "._Kessel Run.toml").write_bytes(b"\0\5\x16\7")
    (tmp_path / "notes.txt").write_text("not a variant")
    variants = load_variants(tmp_path)
    assert list(variants) == [*built_in(), "kessel-run"]
    assert find_variant(variants, "KESSEL_RUN") == replace(
        variants["old-republic"], id="kessel-run"
    )


def test_a_privilege_adds_to_the_ordinary_exchange(tmp_path):
    (tmp_path / "mine.toml").write_text(SAMPLE.replace("[0, 1, 2, 3, 4]", "4"))
    assert load_variants(tmp_path)["mine"].privilege_exchange == (0, 1, 2, 4)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("rancor = 9\n", "", "[values] rancor is missing"),
        ("rancor", "rancour", 'Did you mean "rancor"?'),
        ("rancor = 9", "rancor = 100", "from -99 to 99"),
        ("[values]", "```toml\n[values]", "lines of backticks"),
        ("-14", "−14", "plain hyphen"),
        ("[0, 1, 2] ", "[0, 5] ", "exchange: 5 is not allowed"),
        ("[0, 1, 2] ", "[] ", "exchange: 0 given"),
        ('"numbered-sabers"', '"numbered-sabres"', 'Did you mean "numbered-sabers"?'),
        ('"numbered-sabers"', '"ace", "ace", "ace"', "[special] cards: 5 given"),
        ('"jedi-knight", "jedi-master"', '"coins-1", "coins-1"', "the deck has 1"),
        ('cards = ["jedi-master"]', 'cards = ["wookiee"]', "[privilege] cards:"),
        ('name = "Old Republic"', "", "name is missing"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(tmp_path, old, new, said):
    path = tmp_path / "mine.toml"
    path.write_text(SAMPLE.replace(old, new), encoding="utf-8")
    with pytest.raises(ConfigError) as caught:
        load_variants(tmp_path)
    assert str(caught.value).startswith(f"{path}: ")
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["kessel.built-in"], "name is its id"),
        (["my-own", "my_own"], "already a variant"),
        (["<b>"], "name is its id"),
        (range(101), "more than 100"),
    ],
)
def test_files_that_give_no_id_of_their_own_are_refused(tmp_path, names, said):
    for name in names:
        (tmp_path / f"{name}.toml").write_text(SAMPLE)
    with pytest.raises(ConfigError, match=said):
        load_variants(tmp_path)


@pytest.fixture
def sabacc(tmp_path):
    """Runs a command beside a good variant, a broken one, a misnamed one and a backup."""
    (folder := tmp_path / "variants").mkdir()
    (folder / "broken.toml").write_text(SAMPLE.replace("rancor", "rancour"))
    for name in "good.toml", "good.toml.bak", "mine.toml.txt":
        (folder / name).write_text(SAMPLE)
    return lambda words: CliRunner().invoke(main, [*words.split(), "--data-dir", str(tmp_path)])


def test_the_list_of_variants_says_why_a_file_is_left_out(sabacc):
    result = sabacc("variants")
    assert "\ngood " in result.output and ".bak" not in result.output
    assert 'Did you mean "rancor"?' in result.output
    assert "mine.toml.txt: its name must end in .toml" in result.output
    assert result.exit_code == 1


@pytest.mark.parametrize("command", ["variants", "score idiot coins-2 coins-3 coins-4 --variant"])
def test_only_a_command_that_needs_the_broken_file_is_stopped(sabacc, command):
    assert sabacc(f"{command} good").exit_code == 0
    assert 'Did you mean "rancor"?' in sabacc(f"{command} Broken").output
    assert "must end in .toml" in sabacc(f"{command} mine").output


def test_a_table_that_plays_the_broken_file_is_told_what_is_wrong_with_it(sabacc, tmp_path):
    (tmp_path / "table.toml").write_text('[game]\nvariant = "broken"')
    with pytest.raises(ConfigError, match='Did you mean "rancor"'):
        load_config(tmp_path / "table.toml", usable_variants(tmp_path / "variants"))


def test_a_name_that_is_no_text_and_a_folder_that_is_a_file_are_only_left_out(tmp_path):
    (path := tmp_path / "caf\udce9\x1b.toml").write_text(SAMPLE)
    for folder in tmp_path, path:
        variants = usable_variants(folder)
        assert list(variants) == list(built_in()) and len(variants.unusable) == 1
    (unusable,) = usable_variants(tmp_path).unusable
    assert unusable.file == "caf??.toml" and unusable.why.isprintable()
