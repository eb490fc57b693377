"""The server's half of an outbox that is sent late. `tests/js/` shows that phones send this."""

import sqlite3
from contextlib import closing
from urllib.parse import unquote

from tests.promises import promises_in
from tests.support import TALLY, hearts, nazareen

OTHER_HAND = "scores: Ann 1, Ben 1, Cat 24, Dan 0"


def send(visitor, tap, screen="", **fields):
    """Posts a tap that was made at version 1, as the outbox does. Gives the reply's headers."""
    form = {"do": "text", "version": 1, "seen": 1, "tap": tap, **fields}
    return visitor.post(visitor.at + screen, form, headers={"HX-Request": "true"}).headers


def result(*points):
    return {"do": "result"} | {f"p{seat}": number for seat, number in enumerate(points)}


def totals(visitor):
    return list(visitor.summary()["totals"].values())


def test_a_tap_sent_again_after_a_lost_reply_gets_the_same_answer(visitor):
    visitor.create(nazareen("Ben 4D"))
    replies = [send(visitor, "one", do="follow", player=3) for _ in range(2)]
    assert [(r["Tap-Outcome"], r["Tap-Version"]) for r in replies] == [("recorded", "2")] * 2
    assert visitor.record().endswith("Ben plays 4D\nDan plays 5D\n")


def test_a_runs_cards_follow_from_the_phones_own_taps(visitor):
    visitor.create(nazareen("Ben 4D"))
    own = []
    for player, card in zip((2, 3, 0, 1, 2), "5D 6D 7D 8D 9D".split(), strict=True):
        reply = send(visitor, card, do="follow", player=player, card=card, own=" ".join(own))
        own.append(reply["Tap-Version"])
    plays = ["Cat plays 5D", "Dan plays 6D", "Ann plays 7D", "Ben plays 8D", "Cat plays 9D"]
    assert visitor.record().splitlines()[-5:] == plays


def test_taps_of_the_first_release_are_understood(visitor):
    visitor.create(hearts("Ann 2C"))
    first = send(visitor, "5C", hand=1, text="5C")
    send(visitor, "KC", hand=1, text="KC", own=first["Tap-Version"])
    assert visitor.record().endswith("Ben plays 5C\nCat plays KC\n")


def test_a_card_behind_a_refused_one_is_recorded_once_that_is_discarded(visitor):
    visitor.create(hearts("Ann 2C"))
    assert "Ann already played" in unquote(send(visitor, "one", text="2C")["Words"])
    send(visitor, "two", text="KC")
    assert visitor.record().endswith("Ann plays 2C\nBen plays KC\n")


def answered(visitor, label, tap, **fields):
    """Posts a tap, and then again with the answer that has this label."""
    form = {"version": 1, "seen": 1, "tap": tap, **fields}
    asked = visitor.post(visitor.at, form, headers={"HX-Request": "true"})
    [answer] = (promise for promise in promises_in(asked.text) if promise.label == label)
    return send(visitor, tap, **fields, **{answer.field: answer.value})


def test_a_hand_behind_a_discarded_one_is_asked_about(visitor):
    visitor.create(hearts())
    assert send(visitor, "one", **result(20, 10, 2), playing=1)["Tap-Outcome"] == "refused"
    answered(visitor, "Save as hand 1", "two", **result(20, 4, 2), playing=2, own="h2")
    assert totals(visitor) == [20, 4, 2, 0]


def added_after(visitor, *theirs):
    """Another phone records its hands, and then this one adds its own first hand."""
    visitor.create(hearts())
    for text in theirs:
        visitor.tap(text=text)
    label = f"Add as hand {len(theirs) + 1}"
    return answered(visitor, label, "one", **result(15, 6, 4), playing=1)["Tap-Version"]


def test_a_hand_behind_one_that_was_added_comes_after_it(visitor):
    send(visitor, "two", own=added_after(visitor, OTHER_HAND), playing=3, **result(0, 13, 13))
    assert totals(visitor) == [16, 20, 41, 1]


def test_a_hand_behind_one_that_was_added_may_be_in_already(visitor):
    own = added_after(visitor, OTHER_HAND, "scores: Ann 0, Ben 13, Cat 13, Dan 0")
    reply = send(visitor, "two", **result(0, 13, 13), own=own, playing=2)
    assert (reply["Tap-Outcome"], len(visitor.summary()["hands"])) == ("already", 3)


def test_a_clashing_hand_edited_to_agree_is_in_already(visitor):
    visitor.create(hearts()).tap(text="scores: Ann 15, Ben 5, Cat 4, Dan 2")
    replies = [send(visitor, "one", **result(15, ben, 4), playing=1) for ben in (6, 5)]
    assert [reply["Tap-Outcome"] for reply in replies] == ["asked", "already"]
    assert len(visitor.summary()["hands"]) == 1


def test_a_hand_counted_with_the_queen_marked_is_the_same_hand_as_in_points(visitor):
    send(visitor.create(hearts()), "theirs", **result(2, 6, 4), QS=0)
    reply = send(visitor, "mine", **result(15, 6, 4), playing=1)
    assert "Another phone has already saved this: Hand 1" in unquote(reply["Words"])


def test_a_hand_after_the_match_is_turned_back(visitor):
    first = send(visitor.create(hearts(rules="target=20")), "one", **result(23, 2, 1), playing=1)
    reply = send(visitor, "two", **result(15, 6, 4), playing=2, own=first["Tap-Version"])
    assert (reply["Tap-Outcome"], totals(visitor)) == ("refused", [23, 2, 1, 0])


def test_a_new_coin_value_stands_in_nobodys_way(visitor):
    visitor.create(nazareen()).press("/settings", "Save", coin="0.05 EUR")
    first = send(visitor, "one", do="special", card="QD", player=2, playing=1)
    send(visitor, "two", **result(1, "out", 2, 3), playing=1, own=first["Tap-Version"])
    assert visitor.record().splitlines()[-2:] == ["Cat collects QD", TALLY]


def test_a_locked_database_is_explained_and_the_same_tap_is_taken_later(
    monkeypatch, tmp_path, visitor
):
    visitor.create(hearts("Ann 2C"))
    monkeypatch.setattr("companion.storage.db.LOCK_SECONDS", 0)
    with closing(sqlite3.connect(tmp_path / "data" / "companion.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        reply = send(visitor, "one", text="5C")
    assert "Tap-Outcome" not in reply
    assert "locked by another program" in unquote(reply["Words"])
    send(visitor, "one", text="5C")
    assert visitor.record().endswith("Ann plays 2C\nBen plays 5C\n")
