"""Whatever is done to a table, in whatever order."""

from dataclasses import replace

import pytest

from companion import Refusal
from companion.reports.history import describe, details, events
from companion.reports.summary import summary
from companion.scoring.basics.cards import BY_CODE
from companion.scoring.formats import stored
from companion.scoring.formats.rows import FORMAT
from companion.scoring.games.nazareen.entries import Plays
from companion.scoring.log.actions import Enter, Redo, Undo
from companion.scoring.log.book import Line
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.decisions import enter_text, rename
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Log
from tests.evenings import evening
from tests.support import TALLY, apply, log_of, nazareen, quick_then_soak, summary_of


@pytest.mark.parametrize("seed", quick_then_soak(range(30), 4))
def test_any_evening_keeps_the_invariants(seed):
    for before, log, _ in evening(seed):
        result, action = (
            summary_of(log),
            log.events.last.action,
        )  # Written and read, it is the same.
        assert log.book.set_aside == 0
        assert describe(log.last_event)
        details(log.last_event)
        for name, total in result["totals"].items():
            assert total == sum(hand["scores"].get(name, 0) for hand in result["hands"])
        if "owed" in result:
            assert sum(result["totals"].values()) == sum(result["owed"].values()) == 0
        if not isinstance(action, Undo):
            undone = log.apply(Undo())
            assert summary(undone.book) == summary(before.book)
            assert summary(undone.apply(Redo()).book) == result
    assert len(list(events(log, 0, 1000))) == log.version > 20


@pytest.mark.parametrize("seed", quick_then_soak(range(30, 45), 4))
def test_a_stored_log_folds_to_the_same_table(seed):
    *_, (_, log, _) = evening(seed)
    first, *rest = (stored.dump(event.action) for event in log.events)
    loaded = Log.begin(stored.load(first, None))
    for text in rest:
        loaded = loaded.apply(stored.load(text, log.game))
    assert loaded.book.record() == log.book.record()
    assert summary(loaded.book) == summary(log.book)


@pytest.mark.parametrize("seed", quick_then_soak(range(45, 60), 4))
def test_a_hand_corrected_to_itself_changes_no_score(seed):
    *_, (_, log, _) = evening(seed)
    for hand in log.table.hands:
        old = OldHand(log.book, hand.number)
        for draft in (old.draft, old.card_by_card_draft):
            result = summary(apply(log, correct_hand(old, draft)).book)
            assert result | {"settlement": None} == summary(log.book) | {"settlement": None}


def test_an_action_is_undone_whole_and_an_import_an_entry_at_a_time():
    log = log_of(nazareen("Ben 4D, Cat 5D"), "Dan 6D, Ann 7D", "undo")
    assert log.book.record().endswith("Cat plays 5D\n")
    assert log.apply(Undo()).book.record().endswith("Ben plays 4D\n")


def test_something_new_ends_redo():
    with pytest.raises(Refusal, match="nothing to redo"):
        log_of(nazareen(), "Ben 4D", "undo", "Ben 5D", "redo")


def test_a_rename_reaches_old_verdicts_and_frees_the_old_name():
    log = log_of(nazareen("Eve joins\nBen QD, Eve claims QD"))
    log = log.apply(rename(log, 4, "Eva"))
    log = log.apply(enter_text(log, "Eve joins"))
    result = summary_of(log)
    assert (result["players"][4:], result["claims"][0]["what"]) == (["Eva", "Eve"], "Eva claims Q♦")
    with pytest.raises(Refusal, match="Two players"):
        rename(log, 0, "EVA")


def test_stored_entries_name_no_player_and_pin_the_dealer():
    text = stored.dump(enter_text(log_of(nazareen("Cat deals")), "4D"))
    line = '{"kind":"play","cards":["4D"],"player":3,"dealer":2}'
    assert text == f'{{"format":{FORMAT},"action":"record","lines":[{line}]}}'


def test_a_table_opens_even_if_a_mended_rule_now_refuses_a_stored_entry():
    log = log_of(nazareen(TALLY))
    allowed_once = Line(Plays((BY_CODE["4D"],), player=0), dealer=1)
    later = log_of(nazareen(TALLY), "Cat 4D, Dan fined 5", TALLY, TALLY).book.lines_from(1)
    log = log.apply(Enter((allowed_once, *later[1:])))
    assert log.book.set_aside == 3
    assert "# set aside: Dan fined 5" in log.book.record()
    assert [hand["dealer"] for hand in summary_of(log)["hands"]] == ["Ann", "Cat"]


def test_history_keeps_what_was_undone_and_corrected():
    log = log_of(nazareen(), TALLY, "Cat 4D", "undo")
    old = OldHand(log.book, 1)
    log = apply(log, correct_hand(old, replace(old.draft, dealer=2)))
    (_, corrected, _), (_, undo, _), (_, _, play_is_undone), *_ = events(log, 0, 10)
    assert details(corrected) == ["Cat dealt, not Ann."]
    assert (describe(undo), play_is_undone) == ("Undone: Cat plays 4♦", True)


def test_a_heading_alone_leaves_undo_and_redo_as_they_were():
    log = log_of(nazareen(), TALLY, "undo", "hand 1", "redo")
    assert (log.version, log.table.totals[1]) == (5, 6)


def test_a_pasted_name_loses_the_marks_that_a_record_could_not_keep():
    assert rename(log_of(nazareen()), 0, "\ufeff\u202aZoë\u202c").name == "Zoë"


def test_a_rename_replays_nothing_and_outlasts_a_correction_before_the_join():
    log = log_of(nazareen(f"{TALLY}\nEve joins"))
    renamed = log.apply(rename(log, 4, "Eva"))
    assert renamed.book.steps is log.book.steps
    log = renamed.apply(rename(renamed, 0, "Eve"))
    old = OldHand(log.book, 1)
    log = apply(log, correct_hand(old, replace(old.draft, dealer=2)))
    assert summary_of(log)["players"] == ["Eve", "Ben", "Cat", "Dan", "Eva"]
