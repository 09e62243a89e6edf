"""`sabacc party`, played in browsers."""

import pytest

from controller.games.known import RULESETS
from tests.controller.cli.test_party_command import Host, at_a_party
from tests.support.evening import NAMES
from tests.support.phones import Visitor
from tests.support.processes import party
from tests.support.table import fetch
from tests.support.waiting import until
from web_display.dealer.pin import read_pin

# The guard against a double tap would be most of a match's time. Other tests try it.
NO_GUARD = """{
  const later = setTimeout;
  window.setTimeout = (run, ms) => later(run, ms === 450 ? 0 : ms);
}"""
FIRST_MOVE = "#moves :is([id^=call-]:is(button), .own-moves > button):enabled"


class Guests:
    """A party in this process, with no pauses, whose pages are in real browsers."""

    def __init__(self, host: Host, phones, pin):
        self.host, self.phones, self.pin = host, phones, pin
        self.url = f"http://127.0.0.1:{host.bound}"
        phones.script = NO_GUARD

    @property
    def wall(self):
        return self.host.views.public

    def join(self, name, address=None):
        page = self.phones.open(address or f"{self.url}/seat")
        page.fill("#join input", name)
        page.tap("#join button")
        page.wait_for_selector("#hand")
        return page

    def host_joins(self):
        return self.join(NAMES[0], f"{self.url}/dealer#pin={self.pin}")


@pytest.fixture
def guests(phones, tmp_path):
    (tmp_path / "table.toml").write_text("[game]\nhands = 1\nlock_window = 0\n[[seat]]\n")
    with at_a_party("--data-dir", tmp_path) as host:
        yield Guests(host, phones, read_pin(tmp_path).digits)


def play_a_match(guests, pages, game):
    """The first page is the host's, and `game` is the id of one of its buttons."""
    host = pages[0]
    host.tap(f"#{game}")
    host.wait_for_selector(f"#{game}[aria-pressed=true]")
    host.tap("#start")
    until(lambda: guests.wall.phase != "lobby")
    while until(lambda: (w := guests.wall) and (w.turn or w.phase == "match_over") and w).turn:
        play_a_turn(guests, pages)
    assert guests.wall.champions
    assert sum(seat.played for seat in guests.wall.seats) == len(pages)


def test_seven_guests_join_with_one_tap_and_finish_a_match_with_no_dealer(guests):
    pages = [guests.host_joins(), *(guests.join(name) for name in NAMES[1:])]
    assert "pin" not in pages[0].url
    play_a_match(guests, pages, pages[0].get_attribute(".game", "id"))


def test_two_phones_finish_a_match_of_each_game_with_no_dealer(guests):
    pages = [guests.host_joins(), guests.join(NAMES[1])]
    host, played = pages[0], set()
    for game in [button.get_attribute("id") for button in host.locator(".game").all()]:
        play_a_match(guests, pages, game)
        played.add(guests.wall.variant.game)
        host.tap(f"#hand[data-token='{guests.wall.token}'] #start")
        host.wait_for_selector("#lobby")
    assert played >= {
        game for game, ruleset in RULESETS.items() if "tests" not in ruleset.rules.__module__
    }


def play_a_turn(guests, pages):
    """A pulse may come at any moment, so the tap is made only if the page is still the table's."""
    seen = guests.wall
    if not seen.turn or seen.pulse != "idle":
        return
    tap = """([token, selector]) => {
      const buttons = [...document.querySelectorAll(`[data-token="${token}"] ${selector}`)];
      // Where a player has to call the hand, the first who can does.
      const button = buttons.find(({ id }) => id.startsWith("call-")) || buttons[0];
      return !document.querySelector("[data-busy], [data-own-tapped]") && button && !button.click();
    }"""
    page = pages[seen.turn - 1]
    until(lambda: guests.wall.token != seen.token or page.evaluate(tap, [seen.token, FIRST_MOVE]))
    until(lambda: guests.wall.token != seen.token or page.is_visible("#answer.bad"))


