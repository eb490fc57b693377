"""The questions about taps that clash or arrive late, and that each answer does what it says."""

import pytest

from tests.processes import tables_of
from tests.promises import promises_in
from tests.support import FOUR, TALLY, hearts, nazareen
from tests.web.visitor import Visitor, words

THEIRS, MINE = "scores: Ann 15, Ben 6, Cat 4, Dan 1", "scores: Ann 15, Ben 4, Cat 6, Dan 1"
SECOND = "scores: Ann 0, Ben 0, Cat 13, Dan 13"
MOON = "tally: Ann 13 QS, Ben 0, Cat 0, Dan 0"


@pytest.fixture
def phones(app, visitor):
    def seat(record):
        other = Visitor(app)
        other.go_to(visitor.create(record).at)
        return visitor, other

    return seat


def labels(page):
    return [promise.label for promise in promises_in(page.text)]


def hands(visitor):
    return [[*hand["scores"].values()] for hand in visitor.summary()["hands"]]


@pytest.mark.parametrize(
    ("answer", "scores"),
    [
        ("Keep theirs", [[15, 6, 4, 1]]),
        ("Use mine", [[15, 4, 6, 1]]),
        ("Add as hand 2", [[15, 6, 4, 1], [15, 4, 6, 1]]),
    ],
)
def test_two_versions_of_a_result(phones, answer, scores):
    a, b = phones(hearts())
    a.tap(text=THEIRS)
    asked = b.tap(text=MINE, version=1)
    assert labels(asked) == ["Keep theirs", "Use mine", "Add as hand 2"]
    assert "Ben 6 total 64 total 4" in words(asked)
    b.press(asked, answer)
    assert hands(a) == scores
    assert ("Hand 1 corrected: Ben −2, Cat +2" in a.read()) == (answer == "Use mine")


@pytest.mark.parametrize(
    ("record", "theirs", "mine", "ends"),
    [
        (nazareen(), ["Cat collects QD"], "Dan collects QD", "Dan collects QD"),
        (nazareen(), ["Cat collects QD", TALLY], "Dan collects QD", f"Dan collects QD\n{TALLY}"),
        (hearts("Ann 2C 3C"), ["4C", "5C"], "9C", "Cat plays 9C\nDan plays 5C"),
        (
            nazareen(TALLY),
            ["Dan pays Ben 3", "Ann pays Ben 1"],
            "Dan pays Ben 2",
            f"{TALLY}\nDan pays Ben 2\nAnn pays Ben 1",
        ),
        (hearts("Ann 2C"), ["Ben fined 5"], "Ben fined 10", "Ann plays 2C\nBen fined 10"),
        (hearts(rules="target=15"), [THEIRS], MINE, f"hand 1\n{MINE}"),
        (
            hearts(rules="slam=choose"),
            ["tally: Ann 13 QS, Ben 0, Cat 0, Dan 0\nAnn subtracts"],
            MINE,
            f"hand 1\n{MINE}",
        ),
    ],
)
def test_use_mine_replaces_only_what_is_in_dispute(phones, record, theirs, mine, ends):
    a, b = phones(record)
    for text in theirs:
        a.tap(text=text)
    b.agree(b.press(b.tap(text=mine, version=1), "Use mine"))
    assert a.record().endswith(ends + "\n")


def test_a_moon_that_replaces_their_hand_still_brings_its_choice(phones):
    a, b = phones(hearts(rules="slam=choose"))
    a.tap(text=THEIRS)
    asked = b.tap(text="tally: Ann 13 QS, Ben 0, Cat 0, Dan 0", version=1)
    b.press(b.press(asked, "Use mine"), "Ann takes off 26")
    assert hands(a) == [[-26, 0, 0, 0]]


@pytest.mark.parametrize("answer", ["Keep theirs", "Use mine", "Add as hand 2"])
def test_no_answer_counts_once_their_hand_is_undone(phones, answer):
    a, b = phones(hearts())
    a.tap(text=THEIRS)
    asked = b.tap(text=MINE, version=1)
    a.tap(text="undo")
    again = b.press(asked, answer)
    assert (labels(again), hands(a)) == (["Save it", "Go back"], [])
    b.press(again, "Save it")
    assert hands(a) == [[15, 4, 6, 1]]


@pytest.mark.parametrize(("answer", "count"), [("same hand", 1), ("new hand", 2)])
@pytest.mark.parametrize("queen", ["", "Cat collects QD"])
def test_the_numbers_that_another_phone_has_just_saved(phones, queen, answer, count):
    a, b = phones(nazareen())
    for phone in (a, b):
        asked = [phone.tap(text=text) for text in (queen, TALLY) if text][-1]
    b.press(asked, answer)
    assert hands(a) == hands(a)[:1] * count


