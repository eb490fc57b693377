from collections import Counter
from dataclasses import replace

import pytest

from companion import Refusal
from companion.scoring.basics.cards import BY_CODE
from companion.scoring.games.hearts.corrections import HeartsMender
from companion.scoring.games.nazareen import corrections as in_nazareen
from companion.scoring.games.nazareen.corrections import NazareenMender
from companion.scoring.games.nazareen.entries import Collects
from companion.scoring.log.actions import LetStand, Scope
from companion.scoring.log.corrections import correct_hand, insert_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.mending import Mend, Slip
from tests.evenings import evening
from tests.support import apply, body, hearts, log_of, nazareen, quick_then_soak, summary_of

TALLY = "tally: Ann 1, Ben 0, Cat 2, Dan 3\n"
BIG_HAND = "scores: Ann 25, Ben 0, Cat 0, Dan 1\n"
SMALL_HAND = "scores: Ann 0, Ben 13, Cat 13, Dan 0\n"
REVOKE = "Ann 2C 5D KC 3C\nCat 4C 6C 7C 9C\n"
ALL_TAKEN = "Ann 2C 3C 4C 5C, 2H 3H 4H 5H, 6H 7H 8H 9H, 10H JH QH KH, AH QS 2S 3S\n"
FINISH = "tally: Ann 5 QS, Ben 4, Cat 4, Dan 0\n"


def propose(record, number, how):
    """`how` is the hand's new text, or makes a draft from the old hand."""
    log = log_of(record)
    old = OldHand(log.book, number)
    return log, correct_hand(old, old.read(how) if isinstance(how, str) else how(old))


def correct(record, number, how, **answers):
    log = apply(*propose(record, number, how), **answers)
    return body(log), summary_of(log)


def totals(result):
    return list(result["totals"].values())


def swapping(one, other):
    return lambda old: old.card_by_card_draft.swap(
        {BY_CODE[one]: BY_CODE[other], BY_CODE[other]: BY_CODE[one]}
    )


def test_other_hands_keep_their_dealers():
    _, result = correct(nazareen(TALLY * 3), 1, "Cat deals\n" + TALLY)
    assert [hand["dealer"] for hand in result["hands"]] == ["Cat", "Ben", "Cat"]


def test_what_happened_at_the_table_during_the_hand_stays():
    lines, _ = correct(nazareen("Ben 4D, Eve joins, Ann pays Ben 1\n" + TALLY), 1, TALLY)
    assert lines == [TALLY.strip(), "Eve joins", "Ann pays Ben 1"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ben 4D", "unfinished"),
        (TALLY * 2, "one hand alone"),
        (TALLY + "Ann pays Ben 1", "on its own"),
        (TALLY + "void hand 2", "on its own"),
        ("Eve deals\n" + TALLY, "not dealt into"),
        (TALLY + "Eve challenges Ann", "not yet joined"),
    ],
)
def test_a_correction_is_exactly_one_whole_hand(text, words):
    with pytest.raises(Refusal, match=words):
        correct(nazareen(TALLY + "Ann deals\n" + TALLY * 2 + "Eve joins"), 2, text)


def test_a_ruling_may_come_before_the_result():
    lines, _ = correct(nazareen(TALLY), 1, "Ann challenges Ben\n" + TALLY)
    assert lines == ["dealt", "Ann challenges Ben", TALLY.strip()]


def test_an_old_hand_is_removed_and_the_others_keep_their_dealers():
    _, result = correct(hearts(BIG_HAND + SMALL_HAND + "Ann fined 1\n" + BIG_HAND), 2, "")
    assert ([hand["dealer"] for hand in result["hands"]], totals(result)) == (
        ["Ann", "Cat"],
        [50, 0, 0, 2],
    )


def test_a_forgotten_hand_goes_in_before_another():
    log = log_of(hearts(BIG_HAND * 2 + "Ann 2C"))
    following = OldHand(log.book, 2)
    hands = summary_of(apply(log, insert_hand(following, following.read(SMALL_HAND))))["hands"]
    assert [(hand["dealer"], hand["scores"]["Ben"]) for hand in hands] == [
        ("Ann", 0), ("Ben", 13), ("Ben", 0), ("Cat", 0),
    ]  # fmt: skip


