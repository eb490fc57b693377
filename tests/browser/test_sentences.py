"""Scoring by sentences alone."""

from playwright.sync_api import expect

from tests.browser.wifi import entries, offline
from tests.support import hearts, nazareen


def say(phone, sentence, confirm=None):
    if not phone.page.locator("#type").is_visible():
        phone.follow("Say it")
    phone.page.fill("#type [name=text]", sentence)
    phone.page.keyboard.press("Enter")
    if confirm:
        phone.settle()
        phone.press(confirm, "#question")


def test_a_match_of_hearts(seated):
    phone = seated(hearts())
    say(phone, "15 6 4 1", "Change the numbers")
    assert (phone.numbers(), phone.totals()["Ann"]) == (["15", "6", "4", "1"], 0)
    phone.press("Save")
    say(phone, "Ben shot the moon", "Save")
    say(phone, "did Ann take the queen?", "Change the words")
    expect(phone.page.locator("#type [name=text]")).to_have_value("did Ann take the queen?")
    say(phone, "Anne took the queen and ate hearts, Dan the rest", "Save")
    say(phone, "oops, scratch that", "Undo it")
    say(phone, "twenty for Ann, no wait, twenty three, everyone else one each", "Save")
    say(phone, "Cat ran the table", "Save")
    say(phone, "Ann 13, Cat 13", "Save")
    expect(phone.page.locator("#won")).to_contain_text("Ben")
    assert phone.totals() == {"Ann": 103, "Ben": 33, "Cat": 44, "Dan": 54}


def test_an_evening_of_queen_nazareen(seated, server):
    phone = seated(nazareen(), "/menu")
    phone.unfold("Whose phone")
    phone.press("Ben")
    phone.page.wait_for_selector(".play")
    say(phone, "I played the queen", "Save")
    say(phone, "Dan went out", "Finish on the keypad")
    expect(phone.page.locator('.tile [name="p3"]')).to_have_value("out")
    say(phone, "Cat went out", "Finish on the keypad")
    expect(phone.page.locator('.tile [name="p2"]')).to_have_value("out")
    assert phone.numbers().count("out") == 1
    say(phone, "I have two, Ann three", "Finish on the keypad")
    expect(phone.page.locator('.tile [name="p0"]')).to_have_value("3")
    say(phone, "and Dan's got one", "Finish on the keypad")
    expect(phone.page.locator('.tile [name="p3"]')).to_have_value("1")
    phone.press("Save")
    say(phone, "Dan's out and everyone else has one", "Save")
    say(phone, "Ann paid me six", "Save")
    say(phone, "Ann gave Cat one coin", "Save")
    assert server.summary(phone.key)["settlement"] == [{"from": "Dan", "to": "Cat", "coins": 1}]


def test_a_sentence_said_out_of_touch_waits_to_be_confirmed(seated, server):
    phone = seated(hearts())
    with offline(phone):
        say(phone, "Ben shot the moon")
        say(phone, "Cat shot the moon")
    phone.press("Save as hand 1")
    expect(phone.page.locator("#question")).to_contain_text("Cat shot the moon")
    assert entries(server, phone) == ["tally: Ann 0, Ben 13 QS, Cat 0, Dan 0"]
