"""Two people tapping at once: each tap is recorded, found to be in already, or held."""

import pytest
from playwright.sync_api import expect

from tests.browser.wifi import entries
from tests.support import FOUR, TALLY, hearts, nazareen


def just_after(phone, version):
    phone.page.wait_for_selector(f'#screen[data-version="{version}"]')


def test_a_result_stays_with_the_hand_that_it_was_begun_for_until_it_is_cleared(seated, server):
    phone = seated(hearts())
    phone.keys(15, 6, 4)
    server.enter(phone.key, "scores: Ann 15, Ben 6, Cat 4, Dan 1")
    just_after(phone, 2)
    phone.press("Save")
    expect(phone.page.locator("#told")).to_contain_text(
        "Another phone has already saved this: Hand 1"
    )
    phone.keys(0, 13)
    server.enter(phone.key, "scores: Ann 0, Ben 13, Cat 13, Dan 0")
    expect(phone.page.locator(".keypad .prompt")).to_contain_text("These are for hand 2")
    phone.save("clear", 0, 13, 13)
    phone.press("It is a new hand")
    assert list(phone.totals().values()) == [15, 32, 30, 1]


def test_two_taps_for_one_card_are_one_card_and_a_second_later_it_is_the_next(seated, server):
    phone = seated(nazareen("Ben 10D"))
    box = phone.button("Cat", "#follow").bounding_box()
    server.enter(phone.key, "Cat JD")
    just_after(phone, 2)
    phone.touch(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(phone.page.locator("#told")).to_contain_text("Cat plays J")
    assert entries(server, phone)[1:] == ["Cat plays JD"]
    phone.press("Cat", "#follow")
    assert entries(server, phone)[1:] == ["Cat plays JD", "Cat plays QD"]


def test_the_queen_goes_into_the_hand_that_she_was_asked_about(seated, server):
    phone = seated(nazareen())
    phone.press("queen of diamonds")
    server.enter(phone.key, TALLY)
    just_after(phone, 2)
    phone.press("Cat", "#who-QD")
    assert entries(server, phone) == ["Cat collects QD", TALLY]


@pytest.mark.parametrize(
    ("buttons", "saved"),
    [
        (["Save as hand 1"], ["tally: Ann 1, Ben 4, Cat 0, Dan 3, Eve 2", "Ben leaves"]),
        (["Go back", "Save"], ["Ben leaves", "tally: Ann 1, Cat 0, Dan 3, Eve 2"]),
    ],
)
def test_numbers_stay_with_their_players_and_a_leavers_is_not_dropped_in_silence(
    seated, server, buttons, saved
):
    phone = seated(nazareen(players=[*FOUR, "Eve"]))
    phone.keys(1, 4, "out", 3, 2)
    server.enter(phone.key, "Ben leaves")
    just_after(phone, 2)
    assert phone.numbers() == ["1", "out", "3", "2"]
    phone.press("Save")
    expect(phone.page.get_by_role("dialog")).to_contain_text("Who played hand 1?")
    for button in buttons:
        phone.press(button)
    assert [line for line in server.record(phone.key).splitlines() if line in saved] == saved


def test_each_phone_changes_only_the_setting_that_its_owner_did(two_phones, server):
    titler, coiner = two_phones(nazareen(), "/settings")
    titler.page.fill('[name="title"]', "Friday")
    coiner.page.fill('[name="coin"]', "0.05 EUR")
    coiner.press("Save")
    just_after(titler, 2)
    titler.press("Save")
    assert {"title: Friday", "coin: 0.05 EUR"} <= {*server.record(titler.key).splitlines()}


def test_play_again_is_offered_to_the_other_phones(new_phone, server):
    table = server.create(hearts("scores: Ann 23, Ben 2, Cat 1, Dan 0", "target=20"))
    scorer, watcher = (new_phone().open(f"/t/{table[key]}") for key in ("key", "watch_key"))
    scorer.press("Play again")
    watcher.follow("Go to it")
    for phone in (scorer, watcher):
        expect(phone.page.locator("h1")).to_contain_text("Hand 1")
    assert len({table["key"], table["watch_key"], scorer.key, watcher.key}) == 4
    expect(watcher.page.locator("form")).to_have_count(0)
