import json

import pytest
from click.testing import CliRunner

from controller.cli import main
from controller.config.variants import built_in

HAND = "coins-11 sabers-ace dark-jedi staves-master"
WORTH = '{"category": "points", "total": 26, "score": 3, "rank": 1003}\n'


@pytest.fixture
def sabacc(tmp_path):
    def run(line, stdin=None):
        arguments = [*line.split(), "--data-dir", str(tmp_path)]
        return CliRunner().invoke(main, arguments, stdin, catch_exceptions=False)

    return run


def test_json_is_one_line_a_hand(sabacc):
    assert sabacc(f"score --variant old-republic --json {HAND}").output == WORTH
    assert sabacc(f"score --json {HAND.upper().replace(' ', ',')}").output == WORTH


def test_the_variant_and_the_house_rule_change_the_worth(sabacc):
    def worth(line):
        return json.loads(sabacc(f"score --json {line}").output)

    hand = "smuggler staves-1 staves-4 coins-11"
    assert worth(f"--variant Imperial {hand}")["score"] == 19
    assert worth(f"--variant imperial-classic {hand}")["category"] == "pure_sabacc"
    hand = "idiot coins-2 jedi-knight coins-9"
    assert worth(hand)["category"] == "points"
    assert worth(f"--idiots-array BY-VALUE {hand}")["category"] == "idiots_array"


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        (HAND, "11 + 15 − 14 + 14 = 26; 26 − 23 = 3"),
        ("coins-11 coins-10 coins-2 idiot", "Pure Sabacc: the total is exactly 23"),
        ("coins-ace sabers-ace staves-ace coins-1", "Sabacc: the total is exactly 46"),
        ("idiot coins-2 staves-3 coins-9", "Idiot's Array: an Idiot, a 2 and a 3"),
        ("jedi-knight jedi-master sabers-1 idiot", "Jedi Hand: Jedi Knight + Jedi Master"),
        ("coins-ace sabers-ace staves-ace coins-3", "cannot win.\nIt scores −2 points."),
    ],
)
def test_a_hand_is_explained_in_words(sabacc, hand, said):
    assert said in sabacc(f"score {hand}").output


def test_hands_stream_from_a_file_as_a_spreadsheet_saves_it(sabacc):
    lines = [HAND, "", ";;;", HAND.replace(" ", ";"), '"' + HAND.replace(" ", '","') + '"']
    assert sabacc("score --json -", "\r\n".join(lines).encode("utf-8-sig")).output == WORTH * 3


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (b"idiot coins-1", "A hand is 4 cards, not 2"),
        (b"idiot " * 1000, "Longer than 1000"),
        (HAND.encode("utf-16"), "Not UTF-8"),
    ],
    ids=range(3),
)
def test_a_bad_line_is_named_after_the_good_ones_are_scored(sabacc, line, said):
    result = sabacc("score --json -", f"{HAND}\n\n".encode() + line)
    assert (result.exit_code, result.stdout) == (1, WORTH)
    assert f"line 3: {said}" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("coins-1 coins-1 idiot rancor", '"coins-1" is there 2 times, but the deck has 1'),
        ("idiot idiot idiot rancor", '"idiot" is there 3 times, but the deck has 2'),
        ("idoit coins-1 coins-2 coins-3", 'Did you mean "idiot"?'),
        ("ace-of-coins coins-1 coins-2 coins-3", 'Did you mean "coins-ace"?'),
        ("coins-12 coins-1 coins-2 coins-3", "1 to 11 or a rank"),
        ("", "A hand is 4 cards, not 0"),
        (f"--variant imperal {HAND}", 'Did you mean "imperial"?'),
    ],
)
def test_an_impossible_hand_is_refused(sabacc, arguments, said):
    result = sabacc(f"score {arguments}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert said in result.stderr


def test_variants_are_listed_described_and_copied(sabacc, tmp_path):
    (tmp_path / "variants").mkdir()
    copy = tmp_path / "variants" / "mine.toml"
    copy.touch()  # as a shell's redirection does
    copy.write_text(sabacc("variants mos-eisley --toml").output.replace("Criminal", "[red]Hutt"))
    rows = sabacc("variants").output.partition("\n\n")[0].splitlines()[1:]
    assert [row.split()[0] for row in rows] == [*built_in(), "mine"]
    described = sabacc("variants MINE").output
    assert "−11" in described
    assert "[red]Hutt Hand: Smuggler + Bounty Hunter + a numbered Coin." in described


def test_another_game_is_described_with_its_aim_turn_and_ranking(sabacc):
    described = " ".join(sabacc("variants kessel").output.split())
    for said in (
        "Sand Impostor ?",
        "equal, and low",
        "Stand, or stake 1",
        "Difference the smaller",
    ):
        assert said in described
