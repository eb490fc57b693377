"""Finish now, a set number of hands, and the date of the game that follows."""

import time

import pytest

from tests.support import hearts, nazareen
from tests.web.club import Club
from tests.web.visitor import words

HAND = "scores: Ann 15, Ben 6, Cat 4, Dan 1\n"


def test_finish_now_shows_the_winner_first_and_the_next_game_has_the_old_target(visitor):
    asked = visitor.create(hearts(HAND + "Ann 2C")).press("/menu", "Finish now")
    assert "Hand 2 has no result, so it is left out" in words(asked)
    assert "Dan wins after 1 hand" in words(asked)
    visitor.agree(asked)
    assert (visitor.summary()["winners"], "Keep playing" in visitor.read()) == (["Dan"], False)
    assert "Undo its finish" in words(visitor.tap(text="Ann 2C"))
    visitor.go_to(visitor.press("", "Play again").location)
    assert "target=100, hands=off" in visitor.record()


def test_if_another_hand_comes_first_the_new_winner_is_shown(visitor):
    asked = visitor.create(hearts(HAND)).press("/menu", "Finish now")
    visitor.enter("scores: Ann 0, Ben 0, Cat 1, Dan 25")
    assert "Cat wins after 2 hands" in words(visitor.agree(asked))
    assert not visitor.summary()["finished"]


@pytest.mark.parametrize(
    ("answer", "winner", "hands"), [("Count hand", "Cat", 3), ("Leave it out", "Dan", 1)]
)
def test_hands_that_arrive_after_the_finish_are_asked_about(visitor, answer, winner, hands):
    visitor.create(hearts(HAND)).enter("match ends")
    late = {"text": "scores: Ann 0, Ben 1, Cat 0, Dan 25", "version": 1, "waited": ""}
    for number in range(2, max(hands, 2) + 1):
        asked = visitor.tap(**late, playing=number, own="3" * (number == 3))
        assert f"Cat wins after {number} hands" in words(asked)
        visitor.press(asked, answer)
    assert (visitor.summary()["winners"], len(visitor.summary()["hands"])) == ([winner], hands)
    assert visitor.record().endswith("match ends\n")


@pytest.mark.parametrize("record", [hearts(), hearts(HAND, "hands=1"), nazareen("Ben collects QD")])
def test_finish_now_is_offered_only_where_it_would_do_something(visitor, record):
    assert "Finish now" not in visitor.create(record).read("/menu")


def test_the_play_screen_counts_hands_and_an_empty_field_lifts_the_limit(visitor):
    visitor.create(hearts(HAND)).press("/house-rules", "Save", **{"option-hands": "3"})
    assert "Hand 2 of 3 · pass right" in visitor.read()
    assert "2 hands to go" in visitor.read()
    visitor.press("/house-rules", "Save", **{"option-hands": ""})
    assert "Hand 2 · pass right" in visitor.read()


def test_carrying_on_from_totals_leaves_the_same_number_of_hands_to_play(visitor):
    visitor.create(hearts(HAND * 3, "hands=5"))
    visitor.go_to(visitor.press("/carry-on", "Start").location)
    assert "Hand 2 of 3" in visitor.read()


@pytest.mark.parametrize("by", ["again", "group"])
@pytest.mark.parametrize(
    ("hours", "today", "date"),
    [(1, "03-15", "03-14"), (7, "03-15", "03-15"), (1, "03-21", "03-21")],
)
def test_a_game_after_midnight_stays_in_its_night(visitor, monkeypatch, by, hours, today, date):
    club = Club(visitor, "date: 2026-03-14\n" + hearts(HAND))
    later = time.time() + hours * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    club.enter(0, "Ann fined 5")  # The table has just changed, but nobody has played.
    if by == "again":
        visitor.go_to(f"/t/{club.tables[0]['key']}")
        visitor.press("/again", "Play Hearts", today=f"2026-{today}")
    else:
        club.press("/new", "Start Hearts", today=f"2026-{today}")
    assert [table["date"] for table in club.get()["tables"]] == ["2026-03-14", f"2026-{date}"]
