"""The crowd's `judge` detects each kind of fault that it reports."""

import pytest

from companion.service.logs import digest
from tests.browser.crowd.meanings import Meaning
from tests.browser.crowd.outcomes import StoredEvent, judge
from tests.promises import Promise

MINE, THEIRS = ("mine", "a hand"), ("theirs", "a hand")


def button(detail):
    return Promise("Save this?", "Save it", detail, {}, "answer", "save")


@pytest.mark.parametrize(
    ("outcome", "history", "owner_knows"),
    [
        ("recorded", [MINE], {}),
        ("LOST", [THEIRS], {}),
        ("LOST", [], {"promise": button("a hand")}),
        ("STORED TWICE", [MINE, ("my answer", "a hand")], {}),
        ("DOUBLED", [THEIRS, MINE], {}),
        ("DOUBLED", [THEIRS, ("x", "a fine"), ("y", "undo", 3), MINE], {}),
        ("DOUBLED", [THEIRS, ("y", "undo", 2), ("redo", "a hand", 2), MINE], {}),
        ("DOUBLED", [("redo", "a hand", 1), MINE], {}),
        ("recorded", [THEIRS, ("y", "undo", 2), MINE], {}),
        ("recorded", [("y", "undo", 1), ("redo", "a hand", 1), MINE], {}),
        ("recorded", [("x", "undo", 1), ("redo", "a hand", 1), ("y", "undo", 1), MINE], {}),
        ("GIVEN ANOTHER MEANING", [("mine", "a fine")], {}),
        ("PROMISE BROKEN", [("mine", "hand 3")], {"promise": button("hand 2")}),
        ("recorded as the button said", [("mine", "hand 2")], {"promise": button("hand 2")}),
        ("already in", [THEIRS], {"excused": "already in"}),
        ("NOT IN, AS CLAIMED", [("theirs", "a fine")], {"excused": "already in"}),
        ("discarded", [MINE, ("y", "undo", 2)], {"excused": "discarded"}),
        ("DISCARDED, YET IT STANDS", [MINE, THEIRS, ("y", "undo", 3)], {"excused": "discarded"}),
        ("HELD FOR NOTHING", [], {"excused": "discarded", "was_overtaken": True}),
    ],
)
def test_the_outcome_of_a_tap(outcome, history, owner_knows):
    stored = [
        StoredEvent(version, digest(tap), words, words, True, *reverses)
        for version, (tap, words, *reverses) in enumerate(history, 2)
    ]
    meaning = Meaning("result", "a hand", "a hand".__eq__, once=True, seen=1, **owner_knows)
    meaning.ids = ["mine", "my answer"]
    faults, outcomes = judge(stored, [meaning])
    assert ([*outcomes], bool(faults)) == ([outcome], outcome.isupper())
