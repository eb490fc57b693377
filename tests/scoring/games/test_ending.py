"""Ending a match of Hearts early, or after a set number of hands."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion import Refusal
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.corrections import correct_hand, insert_hand
from companion.scoring.log.decisions import enter_text
from companion.scoring.log.drafts import OldHand
from tests.evenings import some_proposal, some_result
from tests.support import apply, hearts, log_of, nazareen, refusal, scored, summary_of

HAND = "scores: Ann 15, Ben 6, Cat 4, Dan 1\n"
TIED = "scores: Ann 20, Ben 6, Cat 0, Dan 0\n"


@pytest.mark.parametrize(
    ("body", "rules", "winners"),
    [
        (HAND + "match ends\nDan fined 9", "", ["Cat"]),
        (HAND + "match ends\nrules: target=500, hands=9", "", ["Dan"]),
        (HAND * 2 + "match ends\nvoid hand 2", "", ["Dan"]),
        (HAND + "match ends\nvoid hand 1", "", []),
        (HAND, "hands=2", []),
        (HAND + "Ann 2C", "hands=2", []),
        (HAND * 2 + "rules: hands=1", "", ["Dan"]),
        (HAND + "rules: hands=off", "hands=1", []),
        (HAND + "void hand 1", "hands=1", []),
        (HAND, "hands=9, target=15", ["Dan"]),
        (TIED, "hands=1", ["Cat", "Dan"]),
        (TIED, "hands=1, tie=play-on", []),
        (TIED + HAND, "hands=1, tie=play-on", ["Dan"]),
        (TIED + "match ends", "hands=1, tie=play-on", ["Cat", "Dan"]),
    ],
)
def test_who_has_won(body, rules, winners):
    result = scored(hearts(body, rules))
    assert (result["winners"], result["finished"]) == (winners, bool(winners))


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (hearts("match ends"), "no-hand"),
        (hearts(HAND + "Ann 2C\nmatch ends"), "hand-open"),
        (hearts(HAND + "match ends\nmatch ends"), "match-over"),
        (hearts("", "hands=0"), "bad-option-value"),
        (hearts("", "hands=101"), "bad-option-value"),
        (nazareen("", "hands=3"), "unknown-option"),
    ],
)
def test_what_is_refused(record, code):
    assert refusal(record).code == code


def test_a_player_may_be_called_by_the_new_words():
    players = ["Match", "Ends", "Match Ends"]
    record = hearts("scores: Match 15, Ends 6, Match Ends 5\nmatch ends", players=players)
    assert scored(record)["winners"] == ["Match Ends"]


def test_an_undo_reopens_the_match_and_a_correction_does_not():
    log = log_of(hearts(HAND * 2), "match ends")
    old = OldHand(log.book, 2)
    corrected = apply(log, correct_hand(old, old.read("scores: Ann 0, Ben 0, Cat 1, Dan 25")))
    assert summary_of(corrected)["winners"] == ["Cat"]
    assert not summary_of(log.apply(enter_text(log, "undo")))["finished"]


def test_removing_a_hand_brings_back_no_hand_that_was_voided_after_the_finish():
    log = log_of(hearts(HAND * 2 + "match ends\nvoid hand 2"))
    old = OldHand(log.book, 1)
    assert summary_of(apply(log, correct_hand(old, replace(old.draft, entries=()))))["hands"] == []


@pytest.mark.parametrize(("keep", "hands", "limit"), [(True, 3, 3), (False, 2, 2)])
def test_a_forgotten_hand_in_a_full_match_asks_about_the_last_hand(keep, hands, limit):
    log = log_of(hearts(HAND * 2, "hands=2"))
    old = OldHand(log.book, 1)
    proposal = insert_hand(old, old.read(TIED))
    assert proposal.ending.needed == {"hands": "3"}
    table = apply(log, proposal, keep_later=keep).table
    assert (len(table.hands), table.hand_limit, bool(table.winners)) == (hands, limit, True)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_limits_a_correction_that_keeps_later_hands_loses_none(seed):
    rng, log, corrections = random.Random(seed), log_of(hearts(HAND, "hands=3, target=40")), 0
    for _ in range(60):
        changes = [f"rules: hands={rng.choice([2, 4, 6, 'off'])}", f"rules: target={seed * 9 + 30}"]
        texts = [*changes, *[some_result(rng, log.table, range(4))] * 3, "match ends", "undo"]
        with suppress(Refusal):
            log = log.apply(enter_text(log, rng.choice(texts)))
        with suppress(Refusal):
            if log.table.hands and rng.random() < 0.5:
                proposal = replace(some_proposal(rng, log), keep_rulings=True)
                after = apply(log, proposal, keep_later=True)
                change = {"inserted": 1, "removed": -1}.get(proposal.scope.value, 0)
                assert len(summary_of(after)["hands"]) == len(log.table.hands) + change
                assert after.book.set_aside == 0
                log, corrections = after, corrections + 1
    assert corrections > 3


@pytest.mark.parametrize(
    ("body", "usual"),
    [
        ("hand 1\nrules: target=50, hands=4\n" + HAND, ("50", "4")),
        (HAND + "rules: target=16", ("100", "off")),
        (HAND + "rules: target=30, hands=2\n" + HAND, ("100", "off")),
    ],
)
def test_only_the_limits_that_a_match_began_with_count_as_usual(body, usual):
    options = Scorecard.of(log_of(hearts(body))).options
    assert (options["target"], options["hands"]) == usual
