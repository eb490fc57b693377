"""What becomes of a tap that was begun before the table last changed."""

from itertools import count
from urllib.parse import unquote

import pytest

from companion.scoring.log import fold
from tests.support import FOUR, TALLY, hearts, nazareen
from tests.web.visitor import words

RESULT = {"do": "result", "p0": 1, "p1": 0, "p2": 2, "p3": 3}
QUEEN = {"do": "special", "card": "QD", "player": 2}
ids = count()


def send(visitor, form, screen="", **envelope):
    form = {"text": form} if isinstance(form, str) else form
    sent = {"do": "text", "version": 1, "tap": next(ids), **form, **envelope}
    return visitor.post(visitor.at + screen, sent, headers={"HX-Request": "true"}).headers


def outcome(*tap, **envelope):
    return send(*tap, **envelope)["Tap-Outcome"]


@pytest.mark.parametrize(
    ("record", "theirs", "mine", "expected"),
    [
        (nazareen(), [TALLY], RESULT, "already"),
        (nazareen(), [TALLY, "Cat 4D"], RESULT, "already"),
        (nazareen(), [TALLY], RESULT | {"p0": 4}, "asked"),
        (nazareen(), [TALLY, "undo"], RESULT, "recorded"),
        (nazareen(), [TALLY, "void hand 1"], RESULT, "asked"),
        (nazareen(), ["Cat collects QD"], RESULT, "recorded"),
        (nazareen(), ["Cat collects QD"], QUEEN, "already"),
        (nazareen(), ["Dan collects QD"], QUEEN, "asked"),
        (nazareen(), ["Dan collects JC"], QUEEN, "recorded"),
        (nazareen("Ben 4D"), ["Cat 5D"], {"do": "follow", "player": 2}, "already"),
        (nazareen("Ben 4D"), ["Cat 5D"], "stop", "asked"),
        (nazareen(TALLY), ["Dan pays Ben 1"], "Dan pays Ben 1", "already"),
        (nazareen(TALLY), ["Dan pays Ben 1"], "Dan pays Ben 2", "asked"),
        (nazareen(TALLY), ["Dan pays Ben 1"], "Cat pays Ben 1", "recorded"),
        (nazareen(TALLY), ["Dan pays Ben 1"], "undo", "asked"),
        (nazareen(TALLY), ["undo"], "undo", "already"),
        (nazareen(), ["Ben 4D", "undo"], "redo", "dropped"),
        (nazareen(), ["Eve joins"], RESULT | {"p4": 1}, "recorded"),
        (nazareen(), ["Ben 4D"], "undo", "dropped"),
        (nazareen("Eve joins"), ["Eve leaves"], RESULT | {"p4": 1}, "asked"),
        (nazareen("Ben 4D"), [], {"do": "follow", "player": 2, "card": "5D"}, "recorded"),
        (nazareen("Ben 4D"), [], {"do": "follow", "player": 2, "card": "6D"}, "refused"),
        (nazareen(), [TALLY], f"{TALLY}\nDan pays Ben 1", "asked"),
        (nazareen(), ["Cat deals", "Dan deals"], "Cat deals", "asked"),
        (hearts("Ann 2C"), ["5C"], "9C", "asked"),
        (hearts("Ann 2C"), ["Dan shows AS"], "9C", "recorded"),
    ],
)
def test_a_late_tap_is_recorded_found_in_or_asked_about(visitor, record, theirs, mine, expected):
    visitor.create(record)
    for text in theirs:
        visitor.enter(text)
    before = visitor.record()
    assert outcome(visitor, mine) == expected
    assert (visitor.record() != before) == (expected == "recorded")


def test_a_phones_own_taps_move_it_on_a_hand_and_anothers_do_not(visitor):
    visitor.create(nazareen())
    first = send(visitor, RESULT)["Tap-Version"]
    assert outcome(visitor, RESULT, own=first) == "recorded"
    assert outcome(visitor, RESULT | {"p0": 4}, own=first) == "asked"
    assert len(visitor.summary()["hands"]) == 2


@pytest.mark.parametrize(
    ("mine", "meanwhile", "expected"),
    [
        (RESULT | {"p0": 4}, RESULT | {"p0": 4}, "asked"),
        (RESULT | {"p0": 4}, RESULT, "asked"),
        (RESULT | {"p0": 4}, "Dan pays Ben 1", "recorded"),
    ],
)
def test_an_answer_counts_only_if_its_question_is_still_true(visitor, mine, meanwhile, expected):
    visitor.create(nazareen("Cat collects QD"))
    send(visitor, RESULT)
    asked = visitor.tap(version=1, **mine)
    assert outcome(visitor, meanwhile, version=2) == "recorded"
    assert visitor.press(asked, "Add as hand 2").headers["Tap-Outcome"] == expected


def test_a_late_special_card_is_in_the_way_of_that_card_alone(visitor):
    visitor.create(nazareen())
    taps = [RESULT, QUEEN | {"card": "JC"}, QUEEN, RESULT, QUEEN, QUEEN | {"player": 0}]
    outcomes = [outcome(visitor, tap) for tap in taps]
    assert outcomes == [*["recorded"] * 3, "already", "already", "asked"]


def test_a_correction_is_shown_again_if_it_would_now_drop_more(visitor):
    hands = [(0, 13, 13, 0), (20, 0, 0, 6), (0, 0, 13, 13), (0, 14, 6, 6), (22, 4, 0, 0)]
    *played, later, corrected = ("scores: Ann {}, Ben {}, Cat {}, Dan {}".format(*h) for h in hands)
    visitor.create(hearts("\n".join(played), "target=40"))
    shown = visitor.press(visitor.tap("/hands/1", do="rewrite", text=corrected), "Drop hand 3")
    visitor.tap(text=later)
    again = visitor.press(shown, "Drop and save")
    assert len(visitor.summary()["hands"]) == 4
    visitor.press(visitor.press(again, "Drop hands 3 and 4"), "Drop and save")
    assert len(visitor.summary()["hands"]) == 2


