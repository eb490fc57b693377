"""Corrections that only Queen Nazareen has."""

from dataclasses import replace

from companion.scoring.book import Book, Step
from companion.scoring.cards import Card
from companion.scoring.corrections import Correction, Draft, OldHand
from companion.scoring.entries import Shows
from companion.scoring.entry import Entry, Play, Result
from companion.scoring.errors import Impossible
from companion.scoring.nazareen.entries import (
    ClaimsCard,
    ClaimsInTime,
    Collects,
    Misses,
    Special,
    Stop,
)
from companion.scoring.nazareen.hand import NazareenHand, successor
from companion.scoring.promises import Sighting


def with_result(draft: Draft, hand: NazareenHand, result: Result, keep_cards: bool) -> Draft:
    """Throwing the cards away keeps the special ones, paid or lost as their claims left them."""
    if keep_cards and (hand.tally or hand.by_result):
        return draft.replacing(Result, result)
    specials = [
        (Collects if card in hand.paid else Misses)(player, card)
        for player, card, _ in hand.specials
    ]
    rulings = draft.without(Play, Stop, Collects, Misses, ClaimsCard, Result, Shows).entries
    return replace(draft, entries=(*specials, result, *rulings))


def with_special(draft: Draft, hand: NazareenHand, card: Card, special: Special | None) -> Draft:
    """Say anew who played one special card, if anyone. Claims for it go."""
    if hand.in_a_run(card) or hand.followed:
        raise Impossible(
            f"Hand {hand.number} was followed card by card there. Mend the card itself, or replace"
            " the cards by a result first."
        )
    kept = [e for e in draft.entries if not (isinstance(e, Special) and e.card == card)]
    if special:
        kept.insert(_index_of(Result, kept, len(kept)), special)
    if kept:  # A claim or a fine may not be left at the front, where it would miss this hand.
        kept.insert(0, kept.pop(_index_of((Play, Collects, Misses, Result), kept, 0)))
    return replace(draft, entries=tuple(kept))


def said_in_time(draft: Draft, claimed: Sighting) -> Draft:
    return replace(draft, entries=(*draft.entries, ClaimsInTime(claimed.player, claimed.card)))


def allowing_before(book: Book, claimed: Sighting) -> Correction:
    """The answer to `late` for the hand before. The claim moves there."""
    old = OldHand(book, len(book.table.hands) - 1)
    late_claim = ClaimsCard(claimed.player, claimed.card)

    def is_that_claim(step: Step) -> bool:
        hand = step.table.hands.last
        unplayed = hand is not None and hand.evidence.played_by(claimed.card) is None
        return step.line.entry == late_claim and unplayed

    return old.correction(said_in_time(old.draft, claimed), withdrawn=is_that_claim)


def adding(book: Book, claimed: Sighting) -> Collects | Correction:
    """The answer to `not-recorded`. After the tally it is a correction."""
    hand, collects = book.table.latest_hand(), Collects(claimed.player, claimed.card)
    if not hand.finished:
        return collects
    old = OldHand(book, hand.number)
    return old.correction(with_special(old.draft, hand, claimed.card, collects))


def with_card(draft: Draft, hand: NazareenHand, old: Card, new: Card) -> Draft:
    """The cards that followed a lead were recorded by who played them, so they move with it."""
    run = next((run for run in hand.runs if run[0].card == old), ())
    if not run or hand.evidence.played_by(new) is not None:
        return draft.swapping({old: new, new: old})
    swaps = {old: new}
    for play in run[1:]:
        following = successor(new)
        if following is None:
            raise Impossible(f"Nothing can follow {new}, yet the run went on. Check the card.")
        swaps[play.card] = new = following
    return draft.swapping(swaps)


def _index_of(kinds: type | tuple[type, ...], entries: list[Entry], otherwise: int) -> int:
    return next((i for i, entry in enumerate(entries) if isinstance(entry, kinds)), otherwise)
