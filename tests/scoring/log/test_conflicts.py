"""Judging a late tap, with no forms and no database. Version 1 is the record that begins a log."""

import random
from contextlib import suppress

import pytest

from companion import Refusal
from companion.scoring.log.actions import Undo
from companion.scoring.log.conflicts import Clash, DiscardedTap, Duplicate, IncomingTap
from companion.scoring.log.corrections import insert_hand
from companion.scoring.log.decisions import enter_text, rename
from companion.scoring.log.drafts import OldHand
from tests.evenings import evening, some_result
from tests.support import TALLY, apply, hearts, log_of, nazareen, quick_then_soak

OTHER_TALLY = "tally: Ann 4, Ben 0, Cat 2, Dan 3"


def conflict(incoming, text):
    return incoming.find_conflict(lambda log: enter_text(log, text))


def test_a_tap_at_an_unchanged_table_is_not_even_read():
    assert (
        IncomingTap(log_of(nazareen(), TALLY), seen=2).find_conflict(lambda _: pytest.fail("read"))
        is None
    )


def test_a_tap_from_a_later_version_than_the_table_has_is_held():
    held = conflict(IncomingTap(log_of(nazareen()), seen=2), TALLY)
    assert (type(held), held.events) == (Clash, ())


def test_the_same_entry_from_another_phone_is_found_at_its_own_version():
    log = log_of(nazareen(), "Dan pays Ben 1", TALLY, "Cat 4D")
    found = conflict(IncomingTap(log, seen=1), TALLY)
    assert (type(found), found.log.version) == (Duplicate, 3)


def test_one_result_said_in_two_ways_is_the_same_result():
    log = log_of(hearts(), "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1")
    found = conflict(IncomingTap(log, seen=1), "scores: Ann 15, Ben 6, Cat 4, Dan 1")
    assert type(found) is Duplicate


def test_a_held_tap_names_only_the_event_that_is_in_its_way():
    log = log_of(nazareen(), "Dan pays Ben 1", TALLY, "Cat pays Ben 1")
    assert conflict(IncomingTap(log, seen=1), OTHER_TALLY).events == [log.at(3).last_event]


def test_a_tap_for_a_hand_that_has_ended_names_that_hand():
    assert conflict(IncomingTap(log_of(nazareen(), TALLY), seen=1), "Cat collects QD").hand == 1


@pytest.mark.parametrize(
    "theirs", [["Dan pays Ben 1"], [OTHER_TALLY, "undo"], [OTHER_TALLY, "undo", "redo", "undo"]]
)
def test_what_is_about_something_else_or_was_taken_back_is_not_in_the_way(theirs):
    assert conflict(IncomingTap(log_of(nazareen(), *theirs), seen=1), TALLY) is None


def test_the_owners_own_tap_is_no_rival_until_someone_else_undoes_it():
    log = log_of(nazareen(), TALLY)
    assert conflict(IncomingTap(log, seen=1, own=[2]), TALLY) is None
    assert type(conflict(IncomingTap(log.apply(Undo()), seen=1, own=[2]), TALLY)) is Clash


@pytest.mark.parametrize(
    ("since", "own", "expected"),
    [
        (["Dan pays Ben 1"], [2], type(None)),
        (["Dan pays Ben 1"], [], Clash),
        (["undo"], [], Duplicate),
        (["undo", "Cat collects QD"], [], Duplicate),
        (["Dan pays Ben 1", "Cat pays Ben 1"], [2], Clash),
    ],
)
def test_an_undo_never_takes_back_what_its_owner_has_not_seen(since, own, expected):
    assert type(conflict(IncomingTap(log_of(nazareen(TALLY), *since), 1, own), "undo")) is expected


@pytest.mark.parametrize(
    ("knew", "hand"),
    [
        ({}, 1),
        ({"own": [2]}, 2),
        ({"own": [2, 3]}, 3),
        ({"own": [2, DiscardedTap(5)]}, 5),
        ({"own": [2], "playing": 4}, 4),
    ],
)
def test_the_hand_in_play_follows_from_what_the_owner_knew(knew, hand):
    assert IncomingTap(log_of(nazareen(), TALLY, TALLY), seen=1, **knew).hand == hand


def test_the_owners_correction_moves_their_hand_on_only_by_what_it_adds():
    log = log_of(nazareen(TALLY), TALLY)
    old = OldHand(log.book, 1)
    log = apply(log, insert_hand(old, old.read(TALLY)))
    assert (log.table.current_number, IncomingTap(log, seen=1, own=[3]).hand) == (4, 3)


def test_a_form_is_known_as_it_was_drawn_with_only_its_owners_changes():
    log = log_of(nazareen())
    for player, name in ((0, "Mine"), (1, "Theirs")):
        log = log.apply(rename(log, player, name))
    known = IncomingTap(log, seen=1, own=[2]).as_known(
        1, lambda log: dict(enumerate(log.table.names))
    )
    assert list(known.values()) == ["Mine", "Ben", "Cat", "Dan"]


@pytest.mark.parametrize("seed", quick_then_soak(range(400, 420), 4))
def test_a_result_that_is_let_through_late_goes_into_the_hand_that_it_was_meant_for(seed):
    rng, let_through, stopped = random.Random(seed), 0, 0
    for _, log, _ in evening(seed):
        seen = log.at(rng.randint(max(1, log.version - 3), log.version))
        hand = seen.table.open_hand
        text = some_result(rng, seen.table, hand.players if hand else seen.table.seating.seated)
        with suppress(Refusal):
            meant, now = (each.apply(enter_text(each, text)) for each in (seen, log))
            if conflict(IncomingTap(log, seen.version), text):
                stopped += 1
            else:
                let_through += seen is not log
                assert len(now.table.hands) == len(meant.table.hands), text
    assert min(let_through, stopped) > 0
