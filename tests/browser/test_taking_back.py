"""Undo, Redo and Discard, for taps that are unsent or on their way."""

from playwright.sync_api import expect

from tests.browser.wifi import deliver, offline, on_taps
from tests.support import TALLY, hearts, nazareen


def test_undo_takes_back_the_last_unsent_hand(seated):
    phone = seated(hearts("scores: Ann 0, Ben 13, Cat 13, Dan 0"))
    with offline(phone):
        phone.save(15, 6, 4)
        phone.press("Undo")
        assert phone.numbers() == ["15", "6", "4", ""]
        phone.save("@1", 5)
    assert list(phone.totals().values()) == [15, 18, 17, 2]


def test_undo_goes_back_through_unsent_hands_and_each_returns_in_its_turn(seated):
    phone = seated(hearts())
    with offline(phone):
        phone.save(15, 6, 4)
        phone.save(0, 13, 13)
        phone.keys(7)
        phone.press("Undo: Hand 2")
        phone.press("Undo: Hand 1")
        phone.save("@1", 5)
        assert phone.numbers() == ["0", "13", "13", ""]
        phone.press("Save")
    assert list(phone.totals().values()) == [15, 18, 17, 2]
    assert phone.numbers() == ["7", "", "", ""]


def test_redo_puts_back_the_unsent_hand_and_not_an_older_one(seated):
    phone = seated(hearts("Ann 2C"), "?mode=result")
    phone.press("Undo")
    with offline(phone):
        phone.save(15, 6, 4)
        phone.press("Undo")
        phone.press("Redo")
        assert phone.numbers() == [""] * 4
    assert list(phone.totals().values()) == [15, 6, 4, 1]


def test_a_payment_tapped_again_while_unsent_says_how_to_take_it_back(seated):
    phone = seated(nazareen(TALLY), "/settle")
    with offline(phone):
        phone.tap(phone.page.locator(".payment").first)
        phone.let_pass(1.1)
        phone.tap(phone.page.locator(".payment").first)
        expect(phone.page.locator("#told")).to_contain_text("Discard takes it back")
        phone.unfold("part payment")
        phone.page.select_option("#other-payment [name=payer]", label="Dan")
        phone.page.select_option("#other-payment [name=payee]", label="Ben")
        phone.page.fill("#other-payment [name=coins]", "1")
        phone.press("Record the payment")
        expect(phone.page.locator("#unsent li").first).to_have_text("Dan pays Ben 1")
        phone.follow("Menu")
        expect(phone.page.locator("#out-of-touch")).to_contain_text("That screen has to wait")


def test_discarding_a_save_that_hangs_takes_it_back_whenever_it_arrives(seated, server):
    for arrives_first in (True, False):
        phone, hanging = seated(hearts()), []

        def hang(route, hanging=hanging):
            is_first = not hanging
            hanging.append(route)
            if not is_first:
                route.fallback()

        on_taps(phone, hang)
        phone.save(15, 6, 4, wait=False)
        phone.let_pass(1)
        expect(phone.page.locator("#unsent")).to_be_visible()
        request = hanging[0].request
        late = {"data": request.post_data, "headers": request.all_headers()}
        if arrives_first:
            assert deliver(phone, hanging[0]).headers["tap-outcome"] == "recorded"
        phone.press("Discard")
        phone.context.request.post(request.url.replace(phone.origin, phone.local), **late)
        assert server.summary(phone.key)["hands"] == []
        phone.page.unroute_all(behavior="ignoreErrors")


def test_the_next_hands_card_pad_goes_as_soon_as_an_undo_leaves_that_hand(seated):
    phone = seated(nazareen(TALLY), "?mode=cards")
    on_taps(phone, lambda route: None)
    phone.press("Undo", wait=False)
    assert not phone.page.locator(".pad").is_visible()


def test_an_unsent_undo_takes_the_heading_back(seated):
    phone = seated(hearts("scores: Ann 0, Ben 13, Cat 13, Dan 0"))
    with offline(phone):
        phone.press("Undo")
        phone.save(15, 6, 4)
        expect(phone.page.locator("#unsent li").first).to_contain_text("Hand 1: Ann 15")
    assert list(phone.totals().values()) == [15, 6, 4, 1]