def test_a_foul_that_was_let_stand_follows_its_hand():
    log = log_of(hearts(BIG_HAND + REVOKE)).apply(LetStand(2, 1, "revoke", BY_CODE["5D"]))
    first = OldHand(log.book, 1)
    for proposal in (correct_hand(first, first.read("")), insert_hand(first, first.draft)):
        assert apply(log, proposal).open_fouls == []


@pytest.mark.parametrize(
    ("record", "lines"),
    [
        ("Cat collects QD", []),
        ("Cat collects QD, Dan fined 1", ["dealt", "Dan fined 1"]),
        ("Cat collects QD, Dan fined 1\n" + TALLY, ["dealt", "Dan fined 1", TALLY.strip()]),
    ],
)
def test_a_special_card_is_taken_out_and_leaves_later_rulings_in_their_hand(record, lines):
    def without_the_queen(old):
        return in_nazareen.with_special(old.draft, old.hand, BY_CODE["QD"], None)

    assert correct(nazareen(TALLY + record), 2, without_the_queen)[0] == [TALLY.strip(), *lines]


def test_an_unchanged_special_card_overturns_no_claim():
    def the_same(old):
        return in_nazareen.with_special(
            old.draft, old.hand, BY_CODE["QD"], Collects(2, BY_CODE["QD"])
        )

    for start in ("Cat collects QD", "Cat misses QD, Cat claims QD in time"):
        record = nazareen(
            f"{start}, Cat claims 3 from Dan\n{TALLY}", "stakes=coins, missed-payments=on"
        )
        assert correct(record, 1, the_same)[1] == summary_of(log_of(record))


# The end of the match.


def test_a_target_that_the_table_raised_later_keeps_every_hand():
    first = "tally: Ann 0 QS, Ben 12, Cat 1, Dan 0\n"
    to_88 = first + "scores: Ann 0, Ben 15, Cat 6, Dan 5\n" * 5 + "Ben fined 1\n"
    later = "scores: Ann 0, Ben 15, Cat 6, Dan 5\nrules: target=150\n" + SMALL_HAND * 2
    log, proposal = propose(hearts(to_88 + later), 1, "tally: Ann 0, Ben 12 QS, Cat 1, Dan 0")
    assert (proposal.ending, proposal.correction().raised_to) == (None, {"target": "150"})
    result = summary_of(apply(log, proposal))
    assert (len(result["hands"]), result["totals"]["Ben"], result["finished"]) == (9, 142, False)


@pytest.mark.parametrize(
    ("keep", "hands", "target"), [(True, 4, 51), (False, 2, 50)], ids=["kept", "dropped"]
)
def test_where_the_match_would_have_ended_the_table_chooses(keep, hands, target):
    log, proposal = propose(
        hearts(BIG_HAND + SMALL_HAND * 3 + "Dan fined 7", "target=50"), 2, BIG_HAND
    )
    assert ([hand.number for hand in proposal.ending.later], proposal.ending.needed) == (
        [3, 4],
        {"target": "51"},
    )
    with pytest.raises(ValueError, match="not been asked"):
        proposal.correction()
    table = apply(log, proposal, keep_later=keep).table
    assert (len(table.hands), table.target) == (hands, target)


def test_nothing_is_dropped_from_the_middle_if_a_later_target_was_too_low():
    record = hearts(BIG_HAND + SMALL_HAND * 2 + "rules: target=45\n" + SMALL_HAND, "target=50")
    log, proposal = propose(record, 2, BIG_HAND)
    assert len(apply(log, proposal, keep_later=False).table.hands) == 2
    assert len(apply(log, proposal, keep_later=True).table.hands) == 4


def test_a_misdeal_that_could_no_longer_be_dealt_is_not_asked_about():
    record = hearts(BIG_HAND + "Ann 2C\nvoid hand 2\nAnn fined 1", "target=26")
    assert correct(record, 1, lambda old: old.draft)[1]["totals"]["Ann"] == 26