def test_a_half_typed_name_survives_a_deal(guests):
    host = guests.host_joins()
    late = guests.phones.open(f"{guests.url}/seat")
    late.fill("#join input", "Lan")
    host.tap("#add-computer")
    host.tap("#start")
    until(lambda: guests.wall.in_hand)
    late.wait_for_selector("#seated")
    late.keyboard.type("do")
    late.keyboard.press("Enter")
    late.wait_for_selector("#hand")
    assert guests.wall.seat(3).name == "Lando"


def test_a_player_back_in_another_browser_gets_the_cards_from_the_host_and_a_neighbour(guests):
    host, _, leia = guests.host_joins(), guests.join("Lando"), guests.join("Leia")
    host.tap("#start")
    new = guests.phones.open(f"{guests.url}/seat")
    new.tap("#seated summary")
    new.tap("#chair-2")
    number = new.inner_text(".ticket")
    host.tap(f"#request-{number} button")
    host.tap("#question [value=yes]")
    assert number in new.inner_text("#unconfirmed")
    assert (
        not new.locator("img[data-sealed]").count() and not host.locator(f"#vouch-{number}").count()
    )
    leia.tap(f"#vouch-{number} button")
    leia.tap("#question [value=yes]")
    new.wait_for_selector("img[data-sealed]")
    host.tap("#to-console")
    host.tap("#to-cards")
    host.wait_for_selector("img[data-sealed]")


def test_the_host_cannot_be_the_second_voice_even_by_signing_out(guests):
    guests.daemon = guests.host.daemon
    host, lando, new = (Visitor(guests) for _ in range(3))
    host.do("join", name="Han")
    lando.do("join", name="Lando")
    new.do("pair", seat=2, by_dealer=True)
    host.page = "/dealer"
    host.do("sign-in", pin=guests.pin)
    host.do("auto-dealer", on=False)
    host.do("next")
    host.do("approve", request=1)
    host.do("sign-out")
    host.page = "/seat"
    assert host.post("vouch", seat=1, request=1).json["code"] == "cannot_vouch"
    assert "/seat/cards/" not in new.sees()


def test_a_host_at_the_console_is_present_and_can_decline_a_guest(guests):
    host = guests.host_joins()
    host.tap("#close-table")
    host.tap("#to-console")
    host.wait_for_selector("#to-cards")
    until(lambda: guests.wall.closed_to_guests)
    (phone,) = guests.host.views.phones
    assert phone in guests.host.daemon.app.extensions["streams"].audience.browsers()
    late = guests.phones.open(f"{guests.url}/seat")
    late.fill("#join input", "Lando")
    late.tap("#join button")
    host.tap(f"#decline-{late.inner_text('.ticket')}")
    assert "declined" in late.inner_text("#dropped")


def test_a_name_that_is_seated_leads_to_the_way_back_in(guests):
    guests.daemon = guests.host.daemon
    old, new = Visitor(guests), Visitor(guests)
    for _ in range(2):
        old.do("join", name="Han")
    assert "Han has a seat. If that is you" in new.post("join", name=" han").json["error"]
    assert "Already at the table?" in new.sees()


def test_with_no_file_a_phone_is_known_on_the_next_evening(phones, tmp_path):
    with party(HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)) as first:
        page = phones.open(f"{first.url}/seat")
        page.fill("#join input", "Ana")
        page.tap("#join button")
        page.wait_for_selector("#hand")
    port = first.url.rpartition(":")[2]
    with party("--new-evening", "--port", port, XDG_DATA_HOME=str(tmp_path)) as second:
        page.tap("#join-again")
        page.wait_for_selector("#hand")
        assert fetch(f"{second.url}/api/state")["seats"][0]["name"] == "Ana"
    assert [path.name for path in tmp_path.iterdir()] == ["sabacc"]
