"""Judging claims for a special card or for coins. The first rule that fits gives the verdict."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import partial

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.referee.claims import REJECTED, UNPROVEN, UPHELD, Verdict
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.state import Table


class ClosedBy(Enum):
    """What made a claim for a special card too late."""

    MISS = auto()
    CARD = auto()
    TALLY = auto()
    NEXT_HAND = auto()


class Remedy(StrEnum):
    """What the table may still do about a verdict on a special card."""

    ALLOW = "allow"
    ALLOW_BEFORE = "allow-before"
    ADD_CARD = "add-card"


@dataclass(frozen=True, kw_only=True)
class CardVerdict(Verdict):
    """The verdict on a claim for Q♦ or J♣."""

    card: Card
    closed_by: ClosedBy | None = None


@dataclass(frozen=True, kw_only=True)
class CoinVerdict(Verdict):
    """The verdict on a claim for coins that were not handed over."""

    payer: Player
    coins: int
    due: int
    """All the coins that the payer must pay the claimant in this hand."""
    claimed: int
    """How many of the coins due had been claimed already."""


def judge_card(table: Table, claimed: Sighting, said_in_time: bool) -> CardVerdict:
    """Judge a claim for a special card in the latest hand."""
    hand, (player, card, _) = NazareenHand.narrow(table.latest_hand()), claimed
    if (played_by := hand.evidence.played_by(card)) is None:
        return _judge_unrecorded(table, claimed)
    verdict = partial(
        CardVerdict, claimant=player, card=card, evidence=(Sighting(played_by, card),)
    )
    if played_by != player:
        return verdict(outcome=REJECTED, reason="not-yours")
    if card in hand.paid:
        return verdict(outcome=REJECTED, reason="already-paid")
    if said_in_time:
        return verdict(outcome=UPHELD, reason="allowed")
    if hand.is_window_open(card):
        return verdict(outcome=UPHELD, reason="in-time")
    late = partial(verdict, outcome=REJECTED, reason="late")
    if card in hand.missed:
        return late(closed_by=ClosedBy.MISS)
    recorded = hand.evidence.recorded
    if later := recorded[recorded.index(claimed) + 1 :]:
        return late(closed_by=ClosedBy.CARD, evidence=(claimed, later[0]))
    return late(closed_by=ClosedBy.TALLY)


def _judge_unrecorded(table: Table, claimed: Sighting) -> CardVerdict:
    hand, before = table.latest_hand(), table.hand_before
    verdict = partial(CardVerdict, claimant=claimed.player, card=claimed.card)
    if before and claimed in NazareenHand.narrow(before).unpaid_specials:
        evidence = (claimed, *hand.evidence.recorded[:1])
        return verdict(
            outcome=REJECTED, reason="late", evidence=evidence, closed_by=ClosedBy.NEXT_HAND
        )
    if not hand.followed:
        return verdict(outcome=UNPROVEN, reason="not-recorded")
    return verdict(outcome=REJECTED, reason="not-played")


def judge_coins(hand: NazareenHand, payer: Player, payee: Player, coins: int) -> CoinVerdict:
    """Judge a claim that coins due in a hand were not handed over."""
    due = sum(c.coins for c in hand.charges if (c.payer, c.payee) == (payer, payee))
    claimed = hand.claimed_coins.get((payer, payee), 0)
    verdict = partial(
        CoinVerdict, claimant=payee, payer=payer, coins=coins, due=due, claimed=claimed
    )
    if due - claimed < coins:
        return verdict(outcome=REJECTED, reason="not-due")
    if hand.on_tab:
        return verdict(outcome=REJECTED, reason="on-tab")
    return verdict(outcome=UPHELD, reason="due")


def one_tap_claim(table: Table, me: Player | None) -> Sighting | None:
    """The special card that `me` could claim, if there is exactly one. None means any player."""
    if table.hands.last is None:
        return None
    awaiting = _awaiting_claim(NazareenHand.narrow(table.hands.last))
    possible = [play for play in awaiting if me in (None, play.player)]
    return possible[0] if len(possible) == 1 else None


def hand_for_card_claim(table: Table, number: int, claimed: Sighting) -> int:
    """Hand `number`, or the last hand if `number` has not begun and the card is unpaid there."""
    if not table.hands or number <= len(table.hands):
        return number
    is_owed = claimed in NazareenHand.narrow(table.latest_hand()).unpaid_specials
    return number - 1 if is_owed else number


def could_be_either_hand(table: Table, claimed: Sighting) -> bool:
    """Whether a claim that is late for the last hand may be for a card of this hand instead.

    The app cannot tell while this hand is scored by result, and the card is not recorded in it.
    """
    if not (table.can_play and table.last_finished):
        return False
    hand, last = table.current_hand(), NazareenHand.narrow(table.last_finished)
    if claimed not in last.unpaid_specials or claimed.player not in hand.players:
        return False
    is_late = bool(table.open_hand) or not last.is_window_open(claimed.card)
    return is_late and not hand.followed and hand.evidence.played_by(claimed.card) is None


def hand_for_coin_claim(table: Table, number: int, payer: Player, payee: Player, coins: int) -> int:
    """Hand `number`, or the hand before if `number` is current and the coins are due only there."""
    hands = {hand.number: NazareenHand.narrow(hand) for hand in table.hands.tail(2)}
    due = [n for n, h in hands.items() if judge_coins(h, payer, payee, coins).reason != "not-due"]
    is_current = number == table.current_number
    return number - 1 if is_current and number not in due and number - 1 in due else number


def _awaiting_claim(hand: NazareenHand) -> list[Sighting]:
    """The unpaid special cards that are not recorded as missed and have no claim judged late."""
    refused = {
        verdict.card
        for verdict in hand.claims
        if isinstance(verdict, CardVerdict) and verdict.closed_by not in (None, ClosedBy.NEXT_HAND)
    }
    return [
        play
        for play in hand.unpaid_specials
        if hand.is_window_open(play.card) or play.card not in refused | hand.missed
    ]


def remedy_for(table: Table, verdict: Verdict) -> Remedy | None:
    """What the table may still do about one of the latest hand's verdicts."""
    if not isinstance(verdict, CardVerdict):
        return None
    latest, is_old = table.latest_hand(), verdict.closed_by is ClosedBy.NEXT_HAND
    hand, claimed = table.hand_before if is_old else latest, (verdict.claimant, verdict.card)
    if (
        verdict.closed_by
        and hand
        and Sighting(*claimed) in NazareenHand.narrow(hand).unpaid_specials
    ):
        return Remedy.ALLOW_BEFORE if is_old else Remedy.ALLOW
    unrecorded = latest.evidence.played_by(verdict.card) is None
    return Remedy.ADD_CARD if verdict.reason == "not-recorded" and unrecorded else None
