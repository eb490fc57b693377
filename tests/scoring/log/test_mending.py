"""A result that the cards do not give, and what a correction says that it takes out."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from companion import Refusal
from companion.reports.corrections import consequences
from companion.scoring.games.hearts.corrections import HeartsMender
from companion.scoring.games.nazareen.corrections import NazareenMender
from companion.scoring.log.actions import Scope
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.mending import Mend, Slip
from tests.evenings import evening, some_result
from tests.slips import MENDERS, follow
from tests.support import apply, body, hearts, log_of, nazareen, quick_then_soak, summary_of

# Dan holds back 5♦, and is fined. Ben's last card ends the hand.
FINED = "Ben 4D 8S, Cat 9S 2H, Dan 3H 5D, Dan fined 1, Ben 6D KS KH"


def with_result(record, result):
    log = log_of(record)
    old = OldHand(log.book, 1)
    mender = HeartsMender if log.game.id == "hearts" else NazareenMender
    return apply(log, mender(old).propose_result(old.read(result).entries))


def one_line(log):
    return ", ".join(body(log)).replace(" plays", "")


@pytest.mark.parametrize(
    ("tally", "kept"),
    [
        ("Ann 5, Ben 1, Cat 0, Dan 3", "Dan 5D, Dan fined 1, Ben 6D, Ben KS, {}"),
        ("Ann 5, Ben 3, Cat 0, Dan 2", "Dan 5D, Dan fined 1, {}"),
        ("Ann 5, Ben 3, Cat 0, Dan 4", "Dan shows 5D, {}, Dan fined 1"),
    ],
)
def test_another_winner_keeps_every_card_that_can_stand_with_the_foul_and_its_fine(tally, kept):
    log = with_result(nazareen(FINED), f"tally: {tally}")
    assert one_line(log) == "Ben 4D, Ben 8S, Cat 9S, Cat 2H, Dan 3H, " + kept.format(
        f"tally: {tally}"
    )
    assert (len(summary_of(log)["fouls"]), log.open_fouls) == (1, [])


@pytest.mark.parametrize(
    ("left", "kept"),
    [
        (2, "Ben QD, Ben claims QD, Ben JC, Ann QC"),
        (4, "Ben QD, Ben claims QD"),
        (5, "dealt"),
    ],
)
def test_special_cards_stay_while_the_tally_has_room_for_them(left, kept):
    record = nazareen("Ben QD, Ben claims QD, Ben JC, Ann QC", "missed-payments=on")
    tally = f"tally: Ann 1, Ben {left}, Cat 0, Dan 2"
    assert one_line(with_result(record, tally)) == f"{kept}, {tally}".removeprefix("dealt, ")


def test_a_special_card_after_one_that_cannot_stand_is_kept_by_itself():
    record = nazareen("Ben 10D, Dan JD, Cat QD, Cat claims QD", "missed-payments=on")
    tally = "tally: Ann 1, Ben 2, Cat 0, Dan 5"
    assert one_line(with_result(record, tally)) == f"Ben 10D, Cat collects QD, {tally}"


def test_a_special_card_that_proves_a_fined_foul_does_not_stop_the_other_cards_standing():
    log = with_result(
        nazareen("Ben JD 4C 8S QD 2H, Ben fined 1"), "tally: Ann 0, Ben 1, Cat 3, Dan 3"
    )
    assert one_line(log).startswith("Ben JD, Ben 4C, Ben 8S, Ben QD, tally")


def test_no_proof_is_shown_for_a_foul_that_is_cut_off():
    tally = "tally: Ann 0, Ben 4, Cat 3, Dan 3"
    assert one_line(with_result(nazareen(FINED), tally)) == f"Ben 4D, {tally}, Dan fined 1"


def test_points_that_no_cards_could_give_are_refused():
    with pytest.raises(Refusal, match="add up to 27"):
        with_result(hearts("Ann 2C 5C KC 3C"), "scores: Ann 15, Ben 6, Cat 4, Dan 2")


def claims_and_rulings(hand):
    return len(hand.claims) + len(hand.fines) + len(getattr(hand, "forfeits", ()))


def unnamed_losses(correction):
    """The cards, claims and rulings that are gone from a hand, and that the preview leaves out."""
    number, lines = correction.action.hand, [*consequences(correction)]
    was = OldHand(correction.before, number).hand
    now = OldHand(correction.after, number).hand if correction.action.scope is Scope.HAND else None
    text, left = " ".join(lines), {play.card for play in now.evidence.recorded} if now else ()
    ranges = re.findall(r"s (\d+) to (\d+) are taken out", text)
    in_a_range = {n for first, last in ranges for n in range(int(first), int(last) + 1)}
    cards = [
        play.card
        for round in was.rounds
        for play in round.plays
        if not (play.card in left or round.number in in_a_range or str(play.card) in text)
    ]
    lost = claims_and_rulings(was) - (claims_and_rulings(now) if now else 0)
    return cards + ["a claim or a ruling"] * (lost - text.count("Taken out:"))


@pytest.mark.parametrize("seed", quick_then_soak(range(60), 6))
@pytest.mark.parametrize("game", MENDERS)
def test_any_result_can_replace_the_cards_and_no_mend_takes_out_anything_unnamed(game, seed):
    rng, book = random.Random(seed), follow(game, seed, "dropped", 0.05).book
    for _ in range(4):
        who, other = rng.sample(book.names, 2)
        texts = [
            f"{who} fined 1",
            f"{who} challenges {other}",
            f"{who} claims QD",
            f"{who} shows KS",
        ]
        with suppress(Refusal):
            book = book.enter_text([(1, rng.choice(texts))])
    old = OldHand(book, 1)
    mender, cards = MENDERS[game](old), sorted(old.single_cards)
    result = old.read(some_result(rng, book.table, old.hand.players)).entries
    proposals = [mender.propose_result(result)]
    hand = proposals[0].correction().after.table.latest_hand()
    assert (hand.finished, hand.fines) == (True, old.hand.fines)
    kept = sum(len(round.plays) for round in hand.rounds if round.number)
    assert hand.evidence.recorded[:kept] == old.hand.evidence.recorded[:kept]
    for count in range(kept + 1, len(cards) + 1)[:6]:
        with pytest.raises(Refusal):
            mender.propose_cut(result, count).correction()
    proposals.append(correct_hand(old, replace(old.draft, entries=())))
    for slip in (Slip.SKIPPED, Slip.EXTRA, Slip.WRONG_CARD):
        with suppress(Refusal):
            mend = Mend(slip, rng.choice(cards), rng.choice(old.hand.deck))
            proposals.append(mender.propose(mend).checked())
    for proposal in proposals:
        assert unnamed_losses(replace(proposal, keep_rulings=False).correction()) == []


@pytest.mark.parametrize("seed", quick_then_soak(range(40), 3))
def test_no_correction_of_a_random_evening_takes_out_anything_unnamed(seed):
    met = Counter()
    for _, _, proposal in evening(seed):
        if proposal and proposal.scope in (Scope.HAND, Scope.REMOVED):
            assert unnamed_losses(proposal.correction()) == []
            met[proposal.scope] += 1
    assert met
