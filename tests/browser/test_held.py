"""A tap that clashes, or is refused or questioned, waits for its owner with its numbers."""

from playwright.sync_api import expect

from tests.browser.wifi import entries, offline
from tests.support import TALLY, hearts, nazareen


def test_taps_that_another_phone_overtook_are_discarded_or_recorded_anyway(seated, server):
    phone = seated(hearts("Ann 2C"))
    held = phone.page.locator("#held")
    with offline(phone):
        phone.card("5C")
        phone.card("KC")
        server.enter(phone.key, "9C")
    expect(held).to_contain_text("got in first: Ben plays 9")
    expect(held).to_contain_text("it would be: Cat plays 5")
    expect(phone.page.locator("#unsent")).to_contain_text("king of clubs")
    assert entries(server, phone)[1:] == ["Ben plays 9C"]
    phone.press("Delete it", "#held")
    expect(held).to_contain_text("Not saved yet: king of clubs")
    phone.press("Save it anyway")
    assert entries(server, phone)[1:] == ["Ben plays 9C", "Cat plays KC"]


def test_a_held_hand_is_edited_in_its_place_and_a_half_filled_one_comes_back(seated, server):
    phone = seated(hearts())
    with offline(phone):
        phone.save(20, 10, 2)
        phone.save(15, 6, 4)
        phone.keys(7)
    phone.press("Edit", "#held")
    assert phone.numbers() == ["20", "10", "2", ""]
    phone.save("@1", 4)
    assert list(phone.totals().values()) == [35, 10, 6, 1]
    assert entries(server, phone)[0].startswith("tally: Ann 7 QS, Ben 4")
    assert phone.numbers() == ["7", "", "", ""]


def test_a_question_waits_for_its_answer(seated, server):
    phone = seated(nazareen(TALLY), "?mode=type")
    with offline(phone):
        for text in ("Ann pays Ben 50", "Cat pays Ben 1"):
            phone.page.fill("#type [name=text]", text)
            phone.page.keyboard.press("Enter")
    phone.press("Check it")
    phone.press("Yes, save it")
    assert entries(server, phone)[1:] == ["Ann pays Ben 50", "Cat pays Ben 1"]


def test_a_result_outlasts_a_reload_at_its_question_and_is_gone_once_answered(seated):
    phone = seated(hearts(rules="slam=choose"))
    phone.page.fill('.tile [name="p0"]', "26")
    phone.press("Save")
    expect(phone.page.locator("#answer")).to_be_visible()
    phone.page.reload()
    assert phone.numbers() == ["26", "", "", ""]
    phone.press("Save")
    phone.tap(phone.page.locator("#answer .offer").first)
    expect(phone.page.locator("h1")).to_contain_text("Hand 2")
    assert phone.numbers() == [""] * 4


def test_what_a_held_hand_needs_can_be_sent_before_it(seated, server):
    phone = seated(nazareen())
    with offline(phone):
        phone.save(1, "out", 2, 3)
        server.enter(phone.key, "Dan leaves")
    phone.follow("Seat someone")
    phone.press("Return: Dan")
    phone.press("Send it first")
    assert entries(server, phone) == [TALLY]
