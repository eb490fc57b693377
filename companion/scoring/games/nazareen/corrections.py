"""Corrections that only Queen Nazareen has."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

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
    Tally,
)
from companion.scoring.games.nazareen.hand import NazareenHand, successor
from companion.scoring.games.nazareen.options import CARDS_EACH
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.mending import Mend, Mender, Slip
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry, Play, Result, ResultRow


class NazareenMender(Mender):
    """After a lead, the scorer taps the player and the app infers the card.

    So a run's later cards change with any card before them. In a draft, only a lead has no player.
    """

    @property
    def hand(self) -> NazareenHand:
        """The hand as it is recorded."""
        return NazareenHand.narrow(self.old.hand)

    def result_of_cards(self) -> Entry:
        return Tally(tuple(ResultRow(*row) for row in self.hand.cards_left.items()))

    def mended(self, mend: Mend) -> Draft:
        draft = super().mended(mend)
        entries, last = list(draft.entries), None
        for index, entry in enumerate(entries):
            if isinstance(entry, Plays):
                last = entry.cards[0] if entry.player is None else _next_in_run(last)
                entries[index] = entry if entry.cards == (last,) else Plays((last,), entry.player)
        return replace(draft, entries=tuple(entries))

    def with_skipped(self, before: Card | None, card: Card | None, player: Player | None) -> Draft:
        """A skipped `card` was a lead. A skipped `player` went on with the run."""
        draft, index = self.draft, self.draft.place_of(before)
        if card and before and successor(card) == before:  # `before` went on with this run.
            draft = draft.give(before, self.hand.evidence.played_by(before))
        return draft.insert(index, Plays((card,)) if card else Plays((), player))

    def without_card(self, card: Card) -> Draft:
        """If the card was a lead, the next card of its run is the lead."""
        draft, runs = super().without_card(card), self.hand.runs
        second = next((run[1].card for run in runs if run[0].card == card and run[1:]), None)
        return draft.give(second, None) if second else draft

    def with_card(self, card: Card, other: Card) -> Draft:
        """A card that takes another's place cannot go on with the run, so it is a lead."""
        draft, index, twin = self.draft, self.draft.place_of(card), self.draft.index_of(other)
        entries = list(draft.entries)
        if twin is None:
            entries[index] = Plays((other,))
        else:
            entries[index], entries[twin] = entries[twin], entries[index]
        return replace(draft, entries=tuple(entries))

    def usual_mends(self, at: Card) -> Iterator[tuple[Mend, float]]:
        players, runs = self.hand.players, self.hand.runs
        yield from ((Mend(Slip.SKIPPED, at, player=player), 1) for player in players)
        yield from ((mend, 0.02) for mend in self.swaps(at))
        if any(run[0].card == at for run in runs):
            yield from ((mend, 0.003) for mend in self.look_alikes(at))
        for earlier, play in (pair for run in runs for pair in pairwise(run) if pair[1].card == at):
            others = (player for player in players if player != play.player)
            yield from ((Mend(Slip.WRONG_PLAYER, at, player=other), 0.2) for other in others)
            yield from ((Mend(Slip.SKIPPED, at, lead), 0.004) for lead in self._stand_ins)
            if earlier.player == play.player:  # A double tap.
                yield Mend(Slip.EXTRA, at), 1

    @cached_property
    def _stand_ins(self) -> list[Card]:
        """The two unseen cards that could begin the longest runs, which stand for any lead."""
        evidence = self.hand.evidence
        known = {seen.card for seen in evidence.sightings}.union(
            *(p.denies for p in evidence.promises)
        )

        def room(card: Card | None) -> int:
            return 0 if card is None or card in known else 1 + room(successor(card))

        return sorted(self.hand.deck, key=room, reverse=True)[:2]

    def ending(self, result: Sequence[Entry], rest: Sequence[Entry]) -> Sequence[Entry]:
        """Q♦ and J♣ stay, paid or missed, if the tally leaves room for them. So do shown cards."""
        [tally] = (entry for entry in result if isinstance(entry, Result))
        room = Counter({row.player: CARDS_EACH - row.number for row in tally.rows})
        specials = {special.card: special for special in map(self._alone, rest) if special}
        in_runs = self.old.single_cards - specials.keys()
        room.subtract(play.player for play in self.hand.specials if play.card in in_runs)
        kept: list[Entry] = [entry for entry in rest if isinstance(entry, Shows)]
        for special in specials.values():
            room[special.player] -= 1
            kept += [special] * (room[special.player] >= 0)
        others = (
            entry
            for entry in rest
            if not isinstance(entry, Play | Stop | Shows)
            and not (isinstance(entry, SpecialCardEntry) and entry.card in specials)
        )
        return [*kept, *result, *others]

    def _alone(self, entry: Entry) -> SpecialCardEntry | None:
        """The entry that records a special card outside any run, if this entry plays one."""
        if isinstance(entry, Collects | Misses):
            is_claimed_since = entry.card in self.hand.paid
            return Collects(entry.player, entry.card) if is_claimed_since else entry
        for player, card, _ in self.hand.specials:
            if isinstance(entry, Play) and card in entry.cards:
                return (Collects if card in self.hand.paid else Misses)(player, card)
        return None


def with_specials(old: OldHand, players: Mapping[Card, Player | None]) -> Draft:
    """A card-by-card draft in which these played the special cards. A missed card stays missed."""
    hand, draft = NazareenHand.narrow(old.hand), old.card_by_card_draft
    for card, player in players.items():
        kind = Misses if hand.is_missed(card) else Collects
        draft = with_special(draft, hand, card, None if player is None else kind(player, card))
    return draft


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


def _next_in_run(card: Card | None) -> Card:
    if card is None:
        raise Impossible("Nothing can follow before the first lead. Pick a card.", code="no-run")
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
