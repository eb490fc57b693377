"""What the server makes of a result from the keypad."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.support import hearts, nazareen
from tests.web.visitor import words

NAMES = "Ann Ben Cat Dan Eve Fay Gus Hal Ida Jo".split()
# tests/js/keypad-sums.test.js checks the other half: that these keys fill the form in this way.
HANDS = json.loads((Path(__file__).parents[2] / "js" / "hearts-by-keypad.json").read_text())


def keypad_of(visitor):
    return BeautifulSoup(visitor.get(visitor.at).text, "html.parser").select_one(".keypad")


def save(visitor, screen="", **fields):
    return visitor.press(screen, "Save", **fields)


@pytest.mark.parametrize("hand", HANDS, ids=[hand["keys"] for hand in HANDS])
def test_a_hand_of_hearts_has_its_keys_and_gets_its_points(visitor, hand):
    keypad = keypad_of(
        visitor.create(hearts(rules=hand["rules"], players=NAMES[: hand["players"]]))
    )
    marks = {key["data-mark"]: int(key["data-adds"]) for key in keypad.select("[data-mark]")}
    assert (int(keypad["data-pool"]), marks) == (hand["pool"], hand["marks"])
    numbers = {
        f"{k['value']}/{k['data-choice']}".rstrip("/") for k in keypad.select("[data-choice]")
    }
    assert {key for key in hand["keys"].split() if key[0].isdigit()} <= numbers
    save(visitor, **hand["posted"])
    assert list(visitor.summary()["totals"].values()) == hand["points"]


@pytest.mark.parametrize("count", [4, 10])
def test_a_hand_of_queen_nazareen_needs_one_key_for_each_player(visitor, count):
    keypad = keypad_of(visitor.create(nazareen(players=NAMES[:count])))
    assert [key["value"] for key in keypad.select("[data-only]")] == ["out"]
    keys = ["2", "out", *["1"] * (count - 2)]
    save(visitor, **{f"p{seat}": key for seat, key in enumerate(keys)})
    assert visitor.summary()["totals"]["Ben"] == count


def test_a_queen_for_whom_no_points_are_left_is_refused(visitor):
    refused = save(visitor.create(hearts()), p0="15", p1="6", p2="4", QS="3")
    assert "leave 1 for whoever has" in words(refused)
    assert visitor.summary()["hands"] == []


def test_a_hand_begun_card_by_card_starts_from_its_tricks(visitor):
    visitor.create(hearts("Ann 2C 5C KC 3C, 4S KS QS 2H"))
    tiles = BeautifulSoup(visitor.get(f"{visitor.at}?mode=result").text, "html.parser")
    assert "14 so far" in tiles.select(".tile")[3].text
    refused = save(visitor, "?mode=result", p0="13", p1="0", p2="0", p3="13")
    assert "already give Dan 1 heart" in words(refused)
    fields = BeautifulSoup(refused.text, "html.parser").select(".tile input")
    assert [field["value"] for field in fields] == ["13", "0", "0", "13"]
