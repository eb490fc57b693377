"""One keypad fills the tiles, within the tap budgets. `tests/js/` tests its sums."""

from playwright.sync_api import expect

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
    phone.save("@2", 3)
    assert list(phone.totals().values()) == [15, 6, 3, 2]


def test_clear_the_marks_and_the_shooters_choice_reach_the_form(seated):
    phone = seated(hearts(rules="slam=choose, jack-of-diamonds=on"))
    phone.keys(9, "clear", "QS")
    expect(phone.page.locator(".keypad .prompt")).to_have_text("Ann has Q♠. How many hearts?")
    phone.save(2, "JD", 6, 4)
    assert list(phone.totals().values()) == [15, -4, 4, 1]
    phone.save("@2", "Moon−26", "JD")
    assert list(phone.totals().values()) == [15, -4, -32, 1]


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
    phone.unfold("The result")
    phone.keys("@0", 6, "@1", 15)
    phone.press("Preview")
    phone.press("Save")
    assert list(phone.totals().values()) == [6, 15, 4, 1]


def test_a_tap_behind_a_dialog_only_closes_it(seated, server):
    phone = seated(nazareen(), "?mode=cards")
    box = phone.page.locator('.pad [value="AD"]').bounding_box()
    phone.press("Ann deals")
    dialog = phone.page.locator("#dealers")
    assert dialog.bounding_box()["y"] > box["y"] + 10
    phone.touch(box["x"] + 10, box["y"] + 5)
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


def test_a_practice_hand_is_offered_at_the_top_of_the_rules_and_teaches(seated):
    phone = seated(hearts(), "/rules")
    expect(phone.page.get_by_role("link", name="practice hand")).to_be_in_viewport(ratio=1)
    phone.follow("practice hand")
    phone.press("queen of spades")
    expect(phone.page.locator(".problem")).to_contain_text("follow suit if you can")
