"""One keypad fills the tiles, within the tap budgets."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import SHORT_NAMES
from tests.support import hearts, nazareen


@pytest.mark.parametrize(
    ("rules", "count", "keys", "taps", "points"),
    [
        ("", 3, "15 6", 3, [15, 6, 5]),
        ("", 4, "15 6 4", 4, [15, 6, 4, 1]),
        ("", 6, "0 1 2 3 4", 6, [0, 1, 2, 3, 4, 16]),
        ("", 5, "13 13", 3, [13, 13, 0, 0, 0]),
        ("", 4, "2 QS 6 4", 5, [2, 19, 4, 1]),
        ("", 4, "2 6 4 @0 QS", 6, [15, 6, 4, 1]),
        ("", 4, "@3 QS @0 2 6 4", 7, [2, 6, 4, 14]),
        ("", 4, "QS 13 6 4", 5, [13, 6, 4, 3]),
        ("", 4, "15 6 4 @0 QS QS", 7, [15, 6, 4, 1]),
        ("", 4, "@2 Moon", 3, [26, 26, 0, 26]),
        ("slam=choose", 4, "@2 Moon−26", 3, [0, 0, -26, 0]),
        ("slam=choose", 4, "@2 Moon+26", 3, [26, 26, 0, 26]),
        ("jack-of-diamonds=on", 4, "15 JD 6 4", 5, [15, -4, 4, 1]),
        ("deck=36, jack-of-diamonds=on", 4, "QS 2 JD 3 last 1", 7, [7, -7, 2, 3]),
        ("", 4, "9 clear 15 7 4 @1 6", 8, [15, 6, 4, 1]),
    ],
)
def test_a_hand_of_hearts(seated, rules, count, keys, taps, points):
    phone = seated(hearts(rules=rules, players=SHORT_NAMES[:count]))
    phone.keys(*keys.split())
    phone.press("Save")
    assert (phone.counting(), list(phone.totals().values())) == (taps, points)


@pytest.mark.parametrize("count", [4, 10])
def test_a_hand_of_queen_nazareen(seated, count):
    phone = seated(nazareen(players=SHORT_NAMES[:count]))
    phone.keys(2, "out", *[1] * (count - 2))
    phone.press("Save")
    assert (phone.counting(), phone.totals()["Ben"]) == (count + 1, count)


def test_keys_are_answered_before_the_server_is(seated):
    phone = seated(hearts())
    phone.context.set_offline(True)
    phone.keys(15, 6)
    expect(phone.page.locator(".lit")).to_contain_text("Cat")
    phone.keys(4)
    expect(phone.page.locator('[name="p3"]')).to_have_attribute("placeholder", "1")
    phone.keys(3)
    expect(phone.page.locator(".keypad .prompt")).to_have_text("That makes 28, and a hand has 26.")


def test_undo_puts_the_numbers_back_to_be_changed(seated):
    phone = seated(hearts())
    phone.keys(15, 6, 4)
    phone.press("Save")
    phone.press("Undo")
    assert phone.numbers() == ["15", "6", "4", "1"]
    phone.keys("@2", 3)
    phone.press("Save")
    assert list(phone.totals().values()) == [15, 6, 3, 2]


def test_a_refusal_goes_when_the_numbers_change_and_enter_never_keeps_them_as_written(
    seated, server
):
    phone = seated(hearts())
    phone.keys(20, 10, 2)
    phone.press("Save")
    phone.page.press('[name="p2"]', "Enter")
    phone.settle()
    assert server.summary(phone.key)["version"] == 1
    phone.keys("@1", 4)
    expect(phone.page.locator(".problem")).to_have_count(0)


def test_a_queen_for_whom_no_points_are_left_is_refused(seated):
    phone = seated(hearts())
    phone.keys(15, 6, 4, "QS")
    phone.press("Save")
    expect(phone.page.locator(".problem")).to_contain_text("leave 1 for whoever has")


def test_only_one_player_can_be_out(seated):
    phone = seated(nazareen())
    phone.keys("out", 2, "out")
    assert phone.numbers() == ["", "2", "out", ""]


def test_a_hand_begun_card_by_card_starts_from_its_tricks(seated):
    phone = seated(hearts("Ann 2C 5C KC 3C, 4S KS QS 2H"), "?mode=result")
    expect(phone.page.locator(".tile", has_text="Dan")).to_contain_text("14 so far")
    phone.keys(13, 0, 0, 13)
    phone.press("Save")
    expect(phone.page.locator(".problem")).to_contain_text("already give Dan 1 heart")
    assert phone.numbers() == ["13", "0", "0", "13"]


def test_two_quick_cards_from_one_player_are_both_recorded(seated, server):
    phone = seated(nazareen("Ben 4D"))
    phone.button("Dan", "#follow").dblclick(delay=60)
    phone.settle()
    assert server.record(phone.key).endswith("Dan plays 5D\nDan plays 6D\n")


def test_a_tap_behind_a_dialog_only_closes_it(seated, server):
    phone = seated(nazareen(), "?mode=cards")
    box = phone.page.locator('.pad [value="AD"]').bounding_box()
    phone.press("Ann deals")
    dialog = phone.page.locator("#dealers")
    assert dialog.bounding_box()["y"] > box["y"] + 10
    phone.page.touchscreen.tap(box["x"] + 10, box["y"] + 5)
    expect(dialog).to_be_hidden()
    phone.settle()
    assert server.summary(phone.key)["version"] == 1


def test_changes_are_shown_one_at_a_time_with_a_foul_first(seated, server):
    phone = seated(nazareen("Ben 4D 8S, Dan 9S 5D", "stakes=coins"))
    server.enter(phone.key, "Ann fined 2")
    shown = phone.page.locator(".notice:visible")
    for words in ("False stop", "Ann hands 2 to each", "Ann is fined 2 coins"):
        expect(shown).to_contain_text("of 3")
        expect(shown).to_contain_text(words)
        phone.follow("Next")


def test_a_practice_hand_teaches_and_saves_nothing(seated, server):
    phone = seated(hearts(), "/rules")
    expect(phone.page.get_by_role("link", name="practice hand")).to_be_in_viewport(ratio=1)
    phone.follow("practice hand")
    phone.press("queen of spades")
    expect(phone.page.locator(".problem")).to_contain_text("follow suit if you can")
    cards = phone.page.locator(".held button")
    for held in range(13, 0, -1):
        expect(cards).to_have_count(held)
        for index in range(held):
            with phone.page.expect_navigation():
                phone.tap(cards.nth(index))
            if cards.count() < held:
                break
    expect(phone.page.locator(".lead")).to_contain_text("That is the hand")
    assert server.summary(phone.key)["version"] == 1


@pytest.mark.parametrize("keys", ["@0 6 @1 15", "@1 15 @0 6"])
def test_swapping_two_scores_moves_the_queen_with_them(seated, keys):
    phone = seated(hearts("tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"))
    phone.follow("Edit")
    phone.unfold("The result")
    phone.keys(*keys.split())
    phone.press("Preview")
    phone.press("Save")
    assert list(phone.totals().values()) == [6, 15, 4, 1]
