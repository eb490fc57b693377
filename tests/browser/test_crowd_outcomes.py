"""The judge of the three phones' evenings can find each fault that it names."""

import pytest

from companion.service.requests import digest
from tests.browser.crowd.fates import Stored, judge
from tests.browser.crowd.meanings import Meaning

MINE, THEIRS = ("mine", "a hand"), ("theirs", "a hand")


@pytest.mark.parametrize(
    ("fate", "history", "owner_knows"),
    [
        ("recorded", [MINE], {}),
        ("LOST", [THEIRS], {}),
        ("LOST", [], {"promised": "a hand"}),
        ("STORED TWICE", [MINE, ("my answer", "a hand")], {}),
        ("DOUBLED", [THEIRS, MINE], {}),
        ("DOUBLED", [THEIRS, ("x", "a fine"), ("y", "undo", 3), MINE], {}),
        ("recorded", [THEIRS, ("y", "undo", 2), MINE], {}),
        ("GIVEN ANOTHER MEANING", [("mine", "a fine")], {}),
        ("GIVEN ANOTHER MEANING", [("mine", "hand 3")], {"promised": "hand 2"}),
        ("already in", [THEIRS], {"excused": "already in"}),
        ("NOT IN, AS CLAIMED", [("theirs", "a fine")], {"excused": "already in"}),
        ("discarded", [MINE, ("y", "undo", 2)], {"excused": "discarded"}),
        ("DISCARDED, YET IT STANDS", [MINE, THEIRS, ("y", "undo", 3)], {"excused": "discarded"}),
        ("HELD FOR NOTHING", [], {"excused": "discarded", "was_overtaken": True}),
    ],
)
def test_a_tap_meets_its_fate(fate, history, owner_knows):
    stored = [
        Stored(version, digest(tap), words, words, True, *reverses)
        for version, (tap, words, *reverses) in enumerate(history, 2)
    ]
    meaning = Meaning("result", "a hand", "a hand".__eq__, once=True, seen=1, **owner_knows)
    meaning.ids = ["mine", "my answer"]
    faults, fates = judge(stored, [meaning])
    assert ([*fates], bool(faults)) == ([fate], fate.isupper())
