"""A tap that clashes, or is refused or questioned, waits for its owner with its numbers."""

from playwright.sync_api import expect

from tests.browser.wifi import entries, offline
from tests.support import TALLY, hearts, nazareen


def test_a_refused_hand_is_held_and_the_corrected_one_behind_it_takes_its_place(seated):
    phone = seated(hearts())
    with offline(phone):
        phone.save(20, 10, 2)
        phone.save(20, 4, 2)
    expect(phone.page.locator("#held")).to_contain_text("Hand 1: Ann 20, Ben 10, Cat 2")
    phone.press("Discard", "#held")
    expect(phone.page.locator("#held")).to_contain_text("That was for hand 2, and this is hand 1")
    phone.press("Record anyway")
    assert list(phone.totals().values()) == [20, 4, 2, 0]


def test_hands_behind_one_that_is_recorded_anyway_come_after_it(seated, server):
    phone = seated(hearts())
    with offline(phone):
        phone.save(15, 6, 4)
        phone.save(0, 13, 13)
        server.enter(phone.key, "scores: Ann 1, Ben 1, Cat 24, Dan 0")
    phone.press("Record anyway")
    assert list(phone.totals().values()) == [16, 20, 41, 1]


def test_hands_behind_one_that_is_recorded_anyway_may_be_in_already(seated, server):
    phone = seated(hearts())
    with offline(phone):
        phone.save(15, 6, 4)
        phone.save(0, 13, 13)
        server.enter(phone.key, "scores: Ann 1, Ben 1, Cat 24, Dan 0")
        server.enter(phone.key, "scores: Ann 0, Ben 13, Cat 13, Dan 0")
    phone.press("Record anyway")
    expect(phone.page.locator("#told")).to_contain_text("Already in")
    assert len(server.summary(phone.key)["hands"]) == 3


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
    phone.press("Answer")
    phone.press("Yes, record it")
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


def test_a_clashing_hand_edited_to_agree_is_in_already(seated, server):
    phone = seated(hearts())
    with offline(phone):
        phone.save(15, 6, 4)
        server.enter(phone.key, "scores: Ann 15, Ben 5, Cat 4, Dan 2")
    phone.press("Edit", "#held")
    phone.save("@1", 5)
    expect(phone.page.locator("#told")).to_contain_text("Already in")
    assert len(server.summary(phone.key)["hands"]) == 1


def test_a_hand_after_the_match_is_held_with_its_numbers(seated):
    phone = seated(hearts(rules="target=20"))
    with offline(phone):
        phone.save(23, 2, 1)
        phone.save(15, 6, 4)
    expect(phone.page.locator("#held")).to_contain_text("Ann 15, Ben 6, Cat 4, Dan 1")
