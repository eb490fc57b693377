"""With real coins, people who do as they are told hold just what the book says."""

import re
from collections import Counter

import pytest

from companion.reports.history import handover
from companion.scoring.log.actions import Correct, Rename
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.decisions import enter_text, refund_voids
from companion.scoring.log.drafts import OldHand
from companion.web.table.handover import coins_to_hand_over
from tests.evenings import COINS, evening
from tests.support import FOUR, apply, log_of, nazareen, quick_then_soak, summary_of

FIVE = [*FOUR, "Eve"]
ANN_OUT = "tally: Ann 0, Ben 1, Cat 1, Dan 1, Eve {}\n"


def said(log):
    return handover(log.last_event)


def obey(log, purses):
    """Move coins as the sentence on the screen says. It shares no code with what wrote it."""
    tables = (log.last_event.before.book.table, log.table)
    table = max(tables, key=lambda table: len(table.hands))
    words = said(log)
    if each := re.fullmatch(r"Pay (\w+) (\d+) coins? each", words):
        payments = [("everyone", *each.groups())]
    else:
        payments = re.findall(r"(\w+) pays (\w+) (\d+) coin", words)
    for payer, payee, coins in payments:
        dealt_in = {table.names[p] for p in table.hands.last.players} - {payer, payee}
        for one in dealt_in if payer == "everyone" else [payer]:
            for other in dealt_in if payee == "everyone" else [payee]:
                purses.update({one: -int(coins), other: int(coins)})


def on_the_tiles(log):
    shown, coins = coins_to_hand_over(log), Counter()
    for amounts in (shown.gains, shown.fines):
        coins.update({log.table.names[player]: n for player, n in amounts.items()})
    return coins


def is_late_fine(before, log):
    """Whether the records differ only in fines, and those follow the latest hand's result."""
    (was, old), (now, new) = (
        each.book.record().rpartition("\nhand ")[::2] for each in (before, log)
    )
    changed = {*Counter(old.splitlines()).items()} ^ {*Counter(new.splitlines()).items()}
    is_fine = all("fined" in line for line, _ in changed)
    return is_fine and was == now and not before.table.open_hand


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
            held = purses.copy()
            obey(log, purses)
            moved = Counter({name: purses[name] - held[name] for name in purses})
            if is_late_fine(before, log):
                moved.update(on_the_tiles(before))  # The hand's own coins stay in view.
            assert on_the_tiles(log) == moved
            announcements += bool(said(log))
        assert {name: purses[name] + owed for name, owed in result["owed"].items()} == result[
            "totals"
        ]
    assert announcements > 3


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["Cat collects QD"], "Pay Cat 3 coins each"),
        (
            ["Cat collects QD", ANN_OUT.format(4)],
            "Ben pays Ann 1 coin, Cat pays Ann 1 coin, Dan pays Ann 1 coin"
            " and Eve pays Ann 4 coins",
        ),
        (["dealt", "Dan fined 2"], "Dan pays everyone 2 coins (8 coins in all)"),
        (["Cat collects QD", "void hand 1"], "Cat pays everyone 3 coins (12 coins in all)"),
        (["Cat collects QD", "undo"], "Cat pays everyone 3 coins (12 coins in all)"),
        (["Cat collects QD", "undo", "redo"], "Pay Cat 3 coins each"),
        (["Cat collects QD", "Ann challenges Ben", "undo"], ""),
        (["Cat collects QD", "Cat claims 3 from Dan"], ""),
        (
            ["Cat collects QD", "Cat claims 3 from Dan", "void hand 1"],
            "Cat pays Ann 3 coins, Cat pays Ben 3 coins and Cat pays Eve 3 coins",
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
        ("Ann claims 4 from Eve, Eve pays Ann 4", 3, "Ann pays Eve 1 coin", 0),
        ("Ann claims 4 from Eve", 3, "", -3),
        ("Ann claims 4 from Eve, Eve pays Ann 2", 1, "Ann pays Eve 1 coin", 0),
        ("Ann claims 4 from Eve", 5, "Eve pays Ann 1 coin", -4),
        ("Ann claims 5 from Eve", 5, "Eve pays Ann 1 coin", 0),
        ("", 3, "Ann pays Eve 1 coin", 0),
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
    assert (said(log), set(log.table.ledger.owed)) == (
        "Cat pays everyone 3 coins (9 coins in all)",
        {0},
    )


@pytest.mark.parametrize(
    ("story", "words", "refunds"),
    [
        (
            "Ann claims 4 from Eve\n" + ANN_OUT.format(2) + "Ann claims 1 from Ben, Eve pays Ann 4",
            "Ann pays Eve 1 coin",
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
