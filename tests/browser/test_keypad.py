"""One keypad fills the tiles, within the tap budgets. `tests/js/` tests its sums."""

import pytest
from playwright.sync_api import expect

from tests.browser.scenes import WHOLE_NAMES
from tests.support import hearts, nazareen


def test_a_hand_of_hearts_takes_four_taps_and_undo_puts_it_back_to_be_changed(seated):
    phone = seated(hearts())
    phone.keys(15, 6)
    expect(phone.page.locator(".lit")).to_contain_text("Cat")
    phone.keys(4)
    expect(phone.page.locator('[name="p3"]')).to_have_attribute("placeholder", "1")
    phone.press("Save")
    assert (phone.counting(), list(phone.totals().values())) == (4, [15, 6, 4, 1])
    phone.press("Undo")
    assert phone.numbers() == ["15", "6", "4", "1"]
    expect(phone.page.locator(".lit")).to_contain_text("Ann")
    phone.save("@2", 3)
    assert list(phone.totals().values()) == [15, 6, 3, 2]


def test_clear_the_marks_and_the_shooters_choice_reach_the_form(seated):
    phone = seated(hearts(rules="slam=choose, jack-of-diamonds=on"))
    phone.save(9, "clear", 15, "JD", 6, 4)
    assert list(phone.totals().values()) == [15, -4, 4, 1]
    phone.keys("@2", "Moon")
    expect(phone.page.locator(".keys button:visible:not([data-clear])")).to_have_text(
        ["The others get 26", "Cat takes off 26"]
    )
    phone.save("Cat takes off", "JD")
    assert list(phone.totals().values()) == [15, -4, -32, 1]


@pytest.mark.parametrize(
    ("count", "rules", "keys", "budget"),
    [
        *((count, "", [15, *[2] * (count - 2)], count) for count in range(3, 7)),
        (6, "", ["@4", "Moon"], 3),
        (4, "slam=choose", ["@1", "Moon", "The others"], 4),
        (4, "deck=36, jack-of-diamonds=on", [7, "JD", 3, "last", 1], 6),
    ],
)
def test_hearts_keeps_to_its_tap_budgets(seated, server, count, rules, keys, budget):
    phone = seated(hearts(rules=rules, players=WHOLE_NAMES[:count]))
    phone.save(*keys)
    assert (phone.counting(), len(server.summary(phone.key)["hands"])) == (budget, 1)


@pytest.mark.parametrize("count", range(4, 11))
def test_queen_nazareen_keeps_to_its_tap_budgets(seated, count):
    phone = seated(nazareen(players=WHOLE_NAMES[:count]))
    phone.special("QD", WHOLE_NAMES[count - 1])
    assert phone.counting() == 2
    phone.save("out", *[2] * (count - 1))
    assert (phone.counting(), phone.totals()[WHOLE_NAMES[0]]) == (count + 1, 2 * count - 5)


def test_a_double_tap_gives_a_key_to_one_player(seated):
    phone = seated(nazareen())
    for key, seconds in (("out", 0.3), ("2", 0.1)):
        phone.keys(key)
        phone.tap(f'.keys [value="{key}"]', wait=False, after=seconds)
    assert phone.numbers() == ["out", "2", "", ""]


def test_a_refusal_lights_the_player_whom_it_names(seated):
    phone = seated(nazareen())
    phone.save("out", 1, "@3", 2)
    expect(phone.page.locator(".problem")).to_contain_text("how many cards Cat has")
    expect(phone.page.locator(".lit")).to_contain_text("Cat")
    phone.save(3)
    assert phone.totals()["Ann"] == 6


def test_a_hand_of_queen_nazareen_has_one_player_out(seated):
    phone = seated(nazareen())
    phone.keys("out", 2, "out")
    assert phone.numbers() == ["", "2", "out", ""]
    phone.save(1, 1)
    assert phone.totals()["Cat"] == 4


