"""`sabacc party`, played in browsers."""

from tests.support.processes import party
from tests.support.table import fetch
from tests.support.waiting import until

NAMES = ("Ana", "Bo", "Cy")
CATCH_UP = """new Promise((done) => {
  document.addEventListener("live:update", () => done(), { once: true });
  live.connect();
})"""


def test_three_phones_play_a_hand_with_no_file_and_no_hardware(phones, tmp_path):
    with party(HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)) as table:

        def state():
            # These change with time alone, so they must not pass for the effect of a tap.
            return fetch(f"{table.url}/api/state") | {"settling": None, "can_pulse": None}

        def tap(page, control):
            before = state()
            page.evaluate(CATCH_UP)
            page.wait_for_selector("html:not([data-busy])")
            page.tap(control)
            until(lambda: state() != before)

        def cards(phone):
            return [card.get_attribute("data-sealed") for card in phone.locator(".card img").all()]

        console = phones.console(table)
        players = [phones.approved(table, console, n) for n in (1, 2, 3)]
        for phone, name in zip(players, NAMES, strict=True):
            phone.fill("#naming input", name)
            tap(phone, "#naming button")
        tap(console, "#nobody-4")
        console.wait_for_selector("#unpaired", state="detached")
        tap(console, "#next")
        tap(players[0], "#place-2 .lock")
        before = cards(players[0])
        tap(console, "#pulse")
        until(lambda: cards(players[0]) != before)
        stayed = [was == now for was, now in zip(before, cards(players[0]), strict=True)]
        assert stayed == [False, True, False, False]
        while seat := state()["turn"]:
            tap(
                players[seat - 1], f"#call-{seat}" if state()["phase"] == "betting" else "#exchange"
            )
        tap(console, "#next")
        shown = [seat["name"] for seat in state()["seats"] if seat["cards"]]
        assert (state()["phase"], shown, state()["faults"]) == ("showdown", [*NAMES], [])
    assert [path.name for path in tmp_path.iterdir()] == ["sabacc"]
