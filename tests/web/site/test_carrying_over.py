"""Starting a match of Hearts from the totals so far."""

import pytest

from tests.support import FOUR, hearts
from tests.web.visitor import words

SEATS = {f"seat-{seat}": name for seat, name in enumerate(FOUR)}
TOTALS = {f"total-{seat}": total for seat, total in enumerate([47, 31, 12, 40])}
FIVE = hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1, Eve 0", "target=70", [*FOUR, "Eve"])


def start(visitor, page, label="Start", **filled):
    answer = visitor.press(page, label, **filled)
    if answer.status_code == 303:
        visitor.go_to(visitor.get(answer.location).request.path)
    return answer


@pytest.mark.parametrize(
    ("way", "heading"), [("right", "pass right"), ("none", "no pass"), ("left", "pass left")]
)
def test_the_pass_is_asked_for_and_what_was_typed_stays(visitor, way, heading):
    refused = start(visitor, visitor.get("/new/hearts"), **SEATS, **TOTALS)
    assert "Say which pass is next" in words(refused)
    start(visitor, refused, **{"pass": way})
    assert f"Hand 2 · {heading} Ann deals" in visitor.read()
    assert list(visitor.summary()["totals"].values()) == [47, 31, 12, 40]


def test_a_new_match_needs_no_pass(visitor):
    start(visitor, visitor.get("/new/hearts"), **SEATS)
    assert "Hand 1 · pass left" in visitor.read()


def test_three_players_cannot_pass_across(visitor):
    filled = SEATS | TOTALS | {"seat-3": "", "total-3": "", "pass": "across"}
    refused = start(visitor, visitor.get("/new/hearts"), **filled)
    assert "With 3 players, nobody passes across. Pick left, right or none." in words(refused)


def test_the_pass_can_be_changed_beside_the_dealer(visitor):
    visitor.create(hearts()).press("", "Pass across")
    assert "Hand 1 · pass across" in visitor.read()


def test_a_groups_new_table_starts_from_the_totals_of_those_who_are_here(club):
    totals = {"total-Ann": 47, "total-Ben": 31, "total-Cat": 12, "total-Dan": 40}
    filled = totals | {"here-Ben": "", "new-0": "Eve", "points-0": 9, "hearts-target": 100}
    refused = club.press("/new", "Queen Nazareen", "start", **filled)
    assert "Queen Nazareen cannot start from totals" in words(refused)
    start(club.visitor, refused, "Start Hearts", **{"pass": "none"})
    assert club.visitor.summary()["totals"] == {"Ann": 47, "Cat": 12, "Dan": 40, "Eve": 9}
    assert "Hand 2 · no pass Ann deals" in club.visitor.read()


def test_a_match_goes_on_without_a_child_who_went_to_bed(club):
    table = club.add(FIVE).json
    link = f"/t/{table['key']}/carry-on"
    assert link in club.page("/new").text
    assert link in club.visitor.get(f"/t/{table['key']}/players").text
    start(club.visitor, club.visitor.get(link), **{"seat-2": "", "total-2": ""})
    assert club.visitor.summary()["totals"] == {"Ann": 15, "Ben": 6, "Dan": 1, "Eve": 0}
    assert "Hand 2 · pass right Ben deals · ends at 70" in club.visitor.read()
    assert len(club.get()["tables"]) == 4


@pytest.mark.parametrize(("total", "tables"), [(15, 1), (16, 2)])
def test_carrying_on_twice_with_the_same_totals_makes_one_table(visitor, total, tables):
    form = visitor.get(visitor.create(FIVE).at + "/carry-on")
    without_cat = {"seat-2": "", "total-2": ""}
    made = (visitor.press(form, "Start", **without_cat, **{"total-0": t}) for t in (15, total))
    assert len({answer.location for answer in made}) == tables
