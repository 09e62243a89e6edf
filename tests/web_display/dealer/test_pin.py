import re
import time
from contextlib import closing

import pytest
from click.testing import CliRunner
from werkzeug.exceptions import TooManyRequests

from controller.cli import main
from tests.support.phones import Visitor, bare_table, signed_in
from web_display.dealer.pin import CONSOLES_FILE, PIN_FILE, ensure_pin, read_pin
from web_display.server.limits import Rate, Throttle


def run_pin(data_dir):
    return CliRunner().invoke(main, ["pin", "--data-dir", str(data_dir)])


def guess_until_refused(table, address):
    guesser = Visitor(table, "/dealer", address)
    statuses = [guesser.post("sign-in", pin="wrong").status_code for _ in range(9)]
    assert statuses[-1] == 429
    return statuses.count(403)


def test_the_pin_is_made_once_and_kept_private(tmp_path):
    assert re.fullmatch(r"\d{6}", ensure_pin(tmp_path))
    assert ensure_pin(tmp_path) is None
    assert [(f.name, f.stat().st_mode & 0o777) for f in tmp_path.iterdir()] == [(PIN_FILE, 0o600)]


def test_a_pin_file_saved_on_windows_still_works(tmp_path):
    digits, file = ensure_pin(tmp_path), tmp_path / PIN_FILE
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert read_pin(tmp_path).matches(digits)


@pytest.mark.parametrize("damage", [b"", b"123456\n", b"\xff\x00"])
def test_a_damaged_pin_file_admits_nobody_and_is_replaced(tmp_path, table, dealer, damage):
    (tmp_path / PIN_FILE).write_bytes(damage)
    assert dealer.post("next").status_code == 403
    assert "sabacc pin" in dealer.post("sign-in", pin=table.pin).json["error"]
    assert ensure_pin(tmp_path)


def test_a_reset_ends_every_session_of_a_running_table(tmp_path, table, dealer):
    with closing(dealer.http.get("/dealer/events", buffered=False)) as stream:
        assert b'id="console"' in next(stream.response)
        new = run_pin(tmp_path).output.split()[-1]
        table.press("next")
        assert b"The PIN has changed" in next(stream.response)
    assert dealer.post("void").status_code == 403
    dealer.do("sign-in", pin=new)
    dealer.do("void")


def test_a_reset_that_cannot_be_saved_says_so(tmp_path):
    (tmp_path / PIN_FILE).mkdir()
    result = run_pin(tmp_path)
    assert (result.exit_code, "Is a directory" in result.output) == (1, True)


def test_the_file_of_consoles_holds_nothing_to_sign_in_with(tmp_path, table, dealer):
    forger = Visitor(table, "/dealer")
    forger.http.secret, _ = (tmp_path / CONSOLES_FILE).read_text().split()
    assert forger.post("next").status_code == 403


def test_a_console_is_signed_in_for_thirty_days(monkeypatch, table, dealer):
    now = time.time()
    for days, status in (29, 200), (31, 403):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 24 * 60 * 60)
        assert dealer.post("language", language="en").status_code == status


def test_a_failing_disk_does_not_shut_the_dealer_out(tmp_path, table):
    (tmp_path / CONSOLES_FILE).mkdir()
    signed_in(table).do("next")


def test_signing_out_ends_that_session_for_good_and_no_other(tmp_path):
    with bare_table(data_dir=tmp_path) as table:
        leaver, stayer = signed_in(table), signed_in(table)
        assert leaver.post("sign-out").status_code == 200
        assert leaver.post("next").status_code == 403
        stayer.do("next")
    with bare_table(data_dir=tmp_path) as table:
        for visitor in leaver, stayer:
            visitor.table, visitor.http.application = table, table.daemon.app
        assert leaver.post("void").status_code == 403
        stayer.do("void")


def test_a_sign_out_that_cannot_be_saved_holds_until_a_restart_and_says_so(tmp_path, dealer):
    (tmp_path / CONSOLES_FILE).unlink()
    (tmp_path / CONSOLES_FILE).mkdir()
    assert "until a restart" in dealer.post("sign-out").json["error"]
    assert dealer.post("next").status_code == 403


def test_one_guesser_is_stopped_and_locks_nobody_else_out(table):
    assert guess_until_refused(table, "192.168.1.66") == 5
    guesser = Visitor(table, "/dealer", "192.168.1.66")
    assert guesser.post("sign-in", pin=table.pin).status_code == 429
    for _ in range(8):
        Visitor(table, "/dealer").do("sign-in", pin=table.pin)


def test_many_guessers_are_stopped_together_but_not_a_dealer_who_is_in(tmp_path, table, dealer):
    guesses = sum(guess_until_refused(table, f"192.168.1.{host}") for host in range(100, 112))
    assert 30 <= guesses < 40
    dealer.do("next")
    Visitor(table, "/dealer").do("sign-in", pin=run_pin(tmp_path).output.split()[-1])


def test_tries_come_back_with_time():
    now = [0.0]
    throttle = Throttle(Rate(2, 30), Rate(100, 1), lambda: now[0])
    throttle.take("a")
    throttle.take("a")
    now[0] = 10
    with pytest.raises(TooManyRequests, match="Wait 20 seconds"):
        throttle.take("a")
    now[0] = 30
    throttle.take("a")
    with pytest.raises(TooManyRequests, match="Wait 30 seconds"):
        throttle.take("a")
