"""Fouls, claims and corrections, on the screens."""

import pytest
from playwright.sync_api import expect

from tests.support import hearts, nazareen

BIG_HAND = "scores: Ann 25, Ben 0, Cat 0, Dan 1\n"
SMALL_HAND = "scores: Ann 0, Ben 13, Cat 13, Dan 0\n"


def news(phone):
    return phone.page.locator(".news")


def fill(phone, form, **values):
    for name, value in values.items():
        phone.page.fill(f'{form} [name="{name}"]', str(value))


def correct_points(phone, *keys):
    phone.unfold("The result")
    phone.keys(*keys)
    phone.press("Preview", "#correct-result")


@pytest.fixture
def revoked(seated):
    phone = seated(hearts("Ann 2C 5D KC 3C\nCat 4C 6C 7C"))
    expect(phone.page.locator(".foul")).to_have_count(0)
    phone.card("9C")
    return phone


def test_a_revoke_is_shown_with_both_tricks_and_the_offers_in_order(revoked):
    foul = revoked.page.locator(".foul")
    expect(foul).to_contain_text("Revoke Ben threw 5 on a club in trick 1, but played 9 in trick 2")
    expect(revoked.page.locator("#announcer")).to_contain_text("Ben threw five of diamonds")
    revoked.card("2S")  # Play is not blocked.
    revoked.follow("Decide")
    expect(foul.get_by_role("img", name="five of diamonds")).to_have_count(2)
    expect(foul.locator("figure")).to_have_count(2)
    expect(revoked.page.locator("section .offer b")).to_have_text(
        [
            "Correct 5",
            "Correct 9",
            "Let it stand",
            "Throw in hand 1 and redeal",
            "Fine Ben 5",
            "Fine Ben 10",
            "Ben forfeits",
        ]
    )
    expect(revoked.button("Ben forfeits")).to_contain_text("Ben +26")
    revoked.press("Ben forfeits")
    assert revoked.totals() == {"Ann": 0, "Ben": 26, "Cat": 0, "Dan": 0}
    expect(foul).to_have_count(0)


def test_a_revoke_that_was_a_mis_tap_is_mended(revoked, server):
    revoked.follow("Decide")
    revoked.follow("Correct five of diamonds")
    revoked.card("5C")
    revoked.press("Save correction")
    expect(news(revoked)).to_contain_text("Hand 1 corrected")
    assert server.summary(revoked.key)["fouls"] == []
    assert "Ben plays 5C" in server.record(revoked.key)


def test_a_false_stop_is_shown_and_may_stand(seated, server):
    phone = seated(nazareen("Ben 4D"))
    phone.press("stop", "#stop")
    phone.card("KS")
    phone.card("8S")
    phone.press("Dan", "#follow")
    phone.press("stop", "#stop")
    phone.card("5D")
    expect(phone.page.locator(".foul")).to_contain_text(
        "The run stopped at 4, but Dan later played 5"
    )
    phone.follow("Decide")
    expect(phone.button("Fine Dan 2")).to_contain_text("Ann +2, Ben +2, Cat +2, Dan −6")
    phone.press("Let it stand")
    expect(news(phone)).to_contain_text("stands")
    expect(phone.page.locator(".foul")).to_have_count(0)
    assert len(server.summary(phone.key)["fouls"]) == 1


def test_a_late_claim_names_the_card_and_can_be_allowed(seated):
    phone = seated(nazareen("Ben 10C", "missed-payments=on"))
    claim = phone.page.locator(".claim")
    before = claim.screenshot()
    phone.press("Cat", "#follow")
    assert claim.screenshot() == before  # It does not give away that there is something to claim.
    phone.press("Dan", "#follow")
    phone.press("Claim", ".claim")
    expect(phone.page.locator(".verdict:not([hidden])")).to_contain_text("Dan had already played Q")
    phone.press("It was said in time")
    assert phone.totals() == {"Ann": -2, "Ben": -2, "Cat": 6, "Dan": -2}


def test_a_claim_for_the_hand_before_is_allowed_by_a_correction(seated, server):
    phone = seated(nazareen("Ben KS KH KC JD QD\nCat AS", "missed-payments=on"))
    phone.counting()
    phone.follow("Claim")
    phone.press("Ben", "#claim-QD")
    assert phone.counting() == 2
    phone.press("It was said in time")
    expect(phone.page.locator("h1")).to_have_text("Correct hand 1?")
    phone.press("Save correction")
    expect(news(phone)).to_contain_text("Ben +9")
    assert [(c["hand"], c["reason"]) for c in server.summary(phone.key)["claims"]] == [
        (1, "allowed")
    ]


def test_a_card_that_was_not_recorded_can_be_added(seated):
    phone = seated(nazareen("tally: Ann 1, Ben 0, Cat 2, Dan 3"), "/claim?hand=1")
    phone.press("Cat", "#claim-JC")
    expect(phone.page.locator(".verdict:not([hidden])")).to_contain_text("Unproven")
    phone.press("to the hand")
    phone.press("Save correction")
    expect(news(phone)).to_contain_text("Hand 1 corrected")
    assert phone.totals() == {"Ann": -3, "Ben": 4, "Cat": 4, "Dan": -5}


