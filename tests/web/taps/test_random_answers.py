"""Three phones tap late and answer at random, and every answer does what its button said."""

import random
from collections import Counter
from itertools import count

import pytest

from tests.processes import tables_of
from tests.promises import promises_in
from tests.support import hearts, nazareen, quick_then_soak
from tests.web.visitor import Visitor

MISSED = "missed-payments=on"
ids = count()


def any_tap(rng, table, is_hearts):
    """Something that a phone showing this table might send. Few numbers, so that phones agree."""
    names = [table.names[player] for player in table.seating.seated]
    one, other = rng.sample(names, 2)
    players = [table.names[p] for p in table.current_hand().players] if table.can_play else names
    first = rng.randrange(2)
    if is_hearts:
        numbers = rng.choice([[15, 6, 4, 1], [15, 4, 6, 1], [13, 0, 0, 0]])
        rows = [f"{name} {n}" for name, n in zip(players, numbers, strict=True)]
        result = (
            f"tally: {rows[0]} QS, {', '.join(rows[1:])}"
            if numbers[0] == 13
            else f"scores: {', '.join(rows)}"
        )
        return rng.choice(
            [result] * 4 + ["undo", "undo", "redo", f"{one} fined {first + 1}", f"{one} deals"]
        )
    result = "tally: " + ", ".join(
        f"{name} {0 if n == first else 2}" for n, name in enumerate(players)
    )
    cards = [f"{names[first]} {verb} QD" for verb in ("collects", "misses", "claims")]
    seats = ["Eve joins", "Eve leaves", "Fay joins", "Fay leaves"]
    return rng.choice(
        [
            *[result] * 5,
            *cards,
            *cards,
            *seats,
            "undo",
            "undo",
            f"Dan pays Ben {first + 1}",
            f"{one} challenges {other}",
        ]
    )


@pytest.mark.parametrize("is_hearts", [True, False], ids=["hearts", "nazareen"])
@pytest.mark.parametrize("seed", quick_then_soak(range(40), 2))
def test_the_table_always_ends_as_the_button_said(app, visitor, seed, is_hearts):
    rng, tables = random.Random(seed), tables_of(app)
    visitor.create(
        hearts(rules="slam=choose, target=9000") if is_hearts else nazareen(rules=MISSED)
    )
    phones = [visitor, Visitor(app), Visitor(app)]
    open_questions, pressed = {}, Counter()
    for _ in range(120):
        phone, before = rng.choice(phones), tables.open(visitor.table["key"]).log
        promise, form = None, None
        if phone in open_questions:
            form, page = open_questions.pop(phone)
            promise = rng.choice(promises_in(page.text))
            if "answer-moon" in form:  # That choice comes after the question that shows totals.
                promise = promise._replace(totals={})
            form.pop(promise.field, None)
            form = form | {promise.field: promise.value}
        else:
            seen = before.at(max(before.version - rng.choice([0, 0, 1, 1, 2, 3]), 1))
            lines = 1 + (rng.random() < 0.15)
            text = "\n".join(any_tap(rng, seen.table, is_hearts) for _ in range(lines))
            form = {"do": "text", "text": text, "version": seen.version, "tap": next(ids)}
        reply = phone.post(visitor.at, form, headers={"HX-Request": "true"})
        outcome, after = reply.headers["Tap-Outcome"], tables.open(visitor.table["key"]).log
        assert (after.version > before.version) == (outcome == "recorded")
        if outcome == "asked":
            open_questions[phone] = form, reply
        elif promise and outcome == "recorded":
            assert promise.is_kept_by(after), (promise, form, after.book.record())
            pressed["kept"] += 1
        elif promise and outcome == "dropped" and "Words" not in reply.headers:
            assert promise.saves_nothing or promise.label == "It is the same hand", form
    assert pressed["kept"] > 3
