"""A parent who settles for the children."""

import pytest

from tests.support import nazareen
from tests.web.club import OWED
from tests.web.visitor import words


def test_a_parent_settles_for_two_children_from_settle_up(club):
    assert "A parent settles for the children" in words(club.page("/settle"))
    club.settle_for("Ann", "Ben", "Dan")
    assert club.get()["settlement"] == [{"from": "Ann", "to": "Cat", "coins": 19}]
    club.press("/settle", "Ann pays Cat")
    assert set(club.get()["owed"].values()) == {0}
    club.press("/balance?name=Ben", "settles alone")
    assert "Ann settles for Dan." in words(club.page("/settle"))


def test_what_a_parent_settles_is_part_of_her_payment_and_no_payment_itself(club):
    club.settle_for("Ann", "Ben")
    club.pay("Ann", "Cat", 5)
    child = words(club.page("/balance?name=Ben"))
    assert "Ann pays Cat 5 coins" in child
    assert "Ben owed 6 coins. Ann settled this for Ben." in child
    assert ("Take back" in child, "Ben pays" in child) == (False, False)
    assert len(club.page("/payments.csv").text.splitlines()) == 2
    assert [paid["from"] for paid in club.get()["payments"]] == ["Ann"]


def test_a_parent_who_has_won_is_not_said_to_be_owed_beside_her_bill(club):
    club.add(nazareen("tally: Ann 0, Ben 5, Cat 2, Dan 5"))
    club.settle_for("Ann", "Ben", "Dan")
    assert club.get()["owed"]["Ann"] == 4
    assert "Ann owes 17 coins, together with Ben and Dan" in words(club.page("/settle"))
    page = words(club.page("/balance?name=Ann"))
    assert ("Ann alone+4" in page, "Together−17" in page, "is owed" in page) == (True, True, False)


@pytest.mark.parametrize("way", ["at a table", "in place of another phone's"])
def test_a_child_is_square_however_the_parent_pays(club, way):
    club.settle_for("Ann", "Ben")
    stale = club.page("/settle")
    if way == "at a table":
        club.enter(0, "Ann pays Cat 14")
    else:
        club.pay("Ann", "Cat", 2)
        club.press(club.press(stale, "Ann pays Cat"), "Use mine")
    assert club.get()["owed"] == {"Ann": 0, "Ben": 0, "Cat": 5, "Dan": -5}
    club.press("/settle", "Ann pays Cat")
    assert club.get()["owed"] == OWED