@pytest.mark.parametrize("seed", quick_then_soak([1113, *range(100, 124)], 5))
def test_no_correction_loses_a_hand_unasked(seed):
    def seating(hand, names, scope):
        ring = [names[player] for player in hand.players]
        first = ring.index(min(ring))
        return sorted(ring) if scope is Scope.SEATS else ring[first:] + ring[:first]

    def hands(log, scope):
        """What must stay of each hand. Seats in a new order change the dealers and the tricks."""
        names = log.table.names
        return [
            (seating(hand, names, scope), hand.finished)
            + (() if scope is Scope.SEATS else (names[hand.dealer], hand.options.get("slam")))
            for hand in log.table.hands
        ]

    met = Counter()
    for before, log, proposal in evening(seed, taps=170):
        if proposal is None:
            continue
        scope, number = proposal.scope, proposal.number
        old, new = hands(before, scope), hands(log, scope)
        if proposal.ending and not proposal.keep_later:
            del old[-len(proposal.ending.later) :]
        if scope in (Scope.HAND, Scope.REMOVED):
            del old[number - 1]
        if scope in (Scope.HAND, Scope.INSERTED):
            del new[number - 1]
        assert [hand[:1] + hand[2:] for hand in new] == [hand[:1] + hand[2:] for hand in old]
        assert all(finished for _, finished, *_ in hands(log, scope)[:-1])
        met[scope] += 1
    assert met.total() > 3


# Cards.


def test_swapping_two_cards_in_hearts_passes_the_lead():
    lines, _ = correct(hearts("Ann 2C 5C KC 3C\nCat 4S"), 1, swapping("KC", "5C"))
    assert lines[1:] == ["Ben plays KC", "Cat plays 5C", "Dan plays 3C", "Ben plays 4S"]


def test_a_skipped_card_goes_in_and_the_later_cards_shift():
    def insert(old):
        return HeartsMender(old).mended(Mend(Slip.SKIPPED, BY_CODE["KC"], BY_CODE["5C"]))

    lines, _ = correct(hearts("Ann 2C KC 3C 4S"), 1, insert)
    assert lines[1:] == ["Ben plays 5C", "Cat plays KC", "Dan plays 3C", "Cat plays 4S"]


@pytest.mark.parametrize(
    ("change", "cards", "lines"),
    [
        (Slip.SKIPPED, ["5D", None, 0], "Ben 4D, Ann 5D, Cat 6D, Dan 7D, Dan 9S"),
        (Slip.SKIPPED, ["9S", None, 0], "Ben 4D, Cat 5D, Dan 6D, Ann 7D, Ann 9S"),
        (Slip.SKIPPED, [None, None, 0], "Ben 4D, Cat 5D, Dan 6D, Dan 9S, Ann 10S"),
        (Slip.SKIPPED, ["9S", "KH"], "Ben 4D, Cat 5D, Dan 6D, Dan KH, Dan 9S"),
        (Slip.SKIPPED, ["9S", "8S"], "Ben 4D, Cat 5D, Dan 6D, Dan 8S, Dan 9S"),
        (Slip.SKIPPED, ["6D", "2H"], "Ben 4D, Cat 5D, Cat 2H, Dan 3H, Dan 9S"),
        (Slip.EXTRA, ["4D"], "Ben 5D, Dan 6D, Dan 9S"),
        (Slip.EXTRA, ["5D"], "Ben 4D, Dan 5D, Dan 9S"),
        (Slip.EXTRA, ["6D"], "Ben 4D, Cat 5D, Cat 9S"),
        (Slip.EXTRA, ["9S"], "Ben 4D, Cat 5D, Dan 6D"),
        (Slip.WRONG_CARD, ["4D", "4H"], "Ben 4H, Cat 5H, Dan 6H, Dan 9S"),
        (Slip.WRONG_CARD, ["6D", "2H"], "Ben 4D, Cat 5D, Cat 2H, Cat 9S"),
        (Slip.WRONG_ORDER, ["5D", "6D"], "Ben 4D, Dan 5D, Cat 6D, Cat 9S"),
    ],
)
def test_the_cards_of_a_run_move_with_a_change_before_them(change, cards, lines):
    def how(old):
        return NazareenMender(old).mended(Mend(change, *(BY_CODE.get(c, c) for c in cards)))

    got, _ = correct(nazareen("Ben 4D, Cat 5D, Dan 6D 9S"), 1, how)
    assert ", ".join(got).replace(" plays", "") == lines


