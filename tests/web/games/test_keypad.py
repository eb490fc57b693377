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
    marks = [key["data-mark"] for key in keypad.select("[data-mark]")]
    assert (int(keypad["data-pool"]), marks) == (hand["pool"], hand["marks"])
    numbers = {
        f"{k['value']}/{k.get('data-choice', '')}".rstrip("/")
        for k in keypad.select("button[value]")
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


def test_the_keys_from_13_up_say_what_they_are_made_of(visitor):
    keys = keypad_of(visitor.create(hearts())).select(".keys button:has(small)")
    hints = {
        int(k["value"]): (k.small.text, [use["href"] for use in k.select("use")]) for k in keys
    }
    assert hints == {13: ("Q", ["#S"])} | {n: (f"Q ×{n - 13}", ["#S", "#H"]) for n in range(14, 26)}


def test_an_unsent_tap_from_a_page_that_had_a_key_for_the_queen_keeps_its_meaning(visitor):
    visitor.create(hearts()).tap(do="result", p0="2", p1="6", p2="4", p3="", QS="0")
    assert list(visitor.summary()["totals"].values()) == [15, 6, 4, 1]


def test_the_queen_of_an_edited_hand_is_not_added_to_a_new_number(visitor):
    visitor.create(hearts("tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"))
    asked = visitor.press("/hands/1", "Save hand", p0="3", p3="")
    visitor.press(asked, "Save correction")
    assert list(visitor.summary()["totals"].values()) == [3, 6, 4, 13]


@pytest.mark.parametrize(
    ("record", "numbers", "named"),
    [
        (nazareen(), "1,out,,2", "2"),
        (nazareen(), "1,2,out,out", "2"),
        (hearts(), "20,10,2,", ""),
    ],
)
def test_a_refusal_has_the_keypad_light_the_player_whom_it_names(visitor, record, numbers, named):
    fields = {f"p{seat}": number for seat, number in enumerate(numbers.split(","))}
    refused = save(visitor.create(record), "?mode=result", **fields)
    assert refused.status_code == 422
    assert BeautifulSoup(refused.text, "html.parser").select_one(".keypad")["data-lit"] == named


def test_a_hand_begun_card_by_card_starts_from_its_tricks(visitor):
    visitor.create(hearts("Ann 2C 5C KC 3C, 4S KS QS 2H"))
    tiles = BeautifulSoup(visitor.get(f"{visitor.at}?mode=result").text, "html.parser")
    assert tiles.select(".tile")[3].select_one(".change").text == "+14"
    refused = save(visitor, "?mode=result", p0="13", p1="0", p2="0", p3="13")
    assert "already give Dan 1 heart" in words(refused)
    fields = BeautifulSoup(visitor.press(refused, "Count again").text, "html.parser").select(
        ".tile input"
    )
    assert [field["value"] for field in fields] == ["13", "0", "0", "13"]
