"""A host's evening on Windows' own Python, under Wine. Only `./run windows` runs this."""

import json
import re
import secrets
import shutil
from base64 import b64decode
from contextlib import closing
from urllib.request import Request

import pytest

from controller.journal.history import History
from controller.maker.flash import repl
from hardware.drivers.card_link import Enrolment
from tests.controller.maker.test_flash_cards import SSID, WIFI, Board
from tests.support.processes import party
from tests.support.programs import ROOT
from tests.support.sealed import Line, stream_address
from tests.support.table import DIRECT, fetch
from tests.support.waiting import until
from tests.windows import wine
from tests.windows.wine import on_z

pytestmark = pytest.mark.timeout(900)  # the first run fetches Python and the libraries

NAME = "Лэндо"  # which code page 1252 cannot write


@pytest.fixture(scope="session")
def python():
    return wine.install()


@pytest.fixture
def sabacc(python):
    def run(*arguments, status=0, typed=""):
        ended, printed = wine.run(*python, "-m", "controller", *arguments, typed=typed)
        assert ended == status and "Traceback" not in printed, printed
        return printed

    return run


@pytest.fixture
def hosting(python):
    def start(folder, *options):
        program, real = (*python, "-m", "controller"), {"WAKEPY_FAKE_SUCCESS": ""}
        return party(
            "--data-dir", on_z(folder), *options, program=program, **wine.ENVIRONMENT | real
        )

    return start


class Dealer:
    """The console's requests, through the sealed channel."""

    def __init__(self, table):
        self._url, self._line = table.url, Line(secrets.token_hex(32))
        self._line.agree(self._post("/sealed/hello", self._line.hello))
        self.do("sign-in", pin=table.pin)

    def do(self, action, **fields):
        """Once the table has finished showing the last move, which it makes people wait for."""
        until(lambda: not self.state["settling"])
        body = json.dumps({"id": secrets.token_hex(8), "token": self._token(), **fields})
        box, unseal = self._line.seal("POST", f"/dealer/{action}", body.encode())
        reply = unseal(self._post("/sealed", box))
        assert reply.status == 200, reply.body

    def play_out(self):
        while (state := self.state)["phase"] != "showdown":
            if state["phase"] == "betting":
                self.do("call", seat=state["turn"])
            elif state["phase"] == "exchange":
                self.do("exchange", seat=state["turn"], places=[1])
            else:
                self.do("next")

    @property
    def state(self):
        return fetch(f"{self._url}/api/state")

    def _token(self):
        """From the first frame of the console's stream. The sign-in page has none."""
        box, unseal = self._line.seal("GET", "/dealer/events")
        with DIRECT.open(self._url + stream_address(box), timeout=30) as stream:
            sealed = next(line for line in stream if line.startswith(b"data:"))
        found = re.search(r'data-token="([^"]+)"', unseal(b64decode(sealed[5:])).body.decode())
        return found and found[1]

    def _post(self, path, body):
        with DIRECT.open(Request(self._url + path, body), timeout=30) as reply:
            return reply.read()


def test_a_hand_is_played_killed_resumed_backed_up_and_restored(hosting, sabacc, tmp_path):
    folder, copy, file = tmp_path / f"{NAME} 100%", tmp_path / "copy", tmp_path / "party.zip"
    here = ("--data-dir", on_z(folder))
    folder.mkdir()
    seats = '[[seat]]\nname = "Ana"\n[[seat]]\nname = "Bo"\n'
    (folder / "table.toml").write_text(f"[game]\nauto_dealer = false\n{seats}")
    with hosting(folder) as table:
        assert "█" in table.printed and f'--data-dir "{on_z(folder)}"' in table.printed
        dealer = Dealer(table)
        dealer.do("rename", seat=1, name=NAME)
        dealer.do("next")
        dealer.play_out()
        dealer.do("next")
        dealer.do("call", seat=dealer.state["turn"])
        before = dealer.state
        assert "already running" in sabacc("party", "--host", "127.0.0.1", *here, status=78)
        assert "whoever has it" not in sabacc("backup", on_z(file), *here)
        assert "A table is running" in sabacc("restore", on_z(file), *here, status=1)
        table.kill()
        assert table.stdout.read() == ""  # no complaint, such as that it cannot stay awake
    assert (folder / "journal.db-wal").stat().st_size, "it was not killed, but stopped cleanly"

    with hosting(folder) as table:
        dealer = Dealer(table)
        kept = ("hand", "phase", "turn", "pot", "seats", "log", "faults")
        assert [dealer.state[key] for key in kept] == [before[key] for key in kept]
        dealer.play_out()
        assert NAME in sabacc("history", *here)
    assert "before-restore-1" in sabacc("restore", on_z(file), *here)
    assert "The journal is sound" in sabacc("history", "repair", *here)
    assert "Restored" in sabacc("restore", on_z(file), "--data-dir", on_z(copy))
    assert History(copy).latest_hand() == 2  # and Linux reads what Windows wrote


