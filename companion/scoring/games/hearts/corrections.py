"""Corrections that only Hearts has."""

from companion.scoring.basics.cards import Card
from companion.scoring.entries.common import Shows
from companion.scoring.games.hearts.entries import Plays, Subtracts, Tally, Written
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.log.drafts import Draft
from companion.scoring.table.entry import Entry, Play, Result


def with_result(draft: Draft, result: tuple[Entry, ...], keep_cards: bool) -> Draft:
    """Replace a draft's result, and any Subtracts entry that goes with it. Rulings are kept."""
    entry, *choice = result
    if isinstance(entry, Written) or not keep_cards:
        draft = draft.without(Play, Result, Shows)
    draft = draft.without(Subtracts).with_result(entry)
    return draft.insert(draft.entries.index(entry) + 1, *choice) if choice else draft


def with_other_choice(draft: Draft, hand: HeartsHand) -> Draft:
    """Switch a Grand Slam between giving its points to the others and subtracting them."""
    assert hand.slam_taker is not None
    if not hand.is_subtracted:
        return draft.add(Subtracts(hand.slam_taker))
    if any(isinstance(entry, Subtracts) for entry in draft.entries):
        return draft.without(Subtracts)
    return draft.with_result(Tally.of(hand.outcomes[0]))


def insert_card(draft: Draft, before: Card, card: Card) -> Draft:
    """Insert a skipped card, or move a card that was recorded out of turn. Later cards shift."""
    if card != before and (index := draft.index_of(card)) is not None:
        draft = draft.remove(index)
    return draft.insert(draft.index_of(before) or 0, Plays((card,)))