def test_one_phone_may_save_the_same_numbers_twice(visitor):
    visitor.create(nazareen())
    for text in (TALLY, "Dan pays Ben 1", TALLY):
        assert visitor.tap(text=text).status_code == 303


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        ([f"{THEIRS}\nBen fined 5"], THEIRS),
        ([f"{MOON}\nAnn subtracts"], MOON),
        ([THEIRS, "undo", "redo"], THEIRS),
    ],
)
def test_the_same_numbers_are_noticed_whatever_followed_them(phones, theirs, mine):
    a, b = phones(hearts(rules="slam=choose"))
    for text in theirs:
        a.tap(text=text)
    assert labels(b.tap(text=mine)) == ["It is the same hand", "It is a new hand"]


def test_the_same_numbers_are_noticed_after_another_phones_correction(phones):
    a, b = phones(hearts())
    a.tap(text=THEIRS)
    b.press(b.tap(text=MINE, version=1), "Use mine")
    assert labels(a.tap(text=MINE)) == ["It is the same hand", "It is a new hand"]


@pytest.mark.parametrize(
    ("who", "ends"),
    [
        ("b", f"hand 1\nCat collects QD\n{TALLY}\n"),
        ("a", f"hand 1\n{TALLY}\n\nhand 2\nCat collects QD\n"),
    ],
)
def test_the_same_hand_loses_nobodys_special_card(phones, who, ends):
    a, b = phones(nazareen())
    a.tap(text=TALLY)
    {"a": a, "b": b}[who].tap(text="Cat collects QD")
    b.agree(b.press(b.tap(text=TALLY), "same hand"))
    assert a.record().endswith(ends)


@pytest.mark.parametrize(
    ("record", "theirs", "mine"),
    [
        (nazareen(), TALLY, "tally: Ann 4, Ben 4, Cat 0, Dan 4\nCat collects QD"),
        (hearts(), THEIRS, f"{MINE}\n{SECOND}"),
        (hearts("Ann 2C"), "Ben fined 3", "Ben fined 5\nBen fined 2"),
    ],
)
def test_entries_that_fit_no_one_place_are_not_offered_as_a_correction(
    phones, record, theirs, mine
):
    a, b = phones(record)
    a.tap(text=theirs)
    assert labels(b.tap(text=mine, version=1)) == ["Keep theirs", "Save mine as well"]


def test_an_earlier_answer_does_not_save_a_tap_while_another_question_is_in_view(phones):
    a, b = phones(nazareen())
    form = {"text": "Cat pays Ben 1", "version": 1, "tap": "one", "asked": ""}
    save = promises_in(b.tap(**form).text)[0]
    form[save.field] = save.value
    a.enter("Ben pays Cat 5")
    assert "The game has changed" in words(b.tap(**form))
    a.enter("undo")  # The first question, and so its answer, would hold again.
    again = b.tap(**form, pending="")
    assert (again.headers["Tap-Outcome"], "Cat pays Ben" in b.record()) == ("asked", False)
    save = promises_in(again.text)[0]
    assert b.tap(**form | {save.field: save.value}).headers["Tap-Outcome"] == "recorded"


def test_a_hand_is_not_corrected_by_a_number_that_has_changed(phones):
    a, b = phones(hearts(f"{THEIRS}\n{SECOND}"))
    a.agree(a.by_count(a.press("/hands/1?view=more", "Remove")))
    for text in (THEIRS, SECOND):
        a.tap(text=text)
    assert labels(b.tap(text=MINE, version=1, playing=3)) == ["Keep theirs", "Save as hand 4"]


def test_a_late_sentence_corrects_the_hand_that_its_speaker_saw(phones):
    a, b = phones(hearts(THEIRS))
    a.tap(text=SECOND)
    b.agree(b.tap(do="say", text="oops I meant Ann 15, Ben 4, Cat 6, Dan 1", version=1))
    assert hands(a) == [[15, 4, 6, 1], [0, 0, 13, 13]]


def test_a_tap_that_was_saved_before_it_changed_is_reported_as_saved(visitor):
    visitor.create(hearts()).tap(text=THEIRS, tap="once")
    asked = visitor.tap(text=MINE, tap="once")
    answer = {(promise := promises_in(asked.text)[0]).field: promise.value}
    assert visitor.tap(text=MINE, tap="once", **answer).headers["Tap-Version"] == "2"


@pytest.mark.parametrize("reply_was_lost", [False, True])
def test_a_hand_that_is_undone_and_entered_again_offline_is_corrected(phones, reply_was_lost):
    a, b = phones(hearts())
    b.tap(text=THEIRS, tap="wrong")
    a.tap(text=SECOND)
    undo = {"text": THEIRS, "tap": "wrong", "discard": ""} if reply_was_lost else {"text": "undo"}
    dropped = b.tap(version=2, then="1", **undo).headers
    assert (dropped["Tap-Outcome"], len(hands(a))) == ("dropped", 2)
    asked = b.tap(
        text=MINE, version=1 if reply_was_lost else 2, playing=1, own=dropped.get("Tap-Version", "")
    )
    assert labels(asked) == ["Keep what is saved", "Correct hand 1", "Add as hand 3"]
    b.press(asked, "Correct hand 1")
    assert hands(a) == [[15, 4, 6, 1], [0, 0, 13, 13]]


