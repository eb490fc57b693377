from dataclasses import replace

import pytest

from companion import Refusal
from companion.scoring.cards import BY_CODE
from companion.scoring.corrections import OldHand, handed_back
from companion.scoring.nazareen import mending
from companion.scoring.settlement import Payment
from tests.support import hearts, log_of, nazareen, summary_of

TALLY = "tally: Ann 1, Ben 0, Cat 2, Dan 3\n"
BIG_HAND = "scores: Ann 25, Ben 0, Cat 0, Dan 1\n"
SMALL_HAND = "scores: Ann 0, Ben 13, Cat 13, Dan 0\n"


def correct(record, number, how):
    """`how` is the hand's new text, or makes a draft from the old hand."""
    log = log_of(record)
    old = OldHand(log.book, number)
    correction = old.correction(old.read(how) if isinstance(how, str) else how(old))
    log = log.after(correction.action)
    assert log.book.record() == correction.after.record()
    return correction, summary_of(log)


def body(correction):
    return correction.after.record().partition("hand 1\n")[2].split("\n")[:-1]


def test_other_hands_keep_their_dealers():
    _, result = correct(nazareen(TALLY * 3), 1, "Cat deals\n" + TALLY)
    assert [hand["dealer"] for hand in result["hands"]] == ["Cat", "Ben", "Cat"]


def test_what_happened_at_the_table_during_the_hand_stays():
    correction, _ = correct(nazareen("Ben 4D, Eve joins, Ann pays Ben 1\n" + TALLY), 1, TALLY)
    assert body(correction) == [TALLY.strip(), "Eve joins", "Ann pays Ben 1"]


def test_a_hand_that_can_no_longer_be_played_goes_with_its_rulings():
    record = hearts(BIG_HAND + SMALL_HAND * 2 + "Dan fined 7", "target=50")
    correction, result = correct(record, 2, BIG_HAND)
    assert [step.words for step in correction.casualties] == [SMALL_HAND.strip(), "Dan fined 7"]
    assert list(result["totals"].values()) == [50, 0, 0, 2]


def test_real_coins_are_handed_back():
    correction, _ = correct(nazareen(TALLY, "stakes=coins"), 1, TALLY.replace("3", "1"))
    assert handed_back(correction.before.table, correction.after.table) == (Payment(1, 3, 2),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Nothing would be left"),
        ("Ben 4D", "unfinished"),
        (TALLY * 2, "hand 2 alone"),
        ("Ann challenges Ben\n" + TALLY, "hand 2 alone"),
        (TALLY + "Ann pays Ben 1", "on its own"),
        (TALLY + "void hand 2", "on its own"),
        ("Eve deals\n" + TALLY, "not dealt into"),
        (TALLY + "Eve challenges Ann", "not yet joined"),
    ],
)
def test_a_correction_is_exactly_one_whole_hand(text, words):
    with pytest.raises(Refusal, match=words):
        correct(nazareen(TALLY + "Ann deals\n" + TALLY * 2 + "Eve joins"), 2, text)


def test_swapping_two_cards_in_hearts_passes_the_lead():
    kc, five = BY_CODE["KC"], BY_CODE["5C"]
    correction, _ = correct(
        hearts("Ann 2C 5C KC 3C\nCat 4S"),
        1,
        lambda old: old.loose_draft.swapping({kc: five, five: kc}),
    )
    assert body(correction)[1:] == ["Ben plays KC", "Cat plays 5C", "Dan plays 3C", "Ben plays 4S"]


def test_a_mended_lead_carries_its_run_along():
    def mend(old):
        return mending.with_card(old.loose_draft, old.hand, BY_CODE["4D"], BY_CODE["4H"])

    correction, _ = correct(nazareen("Ben 4D, Cat 5D 9S"), 1, mend)
    assert body(correction) == ["Ben plays 4H", "Cat plays 5H", "Cat plays 9S"]


def test_a_mended_player_or_dealer_passes_the_lead():
    record = nazareen("Ben 4D, Cat 5D 9S")
    correction, _ = correct(record, 1, lambda old: old.loose_draft.played_by(BY_CODE["5D"], 3))
    assert body(correction)[1:] == ["Dan plays 5D", "Dan plays 9S"]
    correction, _ = correct(record, 1, lambda old: replace(old.loose_draft, dealer=3))
    assert body(correction)[:2] == ["Dan deals", "Ann plays 4D"]


def test_cards_thrown_away_for_a_tally_leave_the_special_ones_and_the_fines():
    def mend(old):
        return mending.with_result(
            old.draft, old.hand, old.read(TALLY).entries[0], keep_cards=False
        )

    record = nazareen("Ben QD, Ben claims QD, Ben JC, Ann QC, Dan fined 1", "missed-payments=on")
    correction, _ = correct(record, 1, mend)
    assert body(correction) == ["Ben collects QD", "Ben misses JC", TALLY.strip(), "Dan fined 1"]


def test_taking_a_special_card_out_leaves_later_rulings_in_their_hand():
    def mend(old):
        return mending.with_special(old.draft, old.hand, BY_CODE["QD"], None)

    _, result = correct(nazareen(TALLY + "Cat collects QD, Dan fined 1\n" + TALLY), 2, mend)
    assert [hand["scores"]["Dan"] for hand in result["hands"]] == [-3, -6]


def test_a_misdeal_stays_void_when_the_hands_before_it_are_renumbered():
    later = "rules: target=100\n" + BIG_HAND + "void hand 4\nAnn fined 1\n" + SMALL_HAND
    correction, result = correct(
        hearts(BIG_HAND + SMALL_HAND * 2 + later, "target=50"), 2, BIG_HAND
    )
    assert [step.words for step in correction.casualties] == [SMALL_HAND.strip(), "Ann fined 1"]
    assert list(result["totals"].values()) == [50, 13, 13, 2]


def test_a_misdeal_that_could_no_longer_be_dealt_is_not_asked_about():
    correction, result = correct(
        hearts(BIG_HAND + "Ann 2C\nvoid hand 2\nAnn fined 1", "target=26"), 1, lambda old: old.draft
    )
    assert (correction.casualties, result["totals"]["Ann"]) == ((), 26)


def test_a_dealer_that_the_export_must_name_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr("companion.scoring.limits.MAX_ENTRIES", 3)
    with pytest.raises(Refusal, match="at most 3 entries"):
        correct(nazareen(TALLY * 3), 1, "Cat deals\n" + TALLY)
