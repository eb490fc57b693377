"""Corrections that only Queen Nazareen has.

After a lead, the scorer taps the player and the app infers the card. So when a run changes, its
later cards change too.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Shows
from companion.scoring.games.nazareen.entries import (
    ClaimsCard,
    ClaimsInTime,
    Collects,
    Misses,
    Plays,
    SpecialCardEntry,
    Stop,
)
from companion.scoring.games.nazareen.hand import NazareenHand, successor
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry, Play, Result


def with_result(draft: Draft, hand: NazareenHand, result: Entry, keep_cards: bool) -> Draft:
    """Replace a draft's tally. Without `keep_cards`, Q♦ and J♣ are still kept, paid or missed."""
    if keep_cards:
        return draft.with_result(result)
    specials = [
        (Collects if card in hand.paid else Misses)(player, card)
        for player, card, _ in hand.specials
    ]
    rulings = draft.without(Play, Stop, Collects, Misses, ClaimsCard, Result, Shows).entries
    return replace(draft, entries=(*specials, result, *rulings))


def with_special(
    draft: Draft, hand: NazareenHand, card: Card, special: SpecialCardEntry | None
) -> Draft:
    """Replace who played a special card, or with None remove it. A change drops claims for it."""
    if not hand.can_correct_alone(card):
        raise Impossible(
            f"Hand {hand.number} was followed card by card there. Correct the card itself, or"
            " replace the cards by a result first.",
            code="card-in-a-run",
        )
    same_player = special and special.player == hand.evidence.played_by(card)
    if same_player and isinstance(special, Collects) == (card in hand.paid):
        return draft
    about_it = [
        isinstance(entry, SpecialCardEntry) and entry.card == card for entry in draft.entries
    ]
    kept = [entry for entry, is_about in zip(draft.entries, about_it, strict=True) if not is_about]
    if special:  # The card keeps its place, so that later claims for coins still hold.
        old = (i for i, e in enumerate(draft.entries) if about_it[i] and e.begins_hand)
        tally = (i for i, entry in enumerate(kept) if isinstance(entry, Result))
        place = next(old, None)
        kept.insert(
            next(tally, len(kept)) if place is None else place - sum(about_it[:place]), special
        )
    return replace(draft, entries=tuple(kept))


def allow(draft: Draft, claimed: Sighting) -> Draft:
    """Agree that a special card was claimed in time."""
    return draft.add(ClaimsInTime(claimed.player, claimed.card))


def allow_before(book: Book, claimed: Sighting) -> Proposal:
    """Propose to allow a claim that was `late` for the previous hand, and to move it there."""
    old, latest = (OldHand(book, len(book.table.hands) - back) for back in (1, 0))
    late_claims = [
        step
        for step in latest.steps
        if step.line.entry == ClaimsCard(claimed.player, claimed.card)
        and step.table.latest_hand().evidence.played_by(claimed.card) is None
    ]
    return correct_hand(old, allow(old.draft, claimed), withdraw=late_claims)


def add_card(book: Book, claimed: Sighting) -> Collects | Proposal:
    """Add a card whose claim was judged `not-recorded`. After the tally, this is a Proposal."""
    hand = NazareenHand.narrow(book.table.latest_hand())
    collects = Collects(claimed.player, claimed.card)
    if not hand.finished:
        return collects
    old = OldHand(book, hand.number)
    return correct_hand(old, with_special(old.draft, hand, claimed.card, collects))


def with_card(draft: Draft, hand: NazareenHand, old: Card, new: Card) -> Draft:
    """Change one card of a card-by-card draft. If it is a lead, the rest of its run changes too."""
    run, place = _run_of(hand, old)
    if place or hand.evidence.played_by(new) is not None:
        return draft.swap({old: new, new: old})
    return _move(draft, run, new)


def insert_follower(draft: Draft, hand: NazareenHand, before: Card, player: Player) -> Draft:
    """Insert a skipped card that continued a run, just before the recorded card `before`."""
    recorded = [play.card for play in hand.evidence.recorded]
    if before == recorded[0]:
        raise Impossible("Nothing can follow before the first lead. Pick a card.", code="no-run")
    run, place = _run_of(hand, before)
    card, index = _next_in_run(recorded[recorded.index(before) - 1]), draft.index_of(before) or 0
    moved = _move(draft, run[place:], _next_in_run(card)) if place else draft
    return moved.insert(index, Plays((card,), player))


def insert_lead(draft: Draft, hand: NazareenHand, before: Card, card: Card) -> Draft:
    """Insert a skipped lead, just before the recorded lead `before`."""
    index = draft.index_of(before) or 0
    if successor(card) == before:  # `before` was not a lead, but continued this run.
        draft = draft.give(before, hand.evidence.played_by(before))
    return draft.insert(index, Plays((card,)))


def take_out(draft: Draft, hand: NazareenHand, card: Card) -> Draft:
    """Remove a card. If it was a lead, the next card leads. Otherwise the rest move down a rank."""
    run, place = _run_of(hand, card)
    draft, rest = draft.remove(draft.index_of(card) or 0), run[place + 1 :]
    return _move(draft, rest, card) if place or not rest else draft.give(rest[0].card, None)


def _run_of(hand: NazareenHand, card: Card) -> tuple[Sequence[Sighting], int]:
    """The run that a card is in, and its place there."""
    return next((r, i) for r in hand.runs for i, play in enumerate(r) if play.card == card)


def _move(draft: Draft, plays: Sequence[Sighting], first: Card) -> Draft:
    """Change the cards of these plays to the run that starts at `first`, keeping the players."""
    cards = [first]
    while len(cards) < len(plays):
        cards.append(_next_in_run(cards[-1]))
    return draft.swap({play.card: card for play, card in zip(plays, cards, strict=False)})


def _next_in_run(card: Card) -> Card:
    if (following := successor(card)) is None:
        raise Impossible(
            f"Nothing can follow {card}, yet the run would go on. Check the card.", code="no-run"
        )
    return following


def add_special(old: OldHand, special: SpecialCardEntry) -> Proposal:
    """Propose to add a special card whose tap arrived after its hand had ended."""
    hand = NazareenHand.narrow(old.hand)
    special.add_to(hand, old.book.names)  # Refuses a card that someone else played.
    return correct_hand(old, with_special(old.draft, hand, special.card, special))
