"""Undo, Redo and Discard, for taps that are unsent or on their way."""

from playwright.sync_api import expect

from tests.browser.wifi import SlowWifi, deliver, entries, offline
from tests.support import TALLY, hearts, nazareen


def test_undo_goes_back_through_unsent_hands_and_each_returns_in_its_turn(seated):
    phone = seated(hearts())
    with offline(phone):
        phone.save(15, 6, 4)
        phone.save(0, 13, 13)
        phone.keys(7)
        phone.press("Undo: Hand 2")
        phone.press("Undo: Hand 1")
        assert phone.numbers() == ["15", "6", "4", ""]
        phone.press("Redo: Hand 1")
        assert phone.numbers() == ["0", "13", "13", ""]
        phone.press("Save")
    assert list(phone.totals().values()) == [15, 19, 17, 1]
    assert phone.numbers() == ["7", "", "", ""]


def test_unsent_payments_are_listed_in_words_and_a_repeat_says_how_to_take_one_back(seated, server):
    names = ['"{Al}"', "Ben", "Cat", "Dan"]  # A name in braces must not be taken for a field.
    phone = seated(nazareen(TALLY.replace("Ann", names[0]), players=names), "/settle")
    payment = phone.page.locator(".payment", has_text="{Al}")
    with offline(phone):
        phone.tap(payment)
        phone.tap(payment, after=1.1)
        expect(phone.page.locator("#told")).to_contain_text("Delete takes it back")
        phone.unfold("not listed")
        phone.page.select_option("#other-payment [name=payer]", label="Dan")
        phone.page.select_option("#other-payment [name=payee]", label="Ben")
        phone.page.fill("#other-payment [name=amount]", "1")
        phone.press("Save the payment")
        unsent = phone.page.locator("#unsent li")
        expect(unsent).to_contain_text(["Dan pays Ben 1", "{Al} pays Ben"])
    assert entries(server, phone)[1:] == ['"{Al}" pays Ben 1', "Dan pays Ben 1"]


def test_discarding_a_save_whose_reply_hangs_takes_it_back(seated, server):
    phone = seated(hearts())
    wifi = SlowWifi(phone)
    phone.save(15, 6, 4, wait=False)
    assert deliver(phone, wifi.next_tap()).headers["tap-outcome"] == "recorded"
    phone.let_pass(1)
    phone.press("Delete it", wait=False)
    wifi.next_tap().continue_()
    phone.settle()
    expect(phone.page.locator("#told")).to_contain_text("Redo puts it back")
    assert server.summary(phone.key)["hands"] == []


def test_an_unsent_undo_takes_back_the_heading_and_the_next_hands_card_pad(seated):
    phone = seated(nazareen(TALLY), "?mode=cards")
    expect(phone.page.locator(".pad")).to_be_visible()
    SlowWifi(phone)
    phone.press("Undo", wait=False)
    expect(phone.page.locator(".pad")).to_be_hidden()
    expect(phone.page.locator(".heading:visible")).to_contain_text("Hand 1")
