"""Whole evenings at phone size, within the tap budgets."""

import random
from collections import Counter

from playwright.sync_api import expect

from tests.simulator import hearts_deal, nazareen_deal, next_up
from tests.support import FOUR, hearts, nazareen

SEVEN = [*FOUR, "Eve", "Fay", "Gus"]


def set_up(phone, game, names):
    phone.open("/")
    phone.tap(f'a[href="/new/{game}"]')
    for seat, name in enumerate(names):
        phone.page.tap(f'[name="seat-{seat}"]')
        phone.page.keyboard.insert_text(name)


def start(phone):
    phone.press("Start")
    phone.page.wait_for_url("**/t/*")
    phone.page.wait_for_load_state()
    phone.counting()


def test_a_hearts_match_to_100(phone):
    set_up(phone, "hearts", FOUR)
    start(phone)
    loads, page = phone.loads, phone.page
    expect(page.locator("h1")).to_contain_text("Hand 1 · pass left")
    phone.save(15, 6, 4)
    assert phone.counting() == 4
    totals = Counter(Ann=15, Ben=6, Cat=4, Dan=1)
    assert phone.totals() == totals

    phone.follow("By card")
    phone.counting()
    deal = hearts_deal(random.Random(1), FOUR, {})
    phone.press(deal.plays[0][0], "#opening")
    for name, card in deal.plays[1:]:
        assert page.locator(".turn bdi").text_content() == name
        phone.card(card)
    assert phone.counting() == 52
    totals.update(deal.scores)
    assert phone.totals() == totals

    phone.follow("By result")
    phone.counting()
    phone.save("@3", "Moon")
    assert phone.counting() == 3
    expect(page.locator(".moment")).to_contain_text("Dan shot the moon")
    totals.update(Ann=26, Ben=26, Cat=26)

    while totals["Ann"] < 100:
        assert page.locator(".tile").first.get_by_text("to go").count() == (totals["Ann"] >= 74)
        phone.save(25, 1)
        totals.update(Ann=25, Ben=1)
    assert phone.totals() == totals
    expect(page.locator("#won")).to_contain_text(f"{min(totals, key=totals.get)} wins")

    phone.counting()
    phone.press("Undo")
    assert phone.counting() == 1
    expect(page.locator("#won")).to_have_count(0)
    expect(phone.button("Redo")).to_contain_text("Ann 25, Ben 1")
    phone.press("Redo")
    expect(page.locator("#won")).to_be_visible()
    assert phone.loads == loads

    old = phone.key
    phone.follow("Switch game")
    phone.press("Play Queen Nazareen")
    expect(phone.button("played")).to_be_visible()
    assert phone.key != old
    assert phone.totals() == dict.fromkeys(FOUR, 0)


def test_an_evening_of_queen_nazareen_for_seven(phone, server):
    set_up(phone, "queen-nazareen", SEVEN)
    phone.unfold("House rules")
    phone.choose("option-missed-payments", "on")
    start(phone)
    loads, page = phone.loads, phone.page

    phone.keys(1)  # Half a tally stays while a special card is recorded.
    phone.counting()
    phone.press("queen of diamonds")
    phone.press("Cat", "#who-QD")
    assert phone.counting() == 2
    phone.press("jack of clubs")
    phone.tap('#who-JC [name="missed"]')
    phone.press("Eve", "#who-JC")
    assert phone.counting() == 3
    phone.save("out", 2, 3, 4, 5, 1)
    assert phone.counting() == 7
    totals = Counter(Ann=-4, Ben=13, Cat=16, Dan=-6, Eve=-7, Fay=-8, Gus=-4)
    assert phone.totals() == totals
    expect(page.locator(".news")).to_contain_text("Eve forgot to claim")

    phone.follow("By card")
    for eldest, seed in (("Cat", 2), ("Dan", 5)):
        deal = nazareen_deal(random.Random(seed), SEVEN, eldest)
        follow_every_card(phone, deal)
        totals.update(deal.scores)
        assert phone.totals() == totals
    assert "claims" in server.record(phone.key)

    phone.follow("By result")
    phone.counting()
    phone.save("out", 1, 1, 1, 1, 1, 1)
    assert phone.counting() == len(SEVEN) + 1
    totals.update({name: 6 if name == "Ann" else -1 for name in SEVEN})
    assert phone.totals() == totals
    assert phone.loads == loads
    page.reload()
    assert phone.totals() == totals


def follow_every_card(phone, deal):
    wanted, played = None, set()
    for name, card in deal.plays:
        phone.counting()
        if card == wanted:
            phone.press(name, "#follow")
        else:
            if wanted:
                phone.press("Nobody", "#stop")
            phone.card(card)
        assert phone.counting() == (2 if wanted and card != wanted else 1)
        if card in ("QD", "JC"):
            phone.press("Claim", ".claim")
            assert phone.counting() == 1
            expect(phone.page.locator(".verdict")).to_contain_text("is right")
        played.add(card)
        wanted = next_up(card) if next_up(card) not in played else None


