"""Fouls, claims and corrections, where scripts take part. tests/web/ has the other cases."""

from playwright.sync_api import expect

from tests.support import hearts, nazareen

BIG_HAND = "scores: Ann 25, Ben 0, Cat 0, Dan 1\n"


def look_of(control):
    """What a player can see of a control. Its pixels may differ from one drawing to the next."""
    styles = ["color", "background", "border", "borderRadius", "boxShadow", "font", "opacity"]
    styles += ["outline", "textDecoration"]
    read = "(element, names) => names.map((name) => getComputedStyle(element)[name])"
    return control.inner_text(), control.bounding_box(), control.evaluate(read, styles)


def test_a_revoke_is_shown_with_both_tricks_and_the_offers_in_order(seated):
    phone = seated(hearts("Ann 2C 5D KC 3C\nCat 4C 6C 7C"))
    expect(phone.page.locator(".foul")).to_have_count(0)
    phone.card("9C")
    foul = phone.page.locator(".foul")
    expect(foul).to_contain_text("Ben did not follow suit 9 proves it")
    expect(phone.page.locator("#announcer")).to_contain_text(
        "Ben did not follow suit. nine of clubs"
    )
    phone.card("2S")  # Play is not blocked.
    phone.follow("Decide")
    expect(foul.get_by_role("img", name="five of diamonds")).to_have_count(2)
    expect(foul.locator("figure")).to_have_count(2)
    expect(phone.page.locator("section .offer b")).to_have_text(
        [
            "Ben forfeits the hand",
            "Fine Ben 5",
            "Fine Ben 10",
            "Deal hand 1 again",
            "Let it go",
            "It was not 5",
            "It was not 9",
        ]
    )
    expect(phone.button("Ben forfeits")).to_contain_text("Ben +26")
    phone.press("Ben forfeits")
    assert phone.totals() == {"Ann": 0, "Ben": 26, "Cat": 0, "Dan": 0}
    expect(foul).to_have_count(0)


def test_a_late_claim_names_the_card_and_can_be_allowed(seated):
    phone = seated(nazareen("Ben 10C", "missed-payments=on"))
    claim = phone.page.locator(".claim :is(a, button)")
    before = look_of(claim)
    phone.press("Cat", "#follow")
    assert look_of(claim) == before  # It does not give away that there is something to claim.
    phone.press("Dan", "#follow")
    phone.press("Claim", ".claim")
    expect(phone.page.locator(".verdict")).to_contain_text("Dan had played the next card, Q")
    phone.press("It was said in time")
    assert phone.totals() == {"Ann": -2, "Ben": -2, "Cat": 6, "Dan": -2}


def test_the_table_is_asked_before_coins_become_a_debt(seated, server):
    phone = seated(nazareen("Cat collects QD", "stakes=coins"), "/claim")
    phone.unfold("Someone was not paid")
    phone.choose("player", 2, "#coins")
    phone.choose("other", 3, "#coins")
    phone.page.fill('#coins [name="amount"]', "3")
    phone.press("Claim the coins")
    assert server.summary(phone.key)["claims"] == []
    phone.press("Go back")
    expect(phone.page.locator('#coins [name="amount"]')).to_have_value("3")
    phone.press("Claim the coins")
    phone.press("Save it")
    assert server.summary(phone.key)["settlement"] == [{"from": "Dan", "to": "Cat", "coins": 3}]


def test_an_impossible_correction_is_refused_and_stays_in_the_form(seated, server):
    phone = seated(hearts(BIG_HAND * 2), "/hands/1")
    phone.save("clear", 7, "@1", 7, "@2", 6, "@3", 6)
    expect(phone.page.locator(".problem")).to_contain_text("nobody has the 13 points")
    expect(phone.page.locator('.tile [name="p2"]')).to_have_value("6")
    assert server.summary(phone.key)["version"] == 1


def test_a_wrong_winner_is_mended_in_the_middle_of_the_next_hand(seated):
    phone = seated(nazareen("tally: Ann 1, Ben 0, Cat 2, Dan 3\nCat 4D, Dan 5D"))
    phone.follow("Scores")
    phone.follow("Hand 1")
    phone.save("out", "@1", 1)
    expect(phone.page.locator(".for-cards .prompt")).to_contain_text("Who has 6")
    assert phone.totals() == {"Ann": 6, "Ben": -1, "Cat": -2, "Dan": -3}
    phone.follow("Menu")
    phone.follow("History")
    expect(phone.page.locator(".history > li").first).to_contain_text(
        "The result was: Ben went out. Cards left: Ann 1"
    )


def test_dictation_is_recorded_and_a_misspelling_only_suggested(seated, server):
    phone = seated(nazareen(), "?mode=type")
    box = phone.page.locator("#type [name=text]")
    box.fill("Bem four of diamonds")
    phone.press("Go")
    expect(phone.page.locator("#question")).to_contain_text("Ben plays")
    assert "4D" not in server.record(phone.key)
    phone.press("Change the words")
    expect(box).to_have_value("Bem four of diamonds")
    box.fill("Ben four of diamonds.")
    phone.press("Go")
    expect(box).to_have_value("")
    assert server.record(phone.key).endswith("Ben plays 4D\n")
