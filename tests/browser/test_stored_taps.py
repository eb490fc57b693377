"""Taps and drafts that an earlier release left in a phone's storage still work.

`stored-taps.json` is a copy of what that release stored, with KEY for the table's key. Two hands
of Hearts were saved offline, and a third was begun. Phones may hold such data, so never edit it.
"""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.wifi import entries
from tests.support import hearts

STORED = (Path(__file__).parent / "stored-taps.json").read_text("utf-8")
OTHER_PHONES_HAND = "scores: Ann 1, Ben 2, Cat 3, Dan 20"
FILL_STORAGE = """areas => {
  for (const [area, items] of Object.entries(areas)) {
    for (const [key, value] of Object.entries(items)) window[area][key] = JSON.stringify(value);
  }
}"""


def reload_with(phone, state):
    phone.page.evaluate(FILL_STORAGE, json.loads(STORED.replace("KEY", phone.key))[state])
    phone.page.reload()
    phone.settle()


def test_waiting_taps_are_sent_and_a_draft_is_shown(seated):
    phone = seated(hearts())
    reload_with(phone, "waiting")
    assert list(phone.totals().values()) == [15, 19, 17, 1]
    assert phone.numbers() == ["7", "", "", ""]
    phone.save(13, 6)
    assert list(phone.totals().values()) == [22, 32, 23, 1]


def test_a_held_tap_is_asked_about_and_can_be_added(seated, server):
    phone = seated(hearts())
    server.enter(phone.key, OTHER_PHONES_HAND)
    reload_with(phone, "held")
    expect(phone.page.locator("#question")).to_contain_text("Hand 1: Ann 15, Ben 6, Cat 4, Dan 1")
    assert len(entries(server, phone)) == 1
    phone.press("Add as hand 2")
    assert list(phone.totals().values()) == [16, 21, 20, 21]


def test_a_held_tap_is_still_being_edited_and_the_draft_set_aside_comes_back(seated, server):
    phone = seated(hearts())
    server.enter(phone.key, OTHER_PHONES_HAND)
    reload_with(phone, "being edited")
    expect(phone.page.locator("#unsent")).to_contain_text("Change it, and save it again.")
    assert phone.numbers() == ["15", "6", "4", ""]
    phone.press("Delete it", "#unsent")
    assert phone.numbers() == ["7", "", "", ""]
    assert list(phone.totals().values()) == [1, 15, 16, 20]