@pytest.mark.parametrize("then", ["", "Cat collects QD"])
def test_leaving_from_one_hand_is_not_taken_for_the_next(visitor, then):
    visitor.create(nazareen("Eve joins\nBen 4D"))
    shown = visitor.tap(text="Eve leaves")
    visitor.tap(text=f"{TALLY}, Eve 4\n{then}")
    assert "Is Eve in hand 2?" in words(visitor.press(shown, "before hand 1"))
    assert "leaves" not in visitor.record()


def test_a_tap_is_for_the_hand_that_its_screen_named(visitor):
    visitor.create(nazareen(TALLY))
    assert outcome(visitor, RESULT, playing=3) == "asked"
    assert outcome(visitor, RESULT, playing=2) == "recorded"


@pytest.mark.parametrize("arrives", ["before", "after"])
def test_a_discarded_tap_does_not_stand_whenever_it_arrives(visitor, arrives):
    visitor.create(nazareen())
    for flags in [{}, {"discard": ""}, {"discard": ""}, {}][arrives == "after" :]:
        send(visitor, RESULT, tap="one", **flags)
    assert visitor.summary()["hands"] == []


def test_its_owner_is_told_when_discarding_a_tap_undoes_it(visitor):
    visitor.create(nazareen())
    assert "Words" not in send(visitor, RESULT, tap="lost", discard="")
    send(visitor, RESULT, tap="one")
    assert "Redo puts it back" in unquote(send(visitor, RESULT, tap="one", discard="")["Words"])


def test_discarding_never_undoes_another_phones_tap(visitor):
    visitor.create(nazareen())
    send(visitor, RESULT, tap="one")
    send(visitor, "Dan pays Ben 1", version=2)
    before = visitor.record()
    assert (outcome(visitor, RESULT, tap="one", discard=""), visitor.record()) == ("asked", before)


def test_the_way_to_the_next_table_survives_a_restart_and_keeps_a_watcher_watching(
    visitor, new_app
):
    visitor.create(hearts())
    new = {visitor.post(visitor.at + "/again", {"game": "hearts"}).location for _ in range(2)}
    client = new_app().test_client()
    assert {client.get(visitor.at + "/next").location} == new
    watched = client.get(f"/t/{visitor.table['watch_key']}/next").location
    assert client.post(f"/api/tables/{watched[3:]}/entries").status_code == 403


@pytest.mark.parametrize("slower", [{"game": "hearts"}, {"game": "queen-nazareen", "back-4": "on"}])
def test_whoever_picked_another_next_game_too_late_is_told(visitor, slower):
    visitor.create(nazareen(f"{TALLY}, Eve 1\nEve leaves", players=[*FOUR, "Eve"]))
    first = visitor.post(visitor.at + "/again", {"game": "queen-nazareen", "version": 1}).location
    page = visitor.get(visitor.post(visitor.at + "/again", slower | {"version": 1}).location)
    assert "Another phone started it first" in page.text
    assert visitor.get(visitor.at + "/next").request.path == first


def test_the_next_table_is_offered_after_a_late_hand_but_not_all_evening(visitor, monkeypatch):
    visitor.create(nazareen(TALLY)).post(visitor.at + "/again", {"game": "queen-nazareen"})
    visitor.tap(text=TALLY)
    assert all("Go to it" in visitor.read(screen) for screen in ("", "/scores", "/menu"))
    monkeypatch.setattr(fold, "LATE_HAND_SECONDS", 0)
    visitor.tap(text=TALLY)
    assert "Go to it" not in visitor.read()


def test_redo_restores_only_what_its_owner_saw_undone(visitor):
    visitor.create(nazareen(TALLY))
    for version, text in enumerate(["undo", "Cat collects QD", "undo"], 1):
        send(visitor, text, version=version)
    assert outcome(visitor, "redo", version=2) == "dropped"


def test_a_tap_never_goes_to_another_player_when_a_correction_renumbers_them(visitor):
    visitor.create(nazareen(f"{TALLY}\nEve joins\nFay joins"))
    shown = visitor.press("/hands/1?view=more", "Check the change", form="correct-players", p5="5")
    visitor.press(shown, "Save correction")
    assert outcome(visitor, QUEEN | {"player": 4}) == "asked"


def test_a_setting_can_be_put_back_by_the_next_queued_tap(visitor):
    visitor.create(nazareen())
    first = send(visitor, {"do": "describe", "title": "X"}, "/settings")["Tap-Version"]
    send(visitor, {"do": "describe", "title": ""}, "/settings", own=first)
    assert "title:" not in visitor.record()


def test_settings_that_come_back_unrecorded_still_change_only_what_was_typed(visitor):
    page = visitor.get(visitor.create(nazareen()).at + "/settings")
    visitor.press("/settings", "Save", title="Theirs", coin="0.05 EUR")
    visitor.press(visitor.press(page, "Save", title="Mine"), "Use mine")
    assert {"title: Mine", "coin: 0.05 EUR"} <= {*visitor.record().splitlines()}


def test_play_again_with_another_of_those_who_left_is_told_of(visitor):
    visitor.create(nazareen("Eve joins\nFay joins\nEve leaves\nFay leaves"))
    again = {"game": "queen-nazareen", "version": 1}
    visitor.post(visitor.at + "/again", again | {"back-4": "y"})
    assert "overtaken" in visitor.post(visitor.at + "/again", again | {"back-5": "y"}).location
