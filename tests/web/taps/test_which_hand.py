"""The questions about which hand a change of seats or a claim is for."""

import pytest

from tests.promises import promises_in
from tests.support import FOUR, TALLY, nazareen

MISSED = "missed-payments=on"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Dan leaves", ("Dan leaves before hand 2", "Hand 2 waits until someone joins")),
        (
            "Dan leaves\nEve joins",
            ("It counts from hand 2", "Hand 2 is dealt to Ann, Ben, Cat and Eve"),
        ),
        (
            "Eve joins\nDan pays Ben 1",
            ("Eve plays hand 2", "Hand 2 is dealt to Ann, Ben, Cat, Dan and Eve"),
        ),
    ],
)
def test_every_change_of_seats_is_asked_about_in_true_words(visitor, text, first):
    promise = promises_in(visitor.create(nazareen(TALLY)).tap(text=text).text)[0]
    assert (promise.label, promise.detail) == first


@pytest.mark.parametrize(("answer", "charged"), [("plays hand 2", -3), ("waits for hand 3", 0)])
def test_a_latecomer_pays_only_in_a_hand_that_they_were_dealt(visitor, answer, charged):
    visitor.create(nazareen(TALLY)).press(visitor.tap(text="Eve joins"), answer)
    visitor.tap(text="Cat collects QD")
    assert visitor.summary()["totals"]["Eve"] == charged


def test_a_leaver_who_finishes_the_hand_pays_for_their_cards(visitor):
    visitor.create(nazareen(players=[*FOUR, "Eve"]))
    visitor.press(visitor.tap(text="Eve leaves"), "Eve finishes hand 1")
    visitor.press("", "Save", p0=1, p1="out", p2=2, p3=3, p4=5)
    assert (
        visitor.summary()["totals"]["Eve"],
        "Eve" in visitor.read().split("Hand 2")[1][:90],
    ) == (-5, False)


@pytest.mark.parametrize("begun", ["", "Dan collects JC"])
@pytest.mark.parametrize(
    "form", [{"text": "Cat claims QD"}, {"do": "claim-card", "about": 2, "player": 2, "card": "QD"}]
)
@pytest.mark.parametrize("answer", ["This hand", "The last hand"])
def test_a_claim_is_too_late_only_once_it_is_known_to_be_for_the_last_hand(
    visitor, begun, form, answer
):
    visitor.create(nazareen(f"Cat misses QD\n{TALLY}\n{begun}", MISSED))
    visitor.press(visitor.tap(**form), answer)
    reasons = [claim["reason"] for claim in visitor.summary()["claims"]]
    is_paid = visitor.record().endswith("Cat collects QD\n")
    assert (reasons, is_paid) == (([], True) if answer == "This hand" else (["late"], False))
