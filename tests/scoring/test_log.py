"""Whatever is done to a table, in whatever order."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion import Refusal
from companion.scoring import stored
from companion.scoring.actions import Record, Redo, Undo
from companion.scoring.book import Line
from companion.scoring.cards import BY_CODE, DECK
from companion.scoring.corrections import OldHand
from companion.scoring.decisions import renaming, typed
from companion.scoring.history import history
from companion.scoring.log import Log
from companion.scoring.nazareen.entries import Plays
from companion.scoring.summary import summary
from tests.support import hearts, log_of, nazareen, summary_of

TALLY = "tally: Ann 1, Ben 0, Cat 2, Dan 3"
TABLES = [
    hearts(rules="target=60"),
    nazareen(rules="missed-payments=on"),
    nazareen(rules="stakes=coins"),
]


def some_text(rng, table):
    """Often an entry that stands, and often not."""
    who, other = rng.choice(table.names), rng.choice(table.names)
    card, special, n = rng.choice(DECK).code, rng.choice(["QD", "JC"]), rng.randint(1, 4)
    players = [
        table.names[p]
        for p in (table.open_hand.players if table.open_hand else table.seating.seated)
    ]
    anywhere = [card] * 4 + [
        f"{who} shows {card}", f"{who} challenges {other}", f"{who} fined {n}", f"{who} deals",
        f"void hand {len(table.hands)}", "undo", "redo",
    ]  # fmt: skip
    if not table.game.for_coins:
        points = rng.sample([13 + n, 13 - n, 0, 0], 4)
        scores = "scores: " + ", ".join(map("{} {}".format, players, points))
        return rng.choice(
            [*anywhere, scores, scores, f"{who} 2C", f"{who} forfeits", f"rules: target={n * 40}"]
        )
    left = [0, *(rng.randint(1, 3) for _ in players[1:])]
    tally = "tally: " + ", ".join(map("{} {}".format, rng.sample(players, len(players)), left))
    wanted = table.open_hand and table.open_hand.wanted
    return rng.choice([
        *anywhere, tally, tally, "stop", special, f"{who} {wanted}", f"{who} collects {special}",
        f"{who} misses {special}", f"{who} claims {special}", f"{who} claims {special} in time",
        f"{who} claims {n} from {other}", f"{who} pays {other} {n}", f"{who} leaves",
        f"{who} joins",
        f"Guest{n} joins after {who}", f"rules: missed-payments={rng.choice(['on', 'off'])}",
    ])  # fmt: skip


def some_action(rng, log):
    table, chance = log.table, rng.random()
    if chance < 0.03:
        return renaming(log, rng.randrange(len(table.names)), f"Name{rng.randrange(99)}")
    if chance > 0.15 or not table.hands:
        return typed(log, some_text(rng, table))
    old = OldHand(log.book, rng.randint(1, len(table.hands)))
    lines = old.write(old.draft).splitlines()
    lines[rng.randrange(len(lines))] = rng.choice(["", some_text(rng, table)])
    return old.correction(old.read("\n".join(lines))).action


def evening(seed):
    rng = random.Random(seed)
    log = log_of(TABLES[seed % len(TABLES)])
    for _ in range(130):
        with suppress(Refusal):
            before, log = log, log.after(some_action(rng, log))
            yield before, log


@pytest.mark.parametrize("seed", range(30))
def test_any_evening_keeps_the_invariants(seed):
    for before, log in evening(seed):
        result, action = (
            summary_of(log),
            log.events.last.action,
        )  # Written and read, it is the same.
        assert log.book.set_aside == 0
        for name, total in result["totals"].items():
            assert total == sum(hand["scores"].get(name, 0) for hand in result["hands"])
        if "owed" in result:
            assert sum(result["totals"].values()) == sum(result["owed"].values()) == 0
        if not isinstance(action, Undo):
            undone = log.after(Undo())
            assert summary(undone.book) == summary(before.book)
            assert summary(undone.after(Redo()).book) == result
    assert len(list(history(log, 0, 1000))) == log.version > 20


@pytest.mark.parametrize("seed", range(30, 45))
def test_a_stored_log_folds_to_the_same_table(seed):
    *_, (_, log) = evening(seed)
    first, *rest = (stored.dump(event.action) for event in log.events)
    loaded = Log.started(stored.load(first, None))
    for text in rest:
        loaded = loaded.after(stored.load(text, log.table.game))
    assert loaded.book.record() == log.book.record()
    assert summary(loaded.book) == summary(log.book)


@pytest.mark.parametrize("seed", range(45, 60))
def test_a_hand_corrected_to_itself_changes_no_score(seed):
    *_, (_, log) = evening(seed)
    for hand in log.table.hands:
        old = OldHand(log.book, hand.number)
        for draft in (old.draft, old.loose_draft):
            result = summary(log.after(old.correction(draft).action).book)
            assert result | {"settlement": None} == summary(log.book) | {"settlement": None}


def test_an_action_is_undone_whole_and_an_import_an_entry_at_a_time():
    log = log_of(nazareen("Ben 4D, Cat 5D"), "Dan 6D, Ann 7D", "undo")
    assert log.book.record().endswith("Cat plays 5D\n")
    assert log.after(Undo()).book.record().endswith("Ben plays 4D\n")


def test_something_new_ends_redo():
    with pytest.raises(Refusal, match="nothing to redo"):
        log_of(nazareen(), "Ben 4D", "undo", "Ben 5D", "redo")


def test_a_rename_reaches_old_verdicts_and_frees_the_old_name():
    log = log_of(nazareen("Eve joins\nBen QD, Eve claims QD"))
    log = log.after(renaming(log, 4, "Eva"))
    log = log.after(typed(log, "Eve joins"))
    result = summary_of(log)
    assert (result["players"][4:], result["claims"][0]["what"]) == (["Eva", "Eve"], "Eva claims Q♦")
    with pytest.raises(Refusal, match="Two players"):
        renaming(log, 0, "EVA")


def test_stored_entries_name_no_player_and_pin_the_dealer():
    text = stored.dump(typed(log_of(nazareen("Cat deals")), "4D"))
    line = '{"kind":"play","cards":["4D"],"player":3,"dealer":2}'
    assert text == f'{{"format":1,"action":"record","lines":[{line}]}}'


def test_a_table_opens_even_if_a_mended_rule_now_refuses_a_stored_entry():
    log = log_of(nazareen(TALLY))
    allowed_once = Line(Plays((BY_CODE["4D"],), player=0), dealer=1)
    later = log_of(nazareen(TALLY), "Cat 4D, Dan fined 5", TALLY, TALLY).book.lines_since(log.book)
    log = log.after(Record((allowed_once, *later[1:])))
    assert log.book.set_aside == 3
    assert "# set aside: Dan fined 5" in log.book.record()
    assert [hand["dealer"] for hand in summary_of(log)["hands"]] == ["Ann", "Cat"]


def test_history_keeps_what_was_undone_and_corrected():
    log = log_of(nazareen(), TALLY, "Cat 4D", "undo")
    old = OldHand(log.book, 1)
    log = log.after(old.correction(replace(old.draft, dealer=2)).action)
    corrected, undo, played, *_ = history(log, 0, 10)
    assert corrected.entries == (["Ann deals"], ["Cat deals"])
    assert (undo.words, played.undone) == ("Undone: Cat plays 4♦", True)


def test_a_heading_alone_leaves_undo_and_redo_as_they_were():
    log = log_of(nazareen(), TALLY, "undo", "hand 1", "redo")
    assert (log.version, log.table.totals[1]) == (5, 6)


def test_a_pasted_name_loses_the_marks_that_a_record_could_not_keep():
    assert renaming(log_of(nazareen()), 0, "\ufeff\u202aZoë\u202c").name == "Zoë"
