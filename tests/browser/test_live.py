"""Every phone shows each entry at once, and is not disturbed by it."""

from playwright.sync_api import expect

from tests.browser.wifi import entries
from tests.support import TALLY, nazareen

PLACES = "all => all.map(control => JSON.stringify(control.getBoundingClientRect()))"


def test_every_phone_shows_each_entry_and_a_watcher_has_no_controls(server, new_phone):
    table = server.create(nazareen("Ben 4D"))
    scorer = new_phone().open(f"/t/{table['key']}/invite")
    link = scorer.page.input_value("#link")
    assert link == f"{scorer.origin}/t/{table['watch_key']}"
    watcher, screen = new_phone(), new_phone(width=1280, height=720)
    watcher.page.goto(link)
    screen.page.goto(f"{link}/tv")
    scorer.follow("Back")
    scorer.press("Dan", "#follow")
    for other in (watcher, screen):
        expect(other.page.locator(".run .card")).to_have_count(2)
        expect(other.page.locator("#announcer")).to_contain_text("Dan plays five of diamonds")
        expect(other.page.locator("form")).to_have_count(0)


def test_an_update_moves_no_button_closes_no_dialog_and_wipes_no_form(seated, server):
    phone = seated(nazareen(TALLY))
    phone.keys(3, "out")
    phone.press("queen of diamonds")
    expect(phone.page.locator("#who-QD")).to_be_visible()
    phone.page.evaluate("document.getAnimations().forEach(sliding => sliding.finish())")
    controls = phone.page.locator(".tile input, .keys button, .dock button, #who-QD button")
    places = controls.evaluate_all(PLACES)
    server.enter(phone.key, "Dan fined 200, Ann challenges Ben")
    expect(phone.page.locator(".verdict")).to_be_attached()
    expect(phone.page.locator("#who-QD")).to_be_visible()
    expect(phone.page.locator(".lit")).to_contain_text("Cat")
    assert controls.evaluate_all(PLACES) == places
    phone.page.reload()
    assert phone.numbers() == ["3", "out", "", ""]


def test_an_update_keeps_an_open_fold_and_what_was_typed_in_it_and_its_meaning(seated, server):
    phone = seated(nazareen(TALLY), "/settle")
    phone.unfold("not listed")
    phone.page.select_option("#other-payment [name=payer]", label="Dan")
    phone.page.select_option("#other-payment [name=payee]", label="Ben")
    phone.page.fill("#other-payment [name=amount]", "3")
    phone.page.evaluate("document.activeElement.blur()")
    server.enter(phone.key, "Dan pays Ben 3")
    expect(phone.page.locator(".paid")).to_have_count(1)
    expect(phone.page.locator("#other-payment [name=amount]")).to_have_value("3")
    expect(phone.page.locator("#other-payment [name=payer]")).to_have_value("3")
    phone.press("Save the payment")
    expect(phone.page.locator("#told")).to_contain_text("has already saved")
    assert entries(server, phone)[1:] == ["Dan pays Ben 3"]


def test_a_sleeping_phone_stops_polling_and_catches_up(phone, seated, server):
    with phone.page.expect_request(lambda request: "after-version" in request.headers):
        seated(nazareen())

    def set_hidden(hidden):
        phone.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
            }""",
            hidden,
        )

    with phone.page.expect_event("requestfailed"):
        set_hidden(True)
    server.enter(phone.key, TALLY)
    phone.let_pass(60)
    phone.settle()
    assert phone.totals()["Ben"] == 0
    set_hidden(False)
    expect(phone.page.locator(".news")).to_contain_text("Ben went out")


def test_replaced_links_shut_out_the_other_phones(two_phones):
    mine, theirs = two_phones(nazareen(), "/invite")
    old = mine.key
    mine.unfold("Stop the old links working")
    mine.press("Yes, make new")
    expect(theirs.page.locator(".problem")).to_contain_text("No game has this link")
    mine.page.wait_for_url(lambda url: old not in url)
    expect(mine.page.locator(".done")).to_contain_text("The links are new")


def test_a_players_own_phone_puts_them_first_and_claims_for_them(seated):
    phone = seated(nazareen("Ben JD, Cat QD", "missed-payments=on"), "/menu")
    phone.unfold("Whose phone")
    phone.press("Cat")
    expect(phone.page.locator(".tile").first).to_contain_text("Cat")
    phone.page.wait_for_load_state()
    phone.press("Claim", ".claim")
    assert phone.totals()["Cat"] == 9


def test_the_back_button_returns_to_a_current_table(seated, server):
    phone = seated(nazareen())
    phone.follow("Scores")
    server.enter(phone.key, TALLY)
    expect(phone.page.locator(".score-sheet mark")).to_have_text("+6")
    phone.page.go_back()
    expect(phone.page.locator(".news")).to_contain_text("Ben went out")
