"""Two people tapping at once: each tap is recorded, found to be in already, or held."""

import pytest
from playwright.sync_api import expect

from tests.browser.wifi import entries, on_taps
from tests.support import FOUR, TALLY, hearts, nazareen


def aim(phone, selector):
    """A finger on its way to a control, which comes down whatever is there by then."""
    box = phone.page.locator(selector).first.bounding_box()

    def come_down():
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.settle()

    return come_down


def just_after(phone, version):
    phone.page.wait_for_selector(f'#screen[data-version="{version}"]')


def test_the_same_result_twice_is_one_hand(two_phones, server):
    quick, slow = two_phones(hearts())
    slow.keys(15, 6, 4)
    quick.keys("QS", 2, 6, 4)
    quick.press("Save")
    just_after(slow, 2)
    slow.press("Save")
    expect(slow.page.locator("#told")).to_contain_text("Already in, from another phone: Hand 1")
    assert len(server.summary(slow.key)["hands"]) == 1


@pytest.mark.parametrize(("player", "strip"), [(2, "#told"), (3, "#held")])
def test_two_taps_for_one_card_are_one_card(two_phones, server, player, strip):
    quick, slow = two_phones(nazareen("Ben 10D"))
    finger = aim(slow, f'#follow button[value="{player}"]')
    quick.press("Cat", "#follow")
    just_after(slow, 2)
    finger()
    expect(slow.page.locator(strip)).to_contain_text("Cat plays J")
    assert entries(server, slow) == ["Ben plays 10D", "Cat plays JD"]


def test_a_second_later_the_same_tap_is_the_next_card(two_phones, server):
    quick, slow = two_phones(nazareen("Ben 10D"))
    quick.press("Cat", "#follow")
    just_after(slow, 2)
    slow.press("Cat", "#follow")
    assert entries(server, slow)[1:] == ["Cat plays JD", "Cat plays QD"]


def test_a_payment_ticked_by_both_stays_paid(two_phones, server):
    quick, slow = two_phones(nazareen(TALLY), "/settle")
    finger = aim(slow, ".payment")
    quick.tap(quick.page.locator(".payment").first)
    just_after(slow, 2)
    finger()
    expect(slow.page.locator("#told")).to_contain_text("Already in")
    assert (len(entries(server, slow)), slow.page.locator(".paid").count()) == (2, 1)


def test_a_part_payment_entered_by_both_counts_once(two_phones, server):
    phones = two_phones(nazareen(TALLY), "/settle")
    for phone in phones:
        phone.unfold("part payment")
        phone.page.select_option("#other-payment [name=payer]", label="Dan")
        phone.page.select_option("#other-payment [name=payee]", label="Ben")
        phone.page.fill("#other-payment [name=coins]", "1")
    for phone in phones:
        phone.press("Record the payment")
    expect(phones[1].page.locator("#told")).to_contain_text("Already in")
    assert entries(server, phones[0])[1:] == ["Dan pays Ben 1"]


def test_the_queen_goes_into_the_hand_that_she_was_asked_about(seated, server):
    phone = seated(nazareen())
    phone.press("queen of diamonds")
    server.enter(phone.key, TALLY)
    just_after(phone, 2)
    phone.press("Cat", "#who-QD")
    assert entries(server, phone) == ["Cat collects QD", TALLY]


def test_numbers_stay_with_their_players_and_a_leavers_is_not_dropped_in_silence(seated, server):
    phone = seated(nazareen(players=[*FOUR, "Eve"]))
    phone.keys(1, 4, "out", 3, 2)
    server.enter(phone.key, "Ben leaves")
    just_after(phone, 2)
    assert phone.numbers() == ["1", "out", "3", "2"]
    phone.press("Save")
    expect(phone.page.locator(".problem")).to_contain_text("Ben is not in this hand")
    phone.press("Save")
    assert entries(server, phone) == ["tally: Ann 1, Cat 0, Dan 3, Eve 2"]


def test_a_finger_bound_for_a_card_is_not_given_the_hand_that_a_refusal_brings(seated, server):
    phone, sent = seated(hearts("Ann 2C"), "?mode=cards"), []
    on_taps(phone, lambda route: route.fallback() if sent else sent.append(route))
    phone.card("2C", wait=False)
    finger = aim(phone, '.pad [value="9D"]')
    server.enter(phone.key, "scores: Ann 15, Ben 6, Cat 4, Dan 1")
    sent[0].fallback()
    just_after(phone, 2)
    finger()
    assert len(server.summary(phone.key)["hands"]) == 1
    expect(phone.page.locator(".problem")).to_contain_text("not 9")


def test_a_slow_double_tap_pays_one_line(seated, server):
    phone = seated(nazareen(TALLY), "/settle/1")
    finger = aim(phone, ".payment")
    finger()
    phone.let_pass(0.5)
    finger()
    assert len(entries(server, phone)) == 2


def test_each_phone_changes_only_the_setting_that_its_owner_did(two_phones, server):
    titler, coiner = two_phones(nazareen(), "/settings")
    titler.page.fill('[name="title"]', "Friday")
    coiner.page.fill('[name="coin"]', "0.05 EUR")
    coiner.press("Save")
    just_after(titler, 2)
    titler.press("Save")
    assert {"title: Friday", "coin: 0.05 EUR"} <= {*server.record(titler.key).splitlines()}


def test_two_undos_at_once_undo_one_thing(two_phones, server):
    quick, slow = two_phones(nazareen("Ben 4D, Dan 5D"))
    finger = aim(slow, '#undo button[value="undo"]')
    quick.press("Undo")
    just_after(slow, 2)
    finger()
    assert entries(server, slow) == ["Ben plays 4D"]


def test_start_sent_twice_makes_one_table(phone):
    page = phone.open("/new/hearts").page
    for seat, name in enumerate(FOUR):
        page.fill(f'[name="seat-{seat}"]', name)
    twice = """form => Promise.all([1, 2].map(async () =>
      (await fetch(form.action, { method: "POST", body: new FormData(form) })).url))"""
    first, second = page.locator("form").evaluate(twice)
    phone.press("Start")
    page.wait_for_url("**/t/*")
    assert first == second == page.url


def test_play_again_makes_one_table_and_is_offered_to_every_phone(new_phone, server):
    table = server.create(hearts("scores: Ann 25, Ben 1, Cat 0, Dan 0", "target=20"))
    server.enter(table["key"], "void hand 1, scores: Ann 23, Ben 2, Cat 1, Dan 0")
    keys = [table["key"], table["key"], table["key"], table["watch_key"]]
    *eager, late, watcher = (new_phone().open(f"/t/{key}") for key in keys)
    for phone in eager:
        phone.press("Play again")
    for phone in (late, watcher):
        phone.follow("Join it")
    for phone in (*eager, late, watcher):
        expect(phone.page.locator("h1")).to_contain_text("Hand 1")
    assert eager[0].key == eager[1].key == late.key != table["key"]
    assert watcher.key not in (late.key, table["watch_key"])
    expect(watcher.page.locator("form")).to_have_count(0)
