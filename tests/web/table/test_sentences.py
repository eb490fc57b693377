import pytest

from tests.support import hearts, nazareen
from tests.web.visitor import words


def ask(visitor, body, key="key"):
    return visitor.client.post(f"/api/tables/{visitor.table[key]}/interpret", json=body)


def test_the_api_says_what_a_sentence_means_and_records_nothing(visitor):
    answer = ask(
        visitor.create(hearts()), {"text": "I shot the moon", "speaker": "ben"}, "watch_key"
    )
    assert answer.json["entries"] == "tally: Ann 0, Ben 13 QS, Cat 0, Dan 0"
    assert "Ben shot the moon" in answer.json["words"]
    assert visitor.summary()["version"] == 1


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"text": "Cat has the queen"}, "unclear"),
        ({"text": "I shot the moon", "speaker": None}, "unclear"),
        ({"text": "I shot the moon", "speaker": "Zed"}, "unknown-player"),
        ({"text": "x", "speaker": 3}, "unreadable"),
        ({"text": "x" * 301}, "over-limit"),
        ([], "unreadable"),
    ],
)
def test_the_api_asks_back(visitor, body, code):
    answer = ask(visitor.create(hearts()), body)
    assert (answer.status_code, answer.json["code"]) == (422, code)


def test_without_a_script_a_sentence_is_shown_and_then_confirmed(visitor):
    shown = visitor.create(hearts()).press("?mode=type", "Go", text="Ann 15 and Ben the rest")
    assert "Hand 1 Ann 15 total 15 Ben 11 total 11" in words(shown)
    assert "Ann 15 and Ben the rest" in visitor.press(shown, "Change the words").text
    assert visitor.summary()["hands"] == []
    visitor.press(shown, "Save as hand 1")
    assert visitor.summary()["totals"]["Ben"] == 11


def test_without_a_script_part_of_a_result_goes_into_its_form(visitor):
    form = visitor.create(nazareen()).press("?mode=type", "Go", text="Cat went out")
    visitor.press(visitor.press(form, "Finish on the keypad"), "Save", p0=1, p1=2, p3=3)
    assert visitor.summary()["totals"]["Cat"] == 6


def test_a_ruling_between_hands_is_shown_for_the_hand_that_is_chosen(visitor):
    visitor.create(hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1"))
    shown = visitor.tap(do="say", text="Ben has to forfeit")
    assert "Hand 2 The one being played: Ben +26." in words(shown)
    visitor.press(shown, "Hand 2")
    assert visitor.summary()["totals"] == {"Ann": 15, "Ben": 32, "Cat": 4, "Dan": 1}


def test_a_short_payment_with_real_coins_points_to_a_claim(visitor):
    visitor.create(nazareen("tally: Ann 1, Ben 0, Cat 1, Dan 4", "stakes=coins"))
    assert "claim those under Referee" in words(visitor.tap(text="Dan pays Ben 2"))