def test_scripts_are_served_as_scripts_whatever_the_registry_says(python, hosting, tmp_path):
    kind = ("/v", "Content Type", "/d", "text/plain", "/f")
    assert wine.run(python[0], "reg", "add", r"HKCR\.js", *kind)[0] == 0
    guess = "import mimetypes; print(mimetypes.guess_type('a.js')[0])"
    assert wine.run(*python, "-c", guess) == (0, "text/plain\n")
    with hosting(tmp_path) as table, DIRECT.open(f"{table.url}/") as wall:
        for path in re.findall(r'src="([^"]+\.js)', wall.read().decode()) or [None]:
            with DIRECT.open(table.url + path) as script:
                assert "javascript" in script.headers["Content-Type"]


def test_a_released_journal_is_brought_up_to_date(hosting, tmp_path):
    shutil.copy(ROOT / "tests/controller/journal/samples/format-2.db", tmp_path / "journal.db")
    hands = History(tmp_path).latest_hand()
    with hosting(tmp_path):
        assert (tmp_path / "journal-format-2.db").exists()
    assert History(tmp_path).latest_hand() == hands


def test_the_other_commands_work_or_say_what_they_need(sabacc, tmp_path):
    here = ("--data-dir", on_z(tmp_path))
    assert "This needs a Raspberry Pi" in sabacc("--help")
    assert "needs a Raspberry Pi" in sabacc("run", "--port", 0, status=1)
    assert "needs a Raspberry Pi" in sabacc("flash", *here, status=1)
    assert "cannot be opened" in sabacc("flash", "--cards", "COM99", *here, status=1)
    assert "Nothing was flashed" in sabacc("flash", "--cards", *here, typed="n\n", status=1)
    hand = "coins-1 coins-2 idiot smuggler"
    assert "= 13" in sabacc("score", *here, "-", typed=f"{hand}\r\n")


def test_a_live_card_is_flashed_through_a_com_port(python, sabacc, tmp_path):
    # Windows reads a password only from a console, and there is none here.
    start = "import getpass; getpass.getpass = input; from controller.cli import main; main()"
    sabacc("--version")  # Wine has then made its list of devices
    port = wine.HOME / "prefix/dosdevices/com77"
    with closing(Board(tmp_path, "24587CD1E0A0")) as card:
        port.unlink(missing_ok=True)
        port.symlink_to(card.path.resolve())
        card.set_lines(dtr=False, rts=True)  # Wine cannot work a pty's reset line
        card.set_lines(dtr=False, rts=False)
        flash = ("flash", "--cards", "COM77", "--data-dir", on_z(tmp_path / "data"))
        try:
            status, printed = wine.run(*python, "-c", start, *flash, typed=WIFI)
        finally:
            port.unlink()
        assert status == 0 and f"It joined {SSID}" in printed, printed
        assert card.files().items() > repl.firmware_files("card").items()
        assert card.files()["table.der"] == Enrolment(tmp_path / "data").certificate()


def test_the_journal_and_the_cards_link_pass_their_own_tests_there(python, tmp_path):
    files = ["tests/windows/inside.py", "tests/hardware/drivers/test_card_link.py"]
    files += ["tests/controller/journal/test_samples.py"]
    options = ["-q", "--tb=short", "--noconftest", "-p", "no:cacheprovider", "-o", "pythonpath=."]
    options += ["-k", "not only_its_owner"]  # Windows keeps files private by other means
    options += ["--basetemp", on_z(tmp_path / "inside")]
    status, printed = wine.run(*python, "-m", "pytest", *options, *(on_z(ROOT / f) for f in files))
    assert status == 0, printed