def test_a_refusal_goes_when_the_numbers_change_and_enter_never_keeps_them_as_written(
    seated, server
):
    phone = seated(hearts())
    phone.save(20, 10, 2)
    phone.page.press('[name="p2"]', "Enter")
    phone.settle()
    expect(phone.page.locator(".problem")).to_be_visible()
    assert (phone.numbers(), server.summary(phone.key)["version"]) == (["20", "10", "2", ""], 1)
    phone.keys("@1", 4)
    expect(phone.page.locator(".problem")).to_have_count(0)


def test_swapping_two_scores_of_an_old_hand_moves_the_queen_with_them(seated):
    phone = seated(hearts("tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"))
    phone.follow("Edit")
    phone.save("@0", 6, "@1", 15)
    assert list(phone.totals().values()) == [6, 15, 4, 1]


@pytest.mark.parametrize(
    ("record", "first", "second", "totals"),
    [
        (hearts(), [15, 6, 4], [3, 17, 0], [3, 17, 0, 6]),
        (hearts(), ["@1", "Moon"], ["@2", "Moon"], [26, 26, 0, 26]),
        (nazareen(), ["out", 1, 2, 3], [2, 2, "out", 1], [-2, -2, 5, -1]),
    ],
    ids=["hearts", "moon", "nazareen"],
)
def test_changing_a_result_takes_one_tap_more_than_entering_it(
    seated, server, record, first, second, totals
):
    phone = seated(record)
    phone.save(*first)
    entering = phone.counting()
    for link, keys in (("Edit", second), ("Hand 1", first), ("Edit", second)):
        if link == "Hand 1":
            phone.follow("Scores")
        phone.counting()
        phone.follow(link)
        phone.keys(*keys)
        as_shown = phone.totals()
        phone.press("Save")
        assert (phone.counting(), server.summary(phone.key)["totals"]) == (entering + 1, as_shown)
    assert list(phone.totals().values()) == totals


def test_a_total_from_paper_is_changed_a_digit_at_a_time(seated):
    phone = seated(hearts("written: Ann 47, Ben 31, Cat 12, Dan 40"))
    phone.follow("Edit")
    phone.save(4, 9, "@2", "-", 3)
    assert phone.totals() == {"Ann": 49, "Ben": 31, "Cat": -3, "Dan": 40}


@pytest.mark.parametrize("wait", [0.25, 0.6])
def test_a_second_tap_on_save_leaves_the_result_in_view(seated, wait):
    phone = seated(hearts())
    phone.save(15, 6, 4)
    box = phone.button("Save").bounding_box()
    phone.let_pass(wait)
    phone.touch(box["x"] + 10, box["y"] + 10)
    phone.settle()
    expect(phone.page.locator("#told")).to_be_hidden()
    expect(phone.page.locator(".news")).to_contain_text("Hand 1: Ann took")


def test_a_tap_behind_a_dialog_only_closes_it(seated, server):
    phone = seated(nazareen(), "?mode=cards")
    box = phone.page.locator('.pad [value="AC"]').bounding_box()
    phone.press("Ann deals")
    dialog = phone.page.locator("#dealers")
    assert dialog.bounding_box()["y"] > box["y"] + 10
    phone.touch(box["x"] + 10, box["y"] + 5)
    expect(dialog).to_be_hidden()
    phone.settle()
    assert server.summary(phone.key)["version"] == 1


def test_a_foul_and_the_coins_to_hand_over_are_both_in_view(seated, server):
    phone = seated(nazareen("Ben 4D 8S, Dan 9S 5D", "stakes=coins"))
    server.enter(phone.key, "Ann fined 2")
    expect(phone.page.locator(".coins:visible")).to_have_text(["pay 6", *["gets 2"] * 3])
    expect(phone.page.locator(".foul")).to_be_in_viewport(ratio=1)


def test_a_practice_hand_is_offered_at_the_top_of_the_rules_and_teaches(seated):
    phone = seated(hearts(), "/rules")
    expect(phone.page.get_by_role("link", name="practice hand")).to_be_in_viewport(ratio=1)
    phone.follow("practice hand")
    phone.press("queen of spades")
    expect(phone.page.locator(".problem")).to_contain_text("follow suit if you can")
