"""Corrections that only Hearts has."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.games.hearts.entries import Plays, Subtracts, Tally
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.log.drafts import Draft
from companion.scoring.log.mending import Mend, Mender, Slip
from companion.scoring.table.entry import Entry


class HeartsMender(Mender):
    """The scorer taps the cards, and the app infers the players. So a mend moves later cards."""

    def result_of_cards(self) -> Entry:
        return Tally.of(HeartsHand.narrow(self.old.hand).taken)

    def with_skipped(self, before: Card | None, card: Card | None, player: Player | None) -> Draft:
        """A card that is recorded already is moved to this place."""
        if card is None:
            raise Unreadable("Pick a card.")
        is_moved = card != before and self.draft.index_of(card) is not None
        draft = self.without_card(card) if is_moved else self.draft
        return draft.insert(draft.place_of(before), Plays((card,)))

    def usual_mends(self, at: Card) -> Iterator[tuple[Mend, float]]:
        yield from ((Mend(Slip.SKIPPED, at, card), 1) for card in self._stand_ins)
        yield from ((mend, 0.5) for mend in self.swaps(at))
        yield from ((mend, 0.05) for mend in self.look_alikes(at))
        if self._stand_ins:  # With every card recorded, none can be extra.
            # A card cannot be entered twice, but a second touch may land on the next key.
            pairs = pairwise(play.card for play in self.old.hand.evidence.recorded)
            is_bounce = any(card == at and self.are_neighbours(last, at) for last, card in pairs)
            yield Mend(Slip.EXTRA, at), 0.5 if is_bounce else 0.003

    @cached_property
    def _stand_ins(self) -> list[Card]:
        """The lowest and highest unrecorded card of each suit, which stand for all that are."""
        hand = self.old.hand
        unrecorded = (card for card in hand.deck if hand.evidence.played_by(card) is None)
        suits = ([*cards] for _, cards in groupby(unrecorded, lambda card: card.suit))
        return [*dict.fromkeys(card for suit in suits for card in (suit[0], suit[-1]))]


def with_other_choice(draft: Draft, hand: HeartsHand) -> Draft:
    """Switch a Grand Slam between giving its points to the others and subtracting them."""
    assert hand.slam_taker is not None
    if not hand.is_subtracted:
        return draft.add(Subtracts(hand.slam_taker))
    if any(isinstance(entry, Subtracts) for entry in draft.entries):
        return draft.without(Subtracts)
    return draft.with_result(Tally.of(hand.outcomes[0]))
