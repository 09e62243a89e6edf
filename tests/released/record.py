"""What a release says, through its commands and routes alone.

The files in `golden/`, but for the backups, are commit 16dfc68's answers. None is ever remade. To
record a later release, run this file with that release's checkout as the working directory.
"""

import json
import lzma
import shutil
import sys
from itertools import combinations, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.testing import CliRunner

from controller.cli import main
from tests.support.processes import started
from tests.support.table import fetch

GOLDEN = Path(__file__).parent / "golden"
SAMPLE = Path("tests/controller/journal/samples/format-1.db")
DEMO = ("demo", "--fast", "--port", 0, "--seed", 7, "--seats", 3, "--bots", 0, "--pad", "tap")
# A digit is a seat's button I to IV, and a capital is the dealer's. "*" presses OK for everyone.
FIRST_HANDS = "N 2 ok ok hold l2 P 1 3 ok ok 3 ok B ok ok N N * N N 4 ok ok ok * N N"
MID_HAND = "2 ok ok ok l1 l4 P 2 ok 1"
PLAY_ON = "ok * P N"
CARDS = ["idiot", "jedi-knight", "jedi-master", "dark-jedi", "smuggler", "bounty-hunter"]
CARDS += ["sith-lord", "rancor", "coins-2", "flasks-3", "sabers-11", "staves-ace", "coins-master"]
TABLE = """[game]
variant = "old-republic"
lock_window = 0
[dealer]
pulse_pin = 17
[web]
host = "127.0.0.1"
""" + "".join(f'[[seat]]\nname = "{name}"\n' for name in ("Han", "Lando", "Qi'ra"))


def sabacc(*arguments, given=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=given)
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode()


def play(url, gestures):
    """The public view after each gesture."""
    states = [fetch(f"{url}/api/state")]

    def do(gesture, **body):
        fetch(f"{url}/api/bench/{gesture}", body)
        states.append(fetch(f"{url}/api/state"))

    for gesture in gestures.split():
        seat = states[-1]["turn"] or 1
        if gesture.isupper():
            do("press", button={"N": "next", "P": "pulse", "B": "back"}[gesture])
        elif gesture[0] == "l":
            do("place", seat=seat, card=int(gesture[1]))
        elif gesture == "hold":
            do("press", seat=seat, button="fold", hold_ms=1000)
        elif gesture != "*":
            do("press", seat=seat, button=gesture)
        while gesture == "*" and states[-1]["turn"]:
            do("press", seat=states[-1]["turn"], button="ok")
    return states


def states(data_dir, gestures):
    with started(*DEMO, "--data-dir", data_dir) as demo:  # which ends by killing it
        return play(demo.url, gestures)


def scores(data_dir, variants):
    hands = "\n".join(map(" ".join, islice(combinations(CARDS, 4), 0, None, 2))).encode()
    options = ("--json", "--data-dir", data_dir, "-")
    lines = {each: sabacc("score", "--variant", each, *options, given=hands) for each in variants}
    return {each: list(map(json.loads, text.splitlines())) for each, text in lines.items()}


def exports(data_dir):
    export = ("history", "export", "--data-dir", data_dir)
    return {
        "hands.csv": sabacc(*export),
        "players.csv": sabacc(*export, "--players"),
        "history.json": json.loads(sabacc(*export, "--format", "json")),
    }


def options():
    def described(command):
        facts = ("opts", "secondary_opts", "nargs", "required", "is_flag", "default", "type")
        return {
            "options": {
                " ".join(each["opts"]): {fact: each.get(fact) for fact in facts}
                for each in command["params"]
                if "--help" not in each["opts"]
            },
            "commands": {name: described(sub) for name, sub in command.get("commands", {}).items()},
        }

    text = json.dumps(described(main.to_info_dict(click.Context(main))), default=lambda _: None)
    return json.loads(text)


def write(name, answer):
    text = json.dumps(answer, ensure_ascii=False, indent=1)
    (GOLDEN / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))


def record(scratch):
    data = scratch / "data"
    (data / "variants").mkdir(parents=True)
    mine = sabacc("variants", "--toml", "mos-eisley").replace("rancor = 5", "rancor = -20")
    (data / "variants" / "mine.toml").write_text(mine)
    (data / "table.toml").write_text(TABLE)
    write("states", states(data, f"{FIRST_HANDS} {MID_HAND}"))
    shutil.make_archive(GOLDEN / "data-dir", "zip", data)
    write("exports", exports(data))
    write("played-on", states(data, PLAY_ON))
    listed = sabacc("variants", "--data-dir", data).partition("\n\n")[0].splitlines()[1:]
    write("scores", scores(data, [line.split()[0] for line in listed]))
    shutil.copy(SAMPLE, scratch / "journal.db")
    write("sample-exports", exports(scratch))
    write("options", options())


if __name__ == "__main__":
    if any(GOLDEN.iterdir()):
        sys.exit(f"{GOLDEN} is not empty. Record a later release into a folder of its own.")
    with TemporaryDirectory() as folder:
        record(Path(folder))