@pytest.mark.parametrize(
    ("answer", "count", "screen"),
    [("Correct hand 1", 2, "/hands/1"), ("Remove hand 1", 1, ""), ("Keep hand 1", 2, "")],
)
def test_a_late_undo_never_takes_another_phones_hand(phones, answer, count, screen):
    a, b = phones(hearts())
    b.tap(text=THEIRS)
    a.tap(text=SECOND)
    assert b.by_count(b.press(b.tap(text="undo", version=2), answer)).location == b.at + screen
    assert (len(hands(a)), hands(a)[-1]) == (count, [0, 0, 13, 13])


def test_a_late_undo_names_all_that_goes_and_is_answered_while_play_goes_on(phones):
    a, b = phones(nazareen("Cat collects QD"))
    b.tap(text=TALLY)
    a.tap(text="Dan pays Ben 1")
    asked = b.tap(text="undo", version=2)
    assert "Taken out: Cat wins 3 coins" in words(asked)
    a.tap(text="Ann pays Ben 1")
    assert b.press(asked, "Correct hand 1").location.endswith("/hands/1")


@pytest.mark.parametrize("begun", ["", "Cat collects QD"])
@pytest.mark.parametrize(
    ("players", "change", "answer", "seated"),
    [
        (FOUR, "Dan leaves", "leaves before", 3),
        ([*FOUR, "Eve"], "Dan leaves", "leaves before", 4),
        (FOUR, "Fay joins", "plays hand", 5),
    ],
)
def test_a_result_that_missed_a_change_of_seats_keeps_its_players(
    app, phones, begun, players, change, answer, seated
):
    a, b = phones(nazareen(players=players))
    a.press(a.tap(text=change), answer)
    if begun:
        a.tap(text=begun)
    left = ", ".join(f"{name} {n}" for n, name in enumerate(players))
    b.agree(b.press(b.tap(text=f"tally: {left}", version=1), "Save as hand 1"))
    table = tables_of(app).open(a.table["key"]).log.table
    assert [*a.summary()["hands"][0]["scores"]] == [*players]
    assert (len(table.hands), len(table.seating.seated)) == (1, seated)


@pytest.mark.parametrize(("answer", "won"), [("Only in hand 2", 9), ("In hand 1 as well", 18)])
def test_a_late_special_card_that_a_later_hand_has_is_asked_about(phones, answer, won):
    a, b = phones(nazareen())
    for text in (TALLY, "Cat collects QD"):
        a.tap(text=text)
    b.press(b.tap(do="special", player=2, card="QD", version=1), answer)
    assert a.summary()["totals"]["Cat"] == won - 2


def test_a_phone_that_missed_a_hand_is_told_where_its_numbers_are(phones):
    a, b = phones(hearts())
    for text in (THEIRS, SECOND):
        a.tap(text=text)
    assert labels(b.tap(text=SECOND, version=1)) == ["Mine is hand 2", "Use mine", "Add as hand 3"]


def test_a_tap_whose_question_has_gone_is_not_saved_unasked(phones):
    a, b = phones(hearts())
    for text in (THEIRS, "undo"):
        a.tap(text=text)
    asked = b.tap(text=MINE, version=1, asked="")
    assert (labels(asked), hands(a)) == (["Save it", "Go back"], [])
    b.press(asked, "Save it")
    assert hands(a) == [[15, 4, 6, 1]]


def test_two_phones_seat_one_latecomer(phones):
    a, b = phones(nazareen())
    a.press(a.tap(text="Eve joins"), "waits")
    assert b.tap(text="Eve joins", version=1).headers["Tap-Outcome"] == "already"


def test_a_refusal_of_a_tap_that_waited_is_a_question(visitor):
    asked = visitor.create(hearts()).tap(text="scores: Ann 18, Ben 6, Cat 4, Dan 1", waited="")
    assert (labels(asked), "29" in words(asked)) == (["Go back", "Delete it"], True)
    assert visitor.press(asked, "Delete it").headers["Tap-Outcome"] == "dropped"


@pytest.mark.parametrize(("answer", "paid"), [("Keep theirs", 2), ("Use mine", 1), ("as well", 3)])
def test_two_versions_of_a_groups_payment(club, answer, paid):
    before, payment = club.get(), {"do": "pay", "payer": "Ann", "payee": "Cat"}
    for coins in (2, 1):
        asked = club.visitor.post(
            f"{club.at}/settle", payment | {"version": before["version"], "coins": coins}
        )
    club.visitor.agree(club.press(asked, answer))
    assert club.get()["owed"]["Ann"] - before["owed"]["Ann"] == paid
