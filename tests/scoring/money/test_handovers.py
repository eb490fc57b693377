"""With real coins, people who do as they are told hold just what the book says."""

import re
from collections import Counter

import pytest

from companion.reports.history import handovers as announced
from companion.scoring.log.actions import Correct, Rename
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.decisions import enter_text, refund_voids
from companion.scoring.log.drafts import OldHand
from tests.evenings import COINS, evening
from tests.support import FOUR, apply, log_of, nazareen, quick_then_soak, summary_of

FIVE = [*FOUR, "Eve"]
ANN_OUT = "tally: Ann 0, Ben 1, Cat 1, Dan 1, Eve {}\n"


def said(log):
    return " ".join(announced(log.last_event))


def obey(log, purses):
    """Move coins as the sentence on the screen says. It shares no code with what wrote it."""
    tables = (log.last_event.before.book.table, log.table)
    table = max(tables, key=lambda table: len(table.hands))
    for sentence in filter(None, said(log).rstrip(".").split(". ")):
        one, verb, rest = sentence.split(" ", 2)
        if single := re.fullmatch(r"([A-Z]\w+) (\d+)", rest):
            rest = f"{single[2]} to {single[1]}"
        for coins, others in re.findall(r"(\d+) (?:each )?(?:from|to) (.+?)(?=, \d|$)", rest):
            dealt_in = [table.names[p] for p in table.hands.last.players if table.names[p] != one]
            for other in dealt_in if others == "each" else re.split(", | and ", others):
                moved = int(coins) * (1 if verb == "gets" else -1)
                purses.update({one: moved, other: -moved})


def statements(log):
    """The coins that the table itself has said were handed over, or were not."""
    names, moved = log.table.names, Counter()
    for entry in (step.line.entry for step in log.book.steps):
        if entry.kind == "pays":
            moved.update({names[entry.payee]: entry.coins, names[entry.payer]: -entry.coins})
    for hand in log.table.hands:
        for (payer, payee), coins in hand.claimed_coins.items():
            moved.update({names[payee]: -coins, names[payer]: coins})
    return moved


@pytest.mark.parametrize("seed", quick_then_soak(range(200, 208), 2))
def test_the_handovers_announced_and_what_is_owed_always_make_the_totals(seed):
    purses, announcements, result = Counter(), 0, summary_of(log_of(COINS))
    for before, log, _ in evening(seed, COINS, taps=170):
        event, was, result = log.last_event, result, summary_of(log)
        if isinstance((event.subject or event).action, Rename):
            purses = Counter(
                dict(zip(log.table.names, map(purses.__getitem__, before.table.names), strict=True))
            )
        elif Counter(result["totals"]) == Counter(was["totals"]):
            assert not said(log)
            purses.update(statements(log))
            purses.subtract(statements(before))
        else:
            obey(log, purses)
            announcements += bool(said(log))
        assert {name: purses[name] + owed for name, owed in result["owed"].items()} == result[
            "totals"
        ]
    assert announcements > 3


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["Cat collects QD"], "Cat gets 3 from each."),
        (
            ["Cat collects QD", ANN_OUT.format(4)],
            "Ann gets 1 each from Ben, Cat and Dan, 4 from Eve.",
        ),
        (["dealt", "Dan fined 2"], "Dan hands 2 to each."),
        (["Cat collects QD", "void hand 1"], "Cat hands 3 to each."),
        (["Cat collects QD", "undo"], "Cat hands 3 to each."),
        (["Cat collects QD", "undo", "redo"], "Cat gets 3 from each."),
        (["Cat collects QD", "Ann challenges Ben", "undo"], ""),
        (["Cat collects QD", "Cat claims 3 from Dan"], ""),
        (
            ["Cat collects QD", "Cat claims 3 from Dan", "void hand 1"],
            "Cat hands 3 each to Ann, Ben and Eve.",
        ),
    ],
)
def test_every_change_says_once_what_is_due_now(texts, words):
    assert said(log_of(nazareen(rules="stakes=coins", players=FIVE), *texts)) == words


def test_nothing_is_handed_over_on_a_tab():
    assert said(log_of(nazareen(), "Cat collects QD")) == ""


@pytest.mark.parametrize(
    ("story", "left", "words", "eve_is_owed"),
    [
        ("Ann claims 4 from Eve, Eve pays Ann 4", 3, "Ann hands Eve 1.", 0),
        ("Ann claims 4 from Eve", 3, "", -3),
        ("Ann claims 4 from Eve, Eve pays Ann 2", 1, "Ann hands Eve 1.", 0),
        ("Ann claims 4 from Eve", 5, "Eve hands Ann 1.", -4),
        ("Ann claims 5 from Eve", 5, "Eve hands Ann 1.", 0),
        ("", 3, "Ann hands Eve 1.", 0),
    ],
)
def test_a_corrected_tally_is_netted_against_claims_and_payments(story, left, words, eve_is_owed):
    log = log_of(nazareen(ANN_OUT.format(4) + story, "stakes=coins", FIVE))
    old = OldHand(log.book, 1)
    log = apply(
        log, correct_hand(old, old.draft.with_result(*old.read(ANN_OUT.format(left)).entries))
    )
    assert isinstance(log.last_event.action, Correct)
    assert (said(log), summary_of(log)["owed"]["Eve"]) == (words, eve_is_owed)


def test_a_void_on_the_screens_gives_back_what_was_paid_on_its_debts():
    log = log_of(nazareen("Cat collects QD, Cat claims 3 from Dan, Dan pays Cat 3", "stakes=coins"))
    log = log.apply(refund_voids(log, enter_text(log, "void hand 1")))
    assert (said(log), set(log.table.ledger.owed)) == ("Cat hands 3 to each.", {0})


@pytest.mark.parametrize(
    ("story", "words", "refunds"),
    [
        (
            "Ann claims 4 from Eve\n" + ANN_OUT.format(2) + "Ann claims 1 from Ben, Eve pays Ann 4",
            "Ann hands Eve 1.",
            1,
        ),
        (
            "Ann claims 4 from Eve\ntally: Ann 4, Ben 1, Cat 1, Dan 1, Eve 0\n"
            "Eve claims 4 from Ann",
            "",
            0,
        ),
        ("Eve fined 3, Ann claims 4 from Eve", "", 0),
    ],
    ids=["beside another debt", "nobody has paid", "the debt shrinks first"],
)
def test_coins_go_back_only_where_they_were_really_paid(story, words, refunds):
    log = log_of(nazareen(ANN_OUT.format(4) + story, "stakes=coins", FIVE))
    old = OldHand(log.book, 1)
    log = apply(log, correct_hand(old, old.draft.with_result(*old.read(ANN_OUT.format(3)).entries)))
    assert (said(log), log.book.record().count("Ann pays Eve")) == (words, refunds)
