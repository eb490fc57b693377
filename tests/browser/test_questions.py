"""A tap that clashes, or is refused or questioned, waits for an answer with its numbers."""

import pytest
from playwright.sync_api import expect

from tests.browser.wifi import SlowWifi, deliver, entries, offline
from tests.support import TALLY, hearts, nazareen

FIRST, MENDED = "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1", "tally: Ann 2 QS, Ben 4, Cat 6, Dan 1"
SECOND = "scores: Ann 0, Ben 0, Cat 13, Dan 13"


def question(phone):
    return phone.page.locator("#question")


def save_and_lose_the_reply(phone, *keys):
    wifi = SlowWifi(phone)
    phone.save(*keys, wait=False)
    deliver(phone, route := wifi.next_tap())
    route.abort()
    phone.page.unroute_all()


def test_use_mine_corrects_the_other_phones_hand_and_tells_it(two_phones, server):
    a, b = two_phones(hearts())
    b.keys(15, 4, 6)
    a.save(15, 6, 4)
    b.save()
    b.press("Use mine")
    assert (entries(server, b), b.numbers()) == ([MENDED], [""] * 4)
    expect(a.page.locator("#told")).to_contain_text("Hand 1 corrected: Ben −2, Cat +2")
    expect(b.page.locator("#told")).to_be_hidden()


def test_numbers_begun_after_another_phone_saved_them_count_once(two_phones, server):
    a, b = two_phones(hearts())
    a.save(15, 6, 4)
    expect(b.page.locator("h1")).to_contain_text("Hand 2")
    b.save(15, 6, 4)
    b.press("It is the same hand")
    a.save(15, 6, 4)
    assert entries(server, b) == [FIRST, "hand 2", FIRST]


@pytest.mark.parametrize("reply_is_lost", [False, True])
def test_a_hand_that_is_undone_and_entered_again_offline_is_corrected(
    seated, server, reply_is_lost
):
    phone = seated(hearts())
    if reply_is_lost:
        save_and_lose_the_reply(phone, 15, 6, 4)
    else:
        phone.save(15, 6, 4)
    phone.set_offline(True)
    phone.press("Undo")
    server.enter(phone.key, SECOND)
    phone.save("@0", 15, 4, 6)
    phone.set_offline(False)
    phone.settle()
    phone.press("Correct hand 1")
    assert entries(server, phone) == [MENDED, "hand 2", SECOND]


def test_a_deleted_hand_that_was_saved_after_all_is_not_called_unsaved(seated, server):
    phone = seated(hearts())
    save_and_lose_the_reply(phone, 15, 6, 4)
    phone.set_offline(True)
    phone.press("Undo")
    server.enter(phone.key, SECOND)
    phone.set_offline(False)
    phone.settle()
    expect(question(phone)).to_contain_text("Not deleted yet: Hand 1")
    phone.press("Later")
    expect(phone.page.locator("#unsent button:visible")).to_have_text(["Check it", "Keep it"])
    phone.press("Keep it")
    assert entries(server, phone) == [FIRST, "hand 2", SECOND]


def test_a_question_follows_the_table_and_saves_nothing_when_its_cause_goes(seated, server):
    phone = seated(hearts())
    with offline(phone):
        phone.save(15, 4, 6)
        server.enter(phone.key, FIRST)
    expect(question(phone)).to_contain_text("Add as hand 2")
    server.enter(phone.key, SECOND)
    expect(question(phone)).to_contain_text("Add as hand 3")
    phone.press("Later")
    for _ in range(2):
        server.enter(phone.key, "undo")
    phone.press("Check it")
    expect(question(phone)).to_contain_text("The game has changed")
    assert entries(server, phone) == []
    phone.press("Save it")
    assert entries(server, phone) == [MENDED]


def test_cards_that_another_phone_overtook_are_each_asked_about(seated, server):
    phone = seated(hearts("Ann 2C"))
    with offline(phone):
        phone.card("5C")
        phone.card("KC")
        server.enter(phone.key, "9C")
    expect(question(phone)).to_contain_text("Ben plays 9")
    phone.press("Keep theirs")
    expect(question(phone)).to_contain_text("Not saved yet: king of clubs")
    phone.press("Save mine as well")
    assert entries(server, phone)[1:] == ["Ben plays 9C", "Cat plays KC"]


def test_a_refused_hand_is_changed_in_its_place_and_a_half_filled_one_comes_back(seated, server):
    phone = seated(nazareen("Ben plays 5C; Cat plays 6C"), "?mode=result")
    with offline(phone):
        phone.save(1, "out", 5, 3)  # Cat has played a card, so she cannot have five.
        phone.save("out", 1, 1, 1)
        phone.keys(4)
    phone.press("Count again")
    assert phone.numbers() == ["1", "out", "5", "3"]
    phone.save("@2", 2)
    assert list(phone.totals().values()) == [2, 5, -3, -4]
    assert phone.numbers() == ["4", "", "", ""]


def test_a_question_outlasts_a_reload_and_can_be_put_off(seated):
    phone = seated(hearts(rules="slam=choose"))
    phone.page.fill('.tile [name="p0"]', "26")
    phone.press("Save")
    phone.page.reload()
    phone.settle()
    phone.press("Later")
    phone.press("Check it")
    phone.press("The others get 26", "#question")
    expect(phone.page.locator("h1")).to_contain_text("Hand 2")
    assert phone.numbers() == [""] * 4


def test_what_a_held_hand_needs_can_be_sent_before_it(seated, server):
    phone = seated(nazareen())
    with offline(phone):
        phone.save(1, "out", 2, 3)
        server.enter(phone.key, "Dan leaves")
    phone.press("Later")
    phone.follow("Seat someone")
    phone.press("Return: Dan")
    phone.press("Send newest first")
    assert entries(server, phone) == [TALLY]


def test_a_leaver_keeps_the_cards_that_were_counted_for_them(seated, server):
    phone = seated(nazareen("Eve joins"))
    phone.keys(1, "out", 2, 3, 5)
    phone.follow("Menu")
    phone.follow("Players")
    phone.tap('button[value="Eve leaves"]')
    phone.press("Eve finishes hand 1")
    phone.follow("Back")
    phone.save()
    assert server.summary(phone.key)["totals"]["Eve"] == -5
