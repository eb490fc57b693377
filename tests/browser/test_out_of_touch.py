"""No connection, the screen moves on, and what was entered keeps its meaning."""

import pytest
from playwright.sync_api import expect

from tests.browser.wifi import entries, offline, on_taps
from tests.support import TALLY, hearts, nazareen


def test_two_hands_and_half_of_a_third(seated):
    phone = seated(hearts())
    with offline(phone):
        phone.save(15, 6, 4)
        assert phone.numbers() == [""] * 4
        phone.save(15, 6, 4)
        expect(phone.page.locator(".heading:visible")).to_contain_text("Hand 3")
        expect(phone.page.locator("#unsent li")).to_have_text(
            [f"Hand {number}: Ann 15, Ben 6, Cat 4, Dan 1" for number in (2, 1)]
        )
        expect(phone.page.locator("#unsent p")).to_have_text(
            "No connection. 2 hands are safe on this phone."
        )
        totals, strip = (phone.page.locator(s).bounding_box() for s in (".tiles", "#status"))
        assert strip["y"] >= totals["y"] + totals["height"]
        assert phone.page.evaluate("document.documentElement.scrollHeight") == 560
        phone.keys(0, 13)
    phone.save(13)
    assert list(phone.totals().values()) == [30, 25, 21, 2]


def test_special_cards_and_typed_cards_fall_in_their_own_hands(seated, server):
    phone = seated(nazareen("Cat collects JC"))
    with offline(phone):
        phone.save(1, "out", 2, 3)
        phone.special("JC", "Cat")
        phone.save(1, "out", 2, 3)
        phone.follow("Say it")
        phone.page.fill("#type [name=text]", "Dan 4D")
        phone.press("Go")
    hand = ["Cat collects JC", TALLY]
    assert entries(server, phone) == [*hand, "hand 2", *hand, "hand 3", "Dan plays 4D"]


def test_a_run_goes_on_as_far_as_it_can_and_then_offers_the_result(seated, server):
    phone = seated(nazareen("Ben 4D"))
    with offline(phone):
        phone.press("Dan", "#follow")
        phone.press("Cat", "#follow")
        phone.press("Nobody has it")
        phone.follow("Enter the result instead")
        phone.save(1, "out", 2, 3)
        phone.follow("By card")
        expect(phone.page.get_by_text("card by card needs a connection")).to_be_visible()
    assert entries(server, phone)[1:] == ["Dan plays 5D", "Cat plays 6D", "stop", TALLY]
    expect(phone.page.locator(".for-cards .prompt")).to_contain_text("Cat leads")


def test_play_again_and_other_screens_have_to_wait_but_the_way_back_does_not(seated):
    phone = seated(hearts("scores: Ann 25, Ben 1, Cat 0, Dan 0"))
    phone.follow("Scores")
    phone.follow("Play again")
    with offline(phone):
        phone.press("Play Hearts again")
        expect(phone.page.locator("#told")).to_contain_text("No answer came")
        phone.follow("Menu")
        expect(phone.page.locator("#out-of-touch")).to_contain_text("That screen has to wait")
        phone.follow("Back")
        phone.save(15, 6, 4)
    assert phone.totals()["Ann"] == 40


def test_a_screen_that_comes_late_does_not_replace_the_pad_that_was_picked_since(seated):
    phone, asked = seated(hearts()), []
    phone.page.route("**/scores", lambda route: asked.append(route))
    phone.tap(phone.page.get_by_role("link", name="Scores").first, wait=False)
    with phone.page.expect_event("requestfailed"):
        phone.follow("Say it")
    expect(phone.page.locator("#type [name=text]")).to_be_focused()


def test_a_tap_is_said_to_be_in_if_the_screen_after_it_does_not_come(seated, server):
    phone = seated(nazareen(), "/rulings")
    phone.page.route(f"**/t/{phone.key}", lambda route: route.abort())
    phone.choose("player", 1, "#fine")
    phone.page.fill("#fine [name=amount]", "2")
    phone.press("Fine", "#fine")
    expect(phone.page.locator("#told")).to_contain_text("Saved: ")
    assert entries(server, phone)[-1] == "Ben fined 2"


def test_taps_left_unsent_at_one_table_are_remembered_at_the_next(seated, server):
    phone = seated(hearts())
    first = phone.key
    on_taps(phone, lambda route: route.abort())
    phone.save(15, 6, 4, wait=False)
    phone.open(f"/t/{server.create(nazareen())['key']}").page.unroute_all()
    expect(phone.page.locator("#elsewhere")).to_contain_text("another game: Hand 1: Ann 15, Ben 6")
    phone.follow("Go there")
    expect(phone.page.locator(".tile .total").first).to_have_text("15")
    assert phone.key == first


def heading(phone):
    return " ".join(phone.page.locator("h1").inner_text().split())


def test_the_totals_the_dealer_and_the_pass_go_on_without_a_connection(seated):
    phone = seated(hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1"))
    with offline(phone):
        phone.save(0, 13, 13)
        phone.save("@3", "Moon")
        phone.save(20, 2, 2)
        shown = phone.totals(), heading(phone)
    assert shown == (phone.totals(), heading(phone))
    assert shown[1] == "Hand 5 · pass left Ann deals · ends at 100"


def test_totals_in_money_go_on_without_a_connection(seated):
    phone = seated("coin: 10p\n" + nazareen())
    with offline(phone):
        phone.special("QD", "Cat")
        phone.save(1, 2, "out", 3)
        shown = phone.page.locator(".total").all_inner_texts(), heading(phone)
    assert shown == (phone.page.locator(".total").all_inner_texts(), heading(phone))
    assert shown[0] == ["−40p", "−50p", "+£1.50", "−60p"]


def test_a_hand_that_does_not_add_up_is_not_queued(seated, server):
    phone = seated(hearts())
    with offline(phone):
        phone.save(20, 9)
        expect(phone.page.locator("#told")).to_contain_text("Not saved. That makes 29")
        assert phone.numbers() == ["20", "9", "", ""]
    assert server.summary(phone.key)["version"] == 1


@pytest.mark.parametrize("back", ["link", "browser"])
def test_back_from_the_scores_leads_to_the_keypad_without_a_connection(seated, server, back):
    phone = seated(hearts())
    phone.follow("Scores")
    with offline(phone):
        phone.follow("Back") if back == "link" else phone.page.evaluate("history.back()")
        phone.save(15, 6, 4)
    assert list(phone.totals().values()) == [15, 6, 4, 1]


def test_unsent_hands_show_at_home_and_are_sent_from_the_new_link(two_phones, server):
    phone, other = two_phones(hearts())
    with offline(phone):
        phone.save(15, 6, 4)
        other.open(f"/t/{other.key}/invite").unfold("Stop the old links working")
        other.press("Yes, make new")
        other.page.wait_for_url(lambda url: phone.key not in url)
    expect(phone.page.locator("#unsent")).to_contain_text("Not saved yet")
    expect(phone.open("/").page.locator(".notice")).to_contain_text("Hearts Hand 1: Ann 15")
    phone.open(f"/t/{other.key}").settle()
    assert list(phone.totals().values()) == [15, 6, 4, 1]
    expect(phone.open("/").page.locator(".notice")).to_have_count(0)