def test_a_challenge_says_what_would_settle_it_and_follows_the_cards(seated):
    phone = seated(nazareen("Ben 4D 8S"), "/claim")
    phone.unfold("Challenge")
    phone.page.select_option('#challenge [name="player"]', label="Ann")
    phone.page.select_option('#challenge [name="other"]', label="Dan")
    phone.press("Challenge", "#challenge")
    expect(phone.page.locator(".verdict:not([hidden])")).to_contain_text(
        "It is a foul if Dan has 5"
    )
    phone.follow("Referee")
    phone.unfold("Show cards")
    phone.page.select_option('#show [name="player"]', label="Dan")
    phone.choose("card", "5D", "#show")
    phone.press("Show these cards")
    expect(phone.page.locator(".verdict")).to_contain_text("Upheld")


def test_the_table_is_asked_before_coins_become_a_debt(seated, server):
    phone = seated(nazareen("Cat collects QD", "stakes=coins"), "/claim")
    phone.unfold("Coins not handed over")
    phone.page.select_option('#coins [name="player"]', label="Cat")
    phone.page.select_option('#coins [name="other"]', label="Dan")
    fill(phone, "#coins", amount=3)
    phone.press("Claim the coins")
    assert server.summary(phone.key)["claims"] == []
    phone.press("Go back")
    expect(phone.page.locator('#coins [name="amount"]')).to_have_value("3")
    phone.press("Claim the coins")
    phone.press("Yes, record it")
    assert server.summary(phone.key)["settlement"] == [{"from": "Dan", "to": "Cat", "coins": 3}]


def test_undoing_the_hand_that_reached_100_reopens_the_match(seated):
    phone = seated(hearts(BIG_HAND * 4))
    expect(phone.page.locator("#won")).to_contain_text("Ben and Cat share the win")
    phone.press("Undo")
    expect(phone.page.locator("h1")).to_contain_text("Hand 4")
    expect(phone.button("Save")).to_be_visible()


def test_a_correction_that_ends_the_match_sooner_asks_about_the_later_hand(seated, server):
    phone = seated(hearts(BIG_HAND + SMALL_HAND * 3 + BIG_HAND * 2 + SMALL_HAND), "/hands/2")
    correct_points(phone, 25, "@1", 1, "@2", 0)
    expect(phone.page.locator("main")).to_contain_text("Hand 7: Ann 0, Ben 13, Cat 13, Dan 0")
    phone.press("Drop hand 7")
    assert len(server.summary(phone.key)["hands"]) == 7
    phone.press("Drop and save")
    expect(phone.page.locator("#won")).to_contain_text("after 6 hands")
    phone.press("Undo")
    assert len(server.summary(phone.key)["hands"]) == 7


def test_an_impossible_correction_is_refused_and_stays_in_the_form(seated, server):
    phone = seated(hearts(BIG_HAND * 2), "/hands/1")
    correct_points(phone, "clear", 7, "@1", 7, "@2", 6, "@3", 6)
    expect(phone.page.locator("#correct-result .problem")).to_contain_text(
        "nobody has the 13 points"
    )
    expect(phone.page.locator('.tile [name="p2"]')).to_have_value("6")
    assert server.summary(phone.key)["version"] == 1


def test_correcting_the_hand_of_one_who_settled_and_left_announces_her_debt(seated, server):
    record = "tally: Ann 1, Ben 0, Cat 1, Dan 1, Eve 2\nEve pays Ben 2, Eve leaves\n"
    record += "tally: Ann 0, Ben 1, Cat 1, Dan 1"
    phone = seated(nazareen(record, players=["Ann", "Ben", "Cat", "Dan", "Eve"]), "/hands/1")
    correct_points(phone, "@4", 5)
    expect(phone.page.locator("main")).to_contain_text("Eve has left, and now owes 3 coins.")
    phone.press("Save correction")
    expect(news(phone)).to_contain_text("Eve has left, and now owes 3 coins.")
    assert "Eve pays Ben 2" in server.record(phone.key)


def test_a_wrong_winner_is_mended_in_the_middle_of_the_next_hand(seated):
    phone = seated(nazareen("tally: Ann 1, Ben 0, Cat 2, Dan 3\nCat 4D, Dan 5D"))
    phone.follow("Scores")
    phone.follow("Hand 1")
    correct_points(phone, "out", "@1", 1)
    phone.press("Save correction")
    expect(phone.page.locator(".for-cards .prompt")).to_contain_text("Who has 6")
    assert phone.totals() == {"Ann": 6, "Ben": -1, "Cat": -2, "Dan": -3}
    phone.follow("Menu")
    phone.follow("History")
    expect(phone.page.locator(".history > li").first).to_contain_text(
        "Was: Ben went out, leaving Ann 1"
    )


def test_dictation_is_recorded_and_a_misspelling_only_suggested(seated, server):
    phone = seated(nazareen(), "?mode=type")
    box = phone.page.locator("#type [name=text]")
    box.fill("Bem four of diamonds")
    phone.press("Go")
    expect(phone.page.locator("main")).to_contain_text("Ben plays")
    assert "4D" not in server.record(phone.key)
    phone.press("No")
    expect(box).to_have_value("Bem four of diamonds")
    box.fill("Ben four of diamonds.")
    phone.press("Go")
    expect(box).to_have_value("")
    assert server.record(phone.key).endswith("Ben plays 4D\n")
