import random

import pytest

from tests.english.cases import SETS, cases_in
from tests.processes import tables_of
from tests.promises import promises_in
from tests.support import TALLY, hearts, nazareen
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


FIRST = "scores: Ann 15, Ben 6, Cat 4, Dan 1"
CORRECTION = "oops I meant Ann 3, Ben 2, Cat 4, Dan 17"


def say(visitor, text):
    return visitor.tap(do="say", text=text)


def labels(page):
    return [promise.label for promise in promises_in(page.text)]


def test_a_correction_goes_to_its_preview_under_its_sentence(visitor):
    preview = say(visitor.create(hearts(FIRST)), CORRECTION)
    assert f"“{CORRECTION}”Correct hand 1?" in words(preview)
    visitor.press(preview, "Save correction")
    assert [[*hand["scores"].values()] for hand in visitor.summary()["hands"]] == [[3, 2, 4, 17]]


def test_the_api_never_adds_a_hand_for_a_correction(visitor):
    answer = ask(visitor.create(hearts(f"{FIRST}\n{FIRST}\nBen fined 5")), {"text": CORRECTION})
    [choice] = answer.json["choices"]
    visitor.enter(choice["entries"])
    assert (answer.status_code, [*visitor.summary()["totals"].values()]) == (422, [18, 13, 8, 18])


def test_a_missing_fact_is_asked_for_with_the_players(visitor):
    said = "I shot the moon"
    choices = ask(visitor.create(hearts()), {"text": said}).json["choices"]
    assert [choice["words"].count("shot the moon") for choice in choices] == [1] * 4
    visitor.press(say(visitor, said), "Cat", "answer")
    assert [*visitor.summary()["totals"].values()] == [26, 26, 0, 26]


def test_words_that_were_left_over_are_marked_and_stay_text(visitor):
    asked = say(visitor.create(nazareen(TALLY)), "Dan paid Ben zorkish 2 <b>")
    assert "<mark>zorkish</mark>" in asked.text
    assert "2 <b>" not in asked.text


@pytest.mark.parametrize("reply", ["the second one", "hand 2", "yes"])
def test_a_typed_reply_to_a_question_records_nothing_and_brings_buttons(visitor, reply):
    assert labels(say(visitor.create(hearts(FIRST)), reply)) == [
        "Use the keypad",
        "Change the words",
    ]
    assert visitor.summary()["version"] == 1


def test_a_sentence_that_another_phone_overtook_is_shown_beside_theirs(visitor):
    visitor.create(hearts()).enter(FIRST)
    asked = visitor.tap(do="say", text="Ben shot the moon", version=1)
    assert "“Ben shot the moon”Another phone saved hand 1" in words(asked)
    visitor.press(asked, "Use mine")
    assert [*visitor.summary()["totals"].values()] == [26, 0, 26, 26]


@pytest.mark.parametrize("start", range(2))
def test_every_question_about_a_sentence_can_be_answered_as_its_button_says(app, visitor, start):
    rng, tables = random.Random(start), tables_of(app)
    for case in cases_in(SETS / "given-talk.jsonl")[start::4]:
        page = say(visitor.create(case["table"]), case["said"])
        while page.headers["Tap-Outcome"] == "asked":
            promise = rng.choice(promises_in(page.text))
            page = visitor.press(page, promise.label, "answer")
        log = tables.open(visitor.table["key"]).log
        assert promise.is_kept_by(log) if log.version > 1 else promise.saves_nothing, case["said"]