def test_from_a_latecomer_and_an_early_leaver_to_all_square(seated, server):
    phone = seated(nazareen("coin: 0,05 EUR\ntally: Ann 1, Ben 0, Cat 2, Dan 3"), "/players")
    page = phone.page
    phone.unfold("Someone joins")
    page.fill('[name="newcomer"]', "Eve")
    page.select_option('[name="after"]', label="Ann")
    phone.press("Join", "#join")
    phone.press("Eve plays hand 2")
    phone.follow("Back")
    expect(page.locator(".total")).to_have_text(["−€0.05", "0", "+€0.30", "−€0.10", "−€0.15"])
    phone.save(4, "out", 1, 2, 2)

    phone.follow("Scores")
    phone.follow("Settle up")
    phone.tap('.links a:has-text("Dan")')
    expect(page.locator(".state")).to_contain_text("Owes €0.25 (5 coins)")
    phone.tap(".payment")
    expect(page.locator(".state")).to_contain_text("All square")
    phone.press("Dan leaves")
    phone.press("Dan leaves before hand 3")
    phone.follow("Back")

    lines = page.locator(".payment")
    places = [line.bounding_box() for line in lines.all()]
    phone.counting()
    for line in reversed(
        page.locator(".payment:not(.paid)").evaluate_all("b => b.map(b => b.form.id)")
    ):
        phone.tap(f"#{line} button")
        assert phone.counting() == 1
        assert [line.bounding_box() for line in lines.all()] == places
    expect(page.locator(".state")).to_contain_text("All square")
    phone.tap(lines.last)
    expect(page.locator(".state")).to_contain_text("1 payment to go")
    phone.tap(lines.last)
    assert set(server.summary(phone.key)["owed"].values()) == {0}


def test_the_forms_work_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False)
    set_up(phone, "hearts", FOUR)
    start(phone)
    page = phone.page
    page.fill('[name="p1"]', "13")
    phone.press("Save")
    expect(page.locator(".problem")).to_contain_text("all the players but one")
    expect(page.locator('[name="p1"]')).to_have_value("13")
    for seat, number in enumerate(["13", "0", "0"]):
        page.fill(f'[name="p{seat}"]', number)
    phone.press("Save")
    expect(page.locator("h1")).to_contain_text("Hand 2")
    phone.follow("By card")
    phone.press("Cat", "#opening")
    phone.card("9C")
    expect(page.locator(".for-cards .prompt")).to_contain_text("Ann plays")
    phone.press("Undo")
    expect(page.locator(".for-cards .prompt")).to_contain_text("Dan plays")


def test_dialogs_work_without_javascript(new_phone, server):
    key = server.create(nazareen())["key"]
    phone = new_phone(java_script_enabled=False).open(f"/t/{key}")
    phone.press("queen of diamonds")
    phone.press("Cat", "#who-QD")
    expect(phone.page.locator(".news")).to_contain_text("3 coins each goes on the tab")
    expect(phone.page.locator("dialog:visible")).to_have_count(0)


def test_the_first_lead_names_its_player_and_a_tap_changes_the_dealer(seated):
    phone = seated(nazareen(), "?mode=cards")
    expect(phone.page.locator(".for-cards .prompt")).to_have_text("Ben leads first")
    phone.press("Ann deals")
    phone.press("Dan leads", "#dealers")
    expect(phone.page.locator("h1")).to_contain_text("Cat deals")
    phone.card("4D")
    phone.press("Nobody", "#stop")
    phone.card("5D")
    phone.press("Ann", "#after-all")
    expect(phone.page.locator("#announcer")).to_contain_text("Ann plays five of diamonds")


def test_results_are_copied_over_plain_http(seated):
    phone = seated(nazareen("tally: Ann 1, Ben 0, Cat 2, Dan 3"), "/scores")
    assert not phone.page.evaluate("isSecureContext")
    phone.press("Share")
    expect(phone.page.locator("#told")).to_contain_text("Copied")
    phone.let_pass(5)
    expect(phone.page.locator("#told, textarea").filter(visible=True)).to_have_count(0)
    phone.open("/import")
    phone.page.focus("textarea")
    phone.page.keyboard.press("ControlOrMeta+V")
    assert "Dan pays Ben 3 coins" in phone.page.input_value("textarea")


def test_share_uses_the_phones_own_sheet_where_there_is_one(seated):
    phone = seated(hearts("scores: Ann 25, Ben 1, Cat 0, Dan 0", "target=20"))
    phone.page.evaluate("() => { navigator.share = async (data) => (window.shared = data) }")
    phone.press("Share")
    assert "Cat and Dan share the win" in phone.page.evaluate("shared.text")
