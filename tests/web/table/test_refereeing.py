"""Fouls, claims and corrections, from screen to screen by their links and forms."""

from bs4 import BeautifulSoup

from tests.support import FOUR, TALLY, hearts, nazareen
from tests.web.visitor import text_of, words

BIG_HAND = "scores: Ann 25, Ben 0, Cat 0, Dan 1\n"
SMALL_HAND = "scores: Ann 0, Ben 13, Cat 13, Dan 0\n"


def parts(page, selector):
    return BeautifulSoup(page.text, "html.parser").select(selector)


def said_in(page, selector):
    return " ".join(text_of(str(part)) for part in parts(page, selector))


def follow(visitor, page, label):
    link = next(link for link in parts(page, "a") if label in text_of(str(link)))
    return visitor.get(link["href"])


def press(visitor, page, label, form=None, **filled):
    """Gives the page that comes next, whether it is the answer or where the answer leads."""
    answer = visitor.press(page, label, form, **filled)
    return visitor.get(answer.location) if answer.location else answer


def test_a_revoke_that_was_a_mis_tap_is_mended(visitor):
    table = visitor.get(visitor.create(hearts("Ann 2C 5D KC 3C\nCat 4C 6C 7C 9C")).at)
    card = follow(visitor, follow(visitor, table, "Decide"), "It was not five of diamonds")
    table = press(visitor, press(visitor, card, "five of clubs"), "Save correction")
    assert "Hand 1 corrected" in said_in(table, ".news")
    assert visitor.summary()["fouls"] == []
    assert "Ben plays 5C" in visitor.record()


def test_a_false_stop_is_shown_and_may_stand(visitor):
    table = visitor.get(visitor.create(nazareen("Ben 4D")).at)
    for label, form in (
        ("Nobody", "stop"),
        ("king of spades", None),
        ("eight of spades", None),
        ("Dan", "follow"),
        ("Nobody", "stop"),
        ("five of diamonds", None),
    ):
        table = press(visitor, table, label, form)
    told = "The run stopped at four of diamonds, but Dan later played five of diamonds"
    assert "Dan held back a card" in said_in(table, ".foul")
    offers = follow(visitor, table, "Decide")
    assert told in said_in(offers, ".foul")
    fine = next(offer for offer in parts(offers, "button") if "Fine Dan 2" in offer.text)
    assert "2 coins each (6 coins in all) goes on Dan's tab" in text_of(str(fine))
    table = press(visitor, offers, "Let it go")
    assert "Dan is let off" in said_in(table, ".news")
    assert parts(table, ".foul") == []
    assert len(visitor.summary()["fouls"]) == 1


def test_a_claim_for_the_hand_before_takes_two_taps_and_is_allowed_by_a_correction(visitor):
    visitor.create(nazareen("Ben KS KH KC JD QD\nCat AS", "missed-payments=on"))
    verdict = press(visitor, follow(visitor, visitor.get(visitor.at), "Claim"), "Ben", "claim-QD")
    preview = press(visitor, verdict, "It was said in time")
    assert said_in(preview, "h2") == "Correct hand 1?"
    assert "Ben +9" in said_in(press(visitor, preview, "Save correction"), ".news")
    [claim] = visitor.summary()["claims"]
    assert (claim["hand"], claim["reason"]) == (1, "allowed")


def test_a_card_that_was_not_recorded_can_be_added(visitor):
    verdict = press(
        visitor.create(nazareen(TALLY, "missed-payments=on")), "/claim?hand=1", "Cat", "claim-JC"
    )
    assert "The app cannot tell" in said_in(verdict, ".verdict")
    table = press(visitor, press(visitor, verdict, "Add"), "Save correction")
    assert "Hand 1 corrected" in said_in(table, ".news")
    assert visitor.summary()["totals"] == {"Ann": -3, "Ben": 4, "Cat": 4, "Dan": -5}


def test_a_challenge_says_what_would_settle_it_and_follows_the_cards(visitor):
    visitor.create(nazareen("Ben 4D 8S"))
    verdict = press(visitor, "/claim", "Check the cards", "challenge", player=0, other=3)
    assert "that Dan holds: five of diamonds proves a foul" in said_in(verdict, ".verdict")
    referee = follow(visitor, verdict, "Referee")
    shown = press(visitor, referee, "They have these cards", player=3, card="5D")
    assert "Ann is right" in said_in(shown, ".verdict")


def test_undoing_the_hand_that_reached_100_reopens_the_match(visitor):
    ended = visitor.get(visitor.create(hearts(BIG_HAND * 4)).at)
    assert "Ben and Cat share the win" in said_in(ended, "#won")
    table = press(visitor, ended, "Undo")
    assert "Hand 4" in said_in(table, "h1")
    assert "Save" in said_in(table, "button")


def test_a_correction_that_ends_the_match_sooner_asks_about_the_later_hand(visitor):
    visitor.create(hearts(BIG_HAND + SMALL_HAND * 3 + BIG_HAND * 2 + SMALL_HAND))
    points = {"p0": 25, "p1": 1, "p2": 0, "p3": 0}
    question = press(visitor, "/hands/2", "Save hand", **points)
    assert "Hand 7: Ann 0, Ben 13, Cat 13, Dan 0" in words(question)
    preview = press(visitor, question, "Drop hand 7")
    assert len(visitor.summary()["hands"]) == 7
    table = press(visitor, preview, "Drop and save")
    assert "Over after 6 hands" in said_in(table, "h1")
    press(visitor, table, "Undo")
    assert len(visitor.summary()["hands"]) == 7


def test_correcting_the_hand_of_one_who_settled_and_left_announces_her_debt(visitor):
    record = "tally: Ann 1, Ben 0, Cat 1, Dan 1, Eve 2\nEve pays Ben 2, Eve leaves\n"
    record += "tally: Ann 0, Ben 1, Cat 1, Dan 1"
    visitor.create(nazareen(record, players=[*FOUR, "Eve"]))
    preview = press(visitor, "/hands/1", "Save hand", p4=5)
    told = "Eve has left, and is now 3 coins worse off."
    assert told in words(preview)
    assert told in said_in(press(visitor, preview, "Save correction"), ".news")
    assert "Eve pays Ben 2" in visitor.record()
