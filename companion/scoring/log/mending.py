"""Drafts that mend a hand's cards one at a time, or give the hand another result."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Shows
from companion.scoring.log.corrections import Proposal, correct_hand, hand_before
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.table.entry import Entry, Play, Result
from companion.scoring.table.hand import Hand


class Slip(StrEnum):
    """A mistake in entering one card."""

    SKIPPED = "skipped"
    EXTRA = "extra"
    WRONG_ORDER = "wrong-order"
    WRONG_CARD = "wrong-card"
    WRONG_PLAYER = "wrong-player"


class Mend(NamedTuple):
    """One slip, where it is, and what should have been entered."""

    slip: Slip
    at: Card | None
    """The recorded card that is wrong, or that follows a skipped one. None is after the last."""
    card: Card | None = None
    player: Player | None = None


class Mender:
    """Makes the drafts that correct one hand. A game's subclass knows what else must change."""

    def __init__(self, old: OldHand, draft: Draft | None = None) -> None:
        """Give `draft` if the hand's `card_by_card_draft` has had other changes already."""
        self.old, self.draft = old, draft or old.card_by_card_draft

    @cached_property
    def hands_so_far(self) -> list[Hand]:
        """The hand as it was dealt, and then after each of the draft's `sightings`."""
        table = self.old.steps[0].table
        dealt = replace(hand_before(self.old), dealer=self.draft.dealer)
        return [*accumulate(self.draft.sightings, lambda h, e: e.apply_to(h, table), initial=dealt)]

    def propose(self, mend: Mend) -> Proposal:
        """Propose to put one slip right. A hand that others have followed stays finished."""
        draft, hand = self.mended(mend), self.old.hand
        proposal = correct_hand(self.old, draft)
        result = self.result_of_cards() if hand.is_ended_by_cards else None
        if result and not _is_possible(proposal):
            with_result = correct_hand(self.old, draft.insert(draft.place_of(None), result))
            return with_result if _is_possible(with_result) else proposal
        return proposal

    def result_of_cards(self) -> Entry | None:
        """The entry that gives the same result as the cards that ended the hand."""
        return None

    def mended(self, mend: Mend) -> Draft:
        """The hand with one slip put right."""
        slip, at, card, player = mend
        if slip is Slip.SKIPPED:
            return self.with_skipped(at, card, player)
        assert at
        if slip is Slip.EXTRA:
            return self.without_card(at)
        return self.with_card(at, card) if card else self.draft.give(at, player)

    def with_skipped(self, before: Card | None, card: Card | None, player: Player | None) -> Draft:
        """The hand with one more card, which is given by itself or by its player."""
        raise Unreadable("Rewrite the hand as text to put a card in.")

    def without_card(self, card: Card) -> Draft:
        """The hand without a card that was never played."""
        return self.draft.remove(self.draft.place_of(card))

    def with_card(self, card: Card, other: Card) -> Draft:
        """The hand with `other` in the place of `card`. Two recorded cards change places."""
        return self.draft.swap({card: other, other: card})

    def usual_mends(self, at: Card) -> Iterator[tuple[Mend, float]]:
        """The mends of the slips that a scorer could easily have made at a recorded card.

        Each comes with its odds, which are our rough estimate beside those of a skipped card.
        """
        return iter(())

    def swaps(self, at: Card) -> Iterator[Mend]:
        """The mend that changes the order of a card and the next, if there is a next."""
        for play, following in pairwise(self.old.hand.evidence.recorded):
            if play.card == at and following.card in self.old.single_cards:
                yield Mend(Slip.WRONG_ORDER, at, following.card)

    def look_alikes(self, at: Card) -> Iterator[Mend]:
        """The mends that put in an unrecorded card of the same rank, or a neighbour."""
        hand = self.old.hand
        for card in hand.deck:
            is_alike = card.rank == at.rank or self.are_neighbours(card, at)
            if is_alike and hand.evidence.played_by(card) is None:
                yield Mend(Slip.WRONG_CARD, at, card)

    def are_neighbours(self, one: Card, other: Card) -> bool:
        """Whether two cards lie side by side on the card pad."""
        deck = self.old.hand.deck
        return one.suit == other.suit and abs(deck.index(one) - deck.index(other)) == 1

    def propose_only_result(self, result: Sequence[Entry]) -> Proposal | None:
        """Propose another result and no other change, unless that is impossible."""
        # If the cards give that count by themselves, only what follows it is entered.
        entries = result[1:] if self._cards_give(result[0]) else result
        proposal = correct_hand(self.old, self.draft.with_result(*entries))
        return proposal if _is_possible(proposal) else None

    def _cards_give(self, result: Entry) -> bool:
        """Whether the cards ended the hand, and with the same count as this result."""
        hand = self.old.hand
        if hand.is_ended_by_cards and isinstance(result, Result):
            with suppress(Refusal):
                counted = result.apply_to(self.hands_so_far[0], self.old.steps[0].table).counted
                return bool(counted == hand.counted)
        return False

    def propose_result(self, result: Sequence[Entry]) -> Proposal:
        """Propose another result, which keeps every card up to the first that cannot stand.

        Raises a Refusal if the result is impossible whatever the cards.
        """
        if whole := self.propose_only_result(result):
            return whole
        self.propose_cut(result, 0).checked()
        counts = range(1, len(self.old.single_cards) + 1)
        most = bisect_left(
            counts, True, key=lambda n: not _is_possible(self.propose_cut(result, n))
        )
        return self.propose_cut(result, most)

    def propose_cut(self, result: Sequence[Entry], count: int) -> Proposal:
        """Propose another result, after only the first `count` of the single cards.

        Cards that are cut off were not disproved, so every ruling stays.
        """
        entries = self.draft.without_result().entries
        plays = [index for index, entry in enumerate(entries) if isinstance(entry, Play)]
        cut = (plays[count] if count < len(plays) else plays[-1] + 1) if count else 0
        kept, rest = replace(self.draft, entries=entries[:cut]), entries[cut:]
        ending = self.ending(result, [*self._proofs_to_show(kept), *rest])
        return replace(correct_hand(self.old, kept.add(*ending)), keep_rulings=True)

    def _proofs_to_show(self, kept: Draft) -> list[Shows]:
        """The cut cards that prove a foul in `kept` on which the players have ruled."""
        hand, evidence = self.old.hand, self.hands_so_far[len(kept.sightings)].evidence
        promised = {(player, rule, card) for player, rule, card, _ in evidence.promises}
        proofs = dict.fromkeys(
            foul.proof
            for foul in hand.fouls
            if foul in hand.ruled_on and (foul.player, foul.rule, foul.card) in promised
        )
        return [
            Shows(player, (card,))
            for player, card, shown in proofs
            if not shown and evidence.holder(card) is None
        ]

    def ending(self, result: Sequence[Entry], rest: Sequence[Entry]) -> Sequence[Entry]:
        """What follows the cards that are kept: the result, and all that can stay of the `rest`."""
        return [*result, *(entry for entry in rest if not isinstance(entry, Play))]


def _is_possible(proposal: Proposal) -> bool:
    try:
        proposal.outline()
    except Refusal:
        return False
    return True
