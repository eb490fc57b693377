"""Every phone shows each entry at once, and is not disturbed by it."""

from playwright.sync_api import expect

from tests.support import TALLY, nazareen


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
        expect(other.page.locator(".run li")).to_have_count(2)
        expect(other.page.locator("#announcer")).to_contain_text("Dan plays five of diamonds")
        expect(other.page.locator("form")).to_have_count(0)


def test_an_update_moves_no_button_closes_no_dialog_and_wipes_no_form(two_phones, server):
    mine, _ = two_phones(nazareen(TALLY))
    mine.keys(3, "out")
    mine.press("queen of diamonds")
    controls = mine.page.locator(".tile input, .keys button, .dock button, #who-QD button")
    expect(mine.page.locator("#who-QD")).to_be_visible()
    mine.page.wait_for_timeout(300)  # The dialog slides in.
    places = controls.evaluate_all("all => all.map(c => JSON.stringify(c.getBoundingClientRect()))")
    server.enter(mine.key, "Dan fined 200, Ann challenges Ben")
    expect(mine.page.locator(".verdict")).to_be_attached()
    expect(mine.page.locator("#who-QD")).to_be_visible()
    expect(mine.page.locator(".lit")).to_contain_text("Cat")
    assert (
        controls.evaluate_all("all => all.map(c => JSON.stringify(c.getBoundingClientRect()))")
        == places
    )
    mine.page.reload()
    assert mine.numbers() == ["3", "out", "", ""]


def test_an_update_keeps_typed_text_and_an_open_fold(seated, server):
    phone = seated(nazareen(TALLY), "/settle")
    phone.unfold("part payment")
    phone.page.select_option("#other-payment [name=payer]", label="Dan")
    phone.page.fill("#other-payment [name=coins]", "2")
    phone.page.evaluate("document.activeElement.blur()")
    server.enter(phone.key, "Ann pays Ben 1")
    expect(phone.page.locator(".paid")).to_have_count(1)
    expect(phone.page.locator("#other-payment [name=coins]")).to_be_visible()
    expect(phone.page.locator("#other-payment [name=coins]")).to_have_value("2")
    expect(phone.page.locator("#other-payment [name=payer]")).to_have_value("3")


def test_a_sleeping_phone_stops_polling_and_catches_up(seated, server):
    phone = seated(nazareen())

    def set_hidden(hidden):
        phone.page.evaluate(
            """hidden => {
              Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
              document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
            }""",
            hidden,
        )

    set_hidden(True)
    server.enter(phone.key, TALLY)
    phone.page.wait_for_timeout(400)
    assert phone.totals()["Ben"] == 0
    set_hidden(False)
    expect(phone.page.locator(".news")).to_contain_text("Ben went out")


def test_replaced_links_shut_out_the_other_phones(two_phones):
    mine, theirs = two_phones(nazareen(), "/invite")
    old = mine.key
    mine.unfold("Replace both links")
    mine.press("Yes, replace")
    expect(theirs.page.locator(".problem")).to_contain_text("No table has this link")
    mine.page.wait_for_url(lambda url: old not in url)
    expect(mine.page.locator(".done")).to_contain_text("The links are new")


def test_a_players_own_phone_puts_them_first_and_claims_for_them(seated):
    phone = seated(nazareen("Ben JD, Cat QD", "missed-payments=on"), "/menu")
    phone.press("Cat")
    expect(phone.page.locator(".tile").first).to_contain_text("Cat")
    phone.page.wait_for_load_state()
    phone.press("Claim", ".claim")
    assert phone.totals()["Cat"] == 9


def test_the_back_button_returns_to_a_current_table(seated, server):
    phone = seated(nazareen())
    phone.follow("Scores")
    server.enter(phone.key, TALLY)
    expect(phone.page.locator(".standings li").first).to_contain_text("Ben")
    phone.page.go_back()
    expect(phone.page.locator(".news")).to_contain_text("Ben went out")
