"""The phone and the console in Chromium, at the size of a phone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from controller.decks.four_card.art import card_name
from controller.engine.commands import Call, Fold, Next, Raise, Rename, Undo, VoidHand
from controller.orders import ApprovePhone
from tests.support.phones import bare_table
from tests.support.table import demo_table
from tests.support.waiting import until
from web_display.dealer.pin import reset_pin

PATIENCE = {"timeout": 30_000}


def shows_its_cards(phone, table, seat):
    for place, card in enumerate(table.views.seats[seat - 1].cards, 1):
        picture = phone.locator(f"#place-{place} img")
        expect(picture).to_have_attribute("alt", card_name(card), **PATIENCE)
        until(lambda picture=picture: picture.evaluate("image => image.naturalWidth"))
    return phone.evaluate("document.documentElement.scrollWidth") == 390


def sequence(phone):
    phone.wait_for_selector(".sequence")
    return [int(step.get_attribute("data-place")) for step in phone.locator(".sequence li").all()]


def test_a_match_is_played_on_phones_and_the_console_alone(phones, table):
    console = phones.console(table)
    console.tap("[data-open=rules]")
    console.select_option("[name=variant]", "alliance")
    console.tap("[name=ends_by][value=hands]")
    console.fill("[name=hands]", "2")
    console.tap("[name=ties][value=split]")
    console.tap("#save-rules")
    han, leia = (phones.approved(table, console, seat) for seat in (1, 2))
    console.tap("#next")

    han.tap("[data-amount] >> nth=1")
    han.tap("[data-step='5']")
    han.get_by_role("button", name="Bet 15").tap()
    leia.get_by_role("button", name="Call 15").tap()
    until(lambda: table.wall.pot == 40)
    assert table.wall.variant.id == "alliance"
    assert shows_its_cards(han, table, 1)

    han.tap("#place-1 .lock")
    han.tap("#place-3 .lock")
    until(lambda: table.locked(1) == [1, 3])
    before = table.views.seats[0].cards
    console.tap("#pulse")
    until(lambda: table.wall.pulses)
    assert table.views.seats[0].cards[::2] == before[::2]
    assert shows_its_cards(han, table, 1)

    han.tap("#place-2 .card")
    han.tap("#place-4 .card")
    until(lambda: table.wall.seats[0].selected == (2, 4))
    han.get_by_role("button", name="Exchange 2 cards").tap()
    leia.get_by_role("button", name="Stand pat").tap()
    for phone in han, leia:
        phone.get_by_role("button", name="Check").tap()
    until(lambda: table.wall.phase == "ready")
    console.get_by_role("button", name="Showdown").tap()
    until(lambda: table.wall.result)
    assert [seat.own.exchanged for seat in table.wall.seats] == [2, 0]
    expect(han.locator("#worth strong")).to_have_text(
        str(table.wall.seats[0].shown.worth.score).replace("-", "−")
    )

    console.get_by_role("button", name="Deal").tap()
    leia.get_by_role("button", name="All-in").tap()
    leia.tap(".raise .wide")
    han.tap("#fold-1")
    han.get_by_role("button", name="Cancel").tap()
    assert not table.wall.seats[0].folded
    han.tap("#fold-1")
    han.tap("dialog .danger")
    leia.tap("#show")
    until(lambda: table.wall.seats[1].shown)
    if table.wall.phase != "match_over":
        console.tap("#next")
    expect(han.locator("#status")).to_contain_text("Match won by", **PATIENCE)


def test_a_phone_proves_its_seat_on_the_buttons_and_can_cover_its_cards(phones):
    with demo_table(pad="none") as table:
        table.press("next")
        phone = phones.open(f"{table.url}/seat")
        phone.tap("#chair-2")
        table.press(sequence(phone)[0] % 4 + 1, seat=2)
        phone.wait_for_selector("[data-status=failed]")
        phone.tap("#again")
        steps = sequence(phone)
        table.press(*steps[:3], seat=2)
        expect(phone.locator(".sequence .done")).to_have_count(3, **PATIENCE)
        table.press(*steps[3:], seat=2)
        assert shows_its_cards(phone, table, 2)

        phone.tap("#cover")
        phone.reload()
        expect(phone.locator(".secret:visible")).to_have_count(0)
        phone.tap("#cover")
        expect(phone.locator(".face:visible")).to_have_count(4)


@pytest.mark.parametrize("pad", ["slots", "tap"])
def test_a_phone_proves_a_seat_with_no_buttons_by_its_chip_cards(phones, pad):
    with demo_table(pad=pad, display="none") as table:
        table.press("next")
        phone = phones.open(f"{table.url}/seat")
        phone.tap("#chair-2")
        for card in sequence(phone):
            assert not table.wall.seats[1].paired
            table.bench.place(2, card)
            if pad == "slots":
                table.bench.lift(2, card)
        assert shows_its_cards(phone, table, 2)


def test_a_console_asks_for_the_new_pin_after_a_reset(phones, table, tmp_path):
    console = phones.console(table)
    reset_pin(tmp_path)
    console.tap("#next")
    console.wait_for_selector("#pin")
    assert table.wall.phase == "lobby"


def test_a_void_outlasts_a_move_made_while_it_is_confirmed_but_not_a_deal(phones, table):
    def ask_to_void():
        console.tap("#void")
        console.wait_for_selector("dialog[open]")

    def confirm():
        console.wait_for_selector(f"#console[data-token='{table.wall.token}']")
        console.tap("dialog .danger")

    table.order(Next())
    console = phones.console(table)
    console.tap("[data-open=table]")
    ask_to_void()
    for command in Raise(1, 10), Fold(2), Next():
        table.order(command)
    confirm()
    expect(console.locator("#answer")).to_contain_text("moved on", **PATIENCE)
    assert (table.wall.hand, table.wall.result) == (2, None)

    ask_to_void()
    table.order(Call(table.wall.turn))
    confirm()
    assert until(lambda: table.wall.result).how == "void"


def test_a_double_tap_acts_once_and_updates_leave_typing_alone(phones, table):
    console = phones.console(table)
    console.tap("[data-open=seats]")
    console.tap("#seat-1 summary")
    console.locator("#rebuy-1 button").evaluate("button => { button.click(); button.click(); }")
    until(lambda: table.wall.seats[0].credits > 200)

    console.fill("#correct-1 [name=points]", "-3")
    console.locator("#correct-1 [name=reason]").press_sequentially("misde")
    table.order(Rename(2, "<b>Лэндо</b>"))
    table.order(Next())
    table.order(Call(1))
    table.order(Raise(2, 10))
    expect(console.locator(".pot")).to_have_text("20", **PATIENCE)
    expect(console.locator("#seat-2 summary b")).to_have_text("<b>Лэндо</b>")
    console.keyboard.type("al")
    console.tap("#correct-1 button")
    until(lambda: table.wall.seats[0].score == -3)
    assert table.wall.log[-1].reason == "misdeal"
    assert table.wall.seats[0].credits == 395

    console.tap("#rebuy-1 button")
    expect(console.locator("#answer")).to_contain_text(table.wall.seats[0].name, **PATIENCE)


def test_a_page_says_it_is_stale_and_recovers_from_a_restart_and_a_503(phones, tmp_path):
    with bare_table(data_dir=tmp_path) as table:
        console = phones.console(table)
    expect(console.locator("#stale")).to_be_visible(**PATIENCE)
    console.route("**/sealed?*", lambda route: route.fulfill(status=503), times=1)
    with bare_table(data_dir=tmp_path, port=urlsplit(table.url).port) as table:
        table.order(Next())
        expect(console.locator("#phase")).to_have_text("Betting", **PATIENCE)
        expect(console.locator("#stale")).to_be_hidden()


def test_a_page_whose_heartbeats_stop_says_so(phones, table):
    phone = phones.open("about:blank")
    phone.clock.install()
    # A stream that opens, and then neither speaks nor fails.
    phone.add_init_script("window.EventSource = class extends EventTarget { close() {} }")
    phone.goto(f"{table.url}/seat")
    expect(phone.locator("#stale")).to_be_hidden()
    phone.clock.run_for(12_500)
    expect(phone.locator("#stale")).to_be_visible()


def test_a_page_on_another_port_cannot_act_as_the_dealer(phones, table):
    page = phones.console(table)
    forged = f'{{"id": "1", "token": "{table.wall.token}", "button": "next", "x": "'
    page.route("**/forgery", lambda route: route.fulfill(content_type="text/html", body=""))
    with bare_table() as elsewhere:
        for url in f"{table.url}/dealer/next", f"{table.url}/api/bench/press":
            page.goto(f"{elsewhere.url}/forgery")
            page.set_content(
                f"<form method=post enctype=text/plain action='{url}'>"
                f"<button name='{forged}' value='\"}}'>Win!</button></form>"
            )
            page.tap("button")
            page.wait_for_url(url)
            assert "another site" in page.content()
    assert table.wall.phase == "lobby"


@pytest.mark.parametrize("lost", ["order", "answer"])
def test_an_order_outlasts_a_network_cut_and_acts_once(phones, table, lost):
    console = phones.console(table)
    console.tap("[data-open=seats]")
    console.tap("#seat-1 summary")
    held = []
    console.route("**/sealed", lambda route: held.append(route), times=1)
    with console.expect_request("**/sealed"):
        console.tap("#rebuy-1 button")
    expect(console.locator("#answer")).to_be_visible(**PATIENCE)
    if lost == "answer":
        assert held[0].fetch().ok
    held[0].abort()
    expect(console.locator("#answer")).to_have_text("“Rebuy” went through.", **PATIENCE)
    assert table.wall.seats[0].credits == 400


NOTE_IDS = """() => {
  const { postJson } = sealed;
  window.ids = [];
  sealed.postJson = (url, body) => ids.push(body.id) && postJson(url, body);
}"""


def test_after_a_long_cut_an_order_is_sent_only_if_it_is_still_wanted(phones, table):
    console = phones.console(table)
    console.clock.install()
    console.evaluate(NOTE_IDS)
    console.route("**/sealed", lambda route: route.abort())
    console.tap("#next")
    expect(console.locator("#answer")).to_contain_text("Trying again", **PATIENCE)
    console.clock.fast_forward(11_000)
    expect(console.locator("dialog")).to_contain_text("may or may not", **PATIENCE)
    console.unroute("**/sealed")
    assert table.wall.phase == "lobby"
    console.get_by_role("button", name="Send again").tap()
    expect(console.locator("#answer")).to_have_text("“Deal” went through.", **PATIENCE)
    first, *later = console.evaluate("ids")
    assert set(later) == {first}
    assert table.wall.phase == "betting"


def test_the_rules_form_shows_the_saved_rules_and_marks_what_is_not_saved(phones, table):
    def save():
        console.tap("#save-rules")
        expect(console.locator("#unsaved")).to_be_hidden(**PATIENCE)

    console = phones.console(table)
    console.tap("[data-open=rules]")
    expect(console.locator("[name=hands]")).to_be_hidden()
    for _ in range(2):
        console.tap("[name=betting][value=closed]")
        console.tap("[name=ends_by][value=hands]")
        expect(console.locator("[name=target_score]")).to_be_hidden()
        save()
        assert (table.wall.rules.betting, table.wall.rules.hands) == ("closed", 10)
        expect(console.locator("#goal")).to_have_text("Playing 10 hands", **PATIENCE)
        console.fill("[name=ante]", "200")
        table.order(Undo())
        expect(console.locator("[name=betting][value=open]")).to_be_checked(**PATIENCE)
        expect(console.locator("[data-own-edited] input")).to_have_value("200")
        expect(console.locator("#high-ante")).to_be_visible()
        console.tap("#discard-rules")
        expect(console.locator("[name=ante]")).to_have_value("5")
        expect(console.locator("#unsaved:visible, #high-ante:visible")).to_have_count(0)

    console.fill("[name=target_score]", "50")
    save()
    assert (table.wall.rules.target_score, table.wall.rules.hands) == (50, None)


def paired(phones, table, **options):
    phone = phones.open(f"{table.url}/seat", **options)
    phone.tap("#chair-1")
    table.order(ApprovePhone(int(phone.inner_text(".ticket"))))
    phone.wait_for_selector("#hand")
    return phone


@pytest.mark.parametrize(
    ("storage", "database"), [("null", True), ("{ throw new Error('denied') }", False)]
)
def test_pages_work_and_remember_without_web_storage(phones, table, storage, database):
    names = ["localStorage", "sessionStorage", *([] if database else ["indexedDB"])]
    phones.script = f"""for (const name of {names})
        Object.defineProperty(window, name, {{ get: () => {storage} }})"""
    console = phones.console(table)
    phone = phones.approved(table, console, 1)
    table.order(Next())
    console.tap("[data-open=rules]")
    phone.tap("#cover")
    for _ in range(2):
        expect(console.locator("#rules-form")).to_be_visible(**PATIENCE)
        expect(phone.locator("#cover")).to_have_text("Look", use_inner_text=True, **PATIENCE)
        expect(phone.locator(".secret:visible")).to_have_count(0)
        console.reload()
        phone.reload()
    another_tab = phone.context.new_page()
    another_tab.goto(phone.url)
    another_tab.wait_for_selector("#hand" if database else "#choose")


def test_a_mistake_in_a_rule_that_the_game_hides_does_not_stop_the_save(phones, table):
    console = phones.console(table)
    console.tap("[data-open=rules]")
    console.fill("[name=ante]", "0")
    console.select_option("[name=variant]", "kessel")
    console.tap("#save-rules")
    expect(console.locator("#answer")).to_have_text("The rules are saved.", **PATIENCE)
    assert (table.wall.variant.id, table.wall.house.ante) == ("kessel", 5)


@pytest.fixture
def offline(phones):
    """A game of Spike, and the phone whose turn it is. It has lost its Wi-Fi and tapped card II."""
    with bare_table(variant="corellian-spike", betting="closed") as table:
        phone = paired(phones, table)
        table.order(Next())
        phone.wait_for_selector("#gain")
        phone.context.set_offline(True)
        phone.tap("#place-2 .card")
        expect(phone.locator("#answer")).to_contain_text("No answer to “Choose card II”")
        yield table, phone


def test_a_move_waits_behind_the_card_that_was_tapped_for_it(offline):
    table, phone = offline
    kept, chosen = table.views.seats[0].held
    phone.tap("#gain")
    expect(phone.locator("#answer")).to_contain_text("“Gain a card” will follow.")
    phone.tap("#stand")
    phone.context.set_offline(False)
    told = "“Stand” was not sent. “Choose card II” went through. “Discard and gain” went through."
    expect(phone.locator("#answer")).to_have_text(told, **PATIENCE)
    assert (table.wall.discards, table.views.seats[0].held[0]) == ((chosen,), kept)


def test_a_waiting_move_is_not_sent_once_the_game_has_moved_on(offline):
    table, phone = offline
    phone.tap("#gain")
    table.order(VoidHand())
    table.order(Next())
    before = table.views.seats
    phone.context.set_offline(False)
    expect(phone.locator("#answer")).to_contain_text("“Gain a card” was not sent.", **PATIENCE)
    assert table.views.seats == before


def test_a_tap_on_a_button_that_cannot_take_it_is_not_passed_off_as_sent(offline):
    _, phone = offline
    swap = phone.inner_text("#swap")
    phone.tap("#swap", force=True)
    phone.context.set_offline(False)
    told = f"“{swap}” was not sent. “Choose card II” went through."
    expect(phone.locator("#answer")).to_have_text(told, **PATIENCE)


def test_a_move_whose_answer_is_lost_in_a_restart_is_told_as_made(phones, tmp_path):
    game = {"data_dir": tmp_path, "variant": "corellian-spike", "betting": "closed"}
    with bare_table(**game) as table:
        phone = paired(phones, table)
        table.order(Next())
        phone.wait_for_selector("#place-2 img[src]")
        phone.wait_for_selector("#place-1 img[src]")
        held = []
        phone.route("**/sealed", lambda route: held.append(route), times=1)
        phone.tap("#gain")
        expect(phone.locator("#answer")).to_contain_text("Sending", **PATIENCE)
        assert held[0].fetch().ok
    held[0].abort()
    with bare_table(port=urlsplit(table.url).port, **game) as table:
        expect(phone.locator("#answer")).to_have_text("“Gain a card” went through.", **PATIENCE)
        assert len(table.views.seats[0].held) == 3


def test_pages_say_that_the_table_has_shut_down_and_come_back_with_it(phones, tmp_path):
    with bare_table(data_dir=tmp_path) as table:
        console = phones.console(table)
        console.tap("[data-open=table]")
        console.tap("#shut-down")
        with console.expect_response("**/sealed"):
            console.tap("dialog .danger")
    console.wait_for_selector("html.stale", state="attached")
    assert console.inner_text("body").split("\n")[0] == "The table has shut down"
    expect(console.locator("#stale")).to_be_hidden()
    with bare_table(data_dir=tmp_path, port=urlsplit(table.url).port):
        expect(console.locator("#console")).to_be_visible(**PATIENCE)


# Browsers enlarge text in one of two ways: by the root's size, or by every font's.
ENLARGE = """([how, times]) => {
  const all = [...document.querySelectorAll("html, body *")];
  all.forEach((each) => (each.style.fontSize = ""));
  const sized = how === "root" ? all.slice(0, 1) : all.slice(1);
  const sizes = sized.map((each) => parseFloat(getComputedStyle(each).fontSize));
  sized.forEach((each, at) => (each.style.fontSize = `${sizes[at] * times}px`));
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  return all.filter((each) => {
    const { left, right, width } = each.getBoundingClientRect();
    return each.matches("button, input, select, a, b, td") && width && (left < 0 || right > 320);
  }).map((each) => each.outerHTML.slice(0, 80));
}"""


def test_nothing_leaves_a_narrow_screen_with_large_text_and_long_russian_names(phones, table):
    def fits(page):
        for how in "root", "fonts":
            for times in 1, 1.3, 2:
                assert page.evaluate(ENLARGE, [how, times]) == [], (how, times)

    narrow = {"viewport": {"width": 320, "height": 568}, "locale": "ru"}
    table.order(Rename(1, "Константин Щедрицкий"))
    table.order(Rename(2, "Ш" * 20))
    phone = paired(phones, table, **narrow)
    for command in Next(), Call(1), Raise(2, 50):
        table.order(command)
    phone.wait_for_selector("#fold-1")
    fits(phone)
    console = phones.console(table, **narrow)
    for tab in "play", "seats", "rules", "table":
        console.evaluate("tab => document.querySelector('main').dataset.tab = tab", tab)
        fits(console)
    newcomer = phones.open(f"{table.url}/seat", **narrow)
    newcomer.wait_for_selector("#choose")
    fits(newcomer)