def test_a_corrected_player_or_dealer_passes_the_lead():
    record = nazareen("Ben 4D, Cat 5D 9S")
    lines, _ = correct(record, 1, lambda old: old.card_by_card_draft.give(BY_CODE["5D"], 3))
    assert lines[1:] == ["Dan plays 5D", "Dan plays 9S"]
    lines, _ = correct(record, 1, lambda old: replace(old.card_by_card_draft, dealer=3))
    assert lines[:2] == ["Dan deals", "Ann plays 4D"]


def test_the_tally_that_finished_a_hand_early_is_worked_out_again():
    lines, _ = correct(hearts(ALL_TAKEN + FINISH + BIG_HAND), 1, swapping("QH", "KH"))
    assert lines[20] == "tally: Ann 0, Ben 4, Cat 4, Dan 5 QS"


def test_a_hand_reopens_if_its_tricks_no_longer_finish_it_unless_others_followed():
    statuses = [
        correct(hearts(ALL_TAKEN + FINISH + later), 1, swapping("QS", "4S"))[1]["hands"][0][
            "status"
        ]
        for later in ("", BIG_HAND)
    ]
    assert statuses == ["open", "scored"]


def test_a_choice_goes_with_its_grand_slam():
    record = hearts("tally: Ann 13 QS, Ben 0, Cat 0, Dan 0\nAnn subtracts", "slam=choose")
    lines, _ = correct(record, 1, lambda old: old.draft.with_result(*old.read(BIG_HAND).entries))
    assert lines == [BIG_HAND.strip()]


def test_the_winners_skipped_card_takes_the_place_of_the_tally():
    def insert(old):
        return NazareenMender(old).mended(Mend(Slip.SKIPPED, BY_CODE["4S"], player=1))

    cards = "Ben 2S 3S, Cat 4S 9H, Ben 10H 5C\ntally: Ann 5, Ben 0, Cat 3, Dan 5"
    lines, result = correct(nazareen(cards), 1, insert)
    assert (lines[-1], totals(result)) == ("Ben plays 5C", [-5, 13, -3, -5])


def test_an_upheld_claim_goes_with_its_card():
    record = nazareen("Ben 10D, Dan JD, Cat QD, Cat claims QD, Cat 3S", "missed-payments=on")
    _, result = correct(record, 1, lambda old: old.card_by_card_draft.give(BY_CODE["QD"], 0))
    assert totals(result) == [9, -3, -3, -3]


# Rulings.


def test_a_fine_made_before_the_proof_is_asked_about_too():
    record = hearts("Ann 2C 5D KC 3C, Ben fined 5, Ben shows 4C")
    assert len(propose(record, 1, swapping("5D", "5C"))[1].rulings_in_doubt) == 1


@pytest.mark.parametrize(("keep", "points"), [(True, 26), (False, 0)])
def test_a_correction_that_removes_a_foul_asks_about_its_forfeit(keep, points):
    log, proposal = propose(hearts(REVOKE + "Ben forfeits, Dan fined 1"), 1, swapping("5D", "5C"))
    assert [step.line.entry.kind for step in proposal.rulings_in_doubt] == ["forfeits"]
    assert apply(log, proposal, keep_rulings=keep).table.totals[1] == points


def test_a_foul_that_only_changes_its_card_keeps_its_ruling_unasked():
    _, proposal = propose(hearts(REVOKE + "Ben fined 5"), 1, swapping("5D", "6D"))
    assert proposal.rulings_in_doubt == ()


def test_a_dealer_that_the_export_must_name_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr("companion.scoring.basics.limits.MAX_ENTRIES", 3)
    with pytest.raises(Refusal, match="at most 3 entries"):
        correct(nazareen(TALLY * 3), 1, "Cat deals\n" + TALLY)
