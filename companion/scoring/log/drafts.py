"""An old hand opened for correction, and drafts of how it should have been recorded."""

import itertools
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible, at_line
from companion.scoring.basics.limits import check_record_size
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Deals, Dealt, Heading, Shows
from companion.scoring.log.book import Book, Step
from companion.scoring.notation.reader import entry_words, read_entry
from companion.scoring.notation.tokens import numbered_lines
from companion.scoring.notation.writer import write_entry
from companion.scoring.table.entry import Entry, HandEntry, Play, Result


@dataclass(frozen=True)
class Draft:
    """A hand as it should have been recorded. A draft with no entries removes the hand."""

    dealer: Player
    entries: tuple[Entry, ...]

    @property
    def sightings(self) -> list[HandEntry[Any]]:
        """The entries that play single cards, or show cards."""
        return [entry for entry in self.entries if isinstance(entry, Play | Shows)]

    def add(self, *entries: Entry) -> Self:
        """Add entries at the end."""
        return replace(self, entries=(*self.entries, *entries))

    def insert(self, index: int, entry: Entry) -> Self:
        """Add an entry before the one at this index."""
        return replace(self, entries=(*self.entries[:index], entry, *self.entries[index:]))

    def remove(self, index: int) -> Self:
        """Take out the entry at this index."""
        return replace(self, entries=self.entries[:index] + self.entries[index + 1 :])

    def without(self, *kinds: type) -> Self:
        """Take out every entry of these kinds."""
        return replace(self, entries=tuple(e for e in self.entries if not isinstance(e, kinds)))

    def with_result(self, *result: Entry) -> Self:
        """Replace the draft's result. If it has none, add the result after the last card."""
        entries = self.entries
        cards = (index for index, entry in enumerate(entries, 1) if entry.begins_hand)
        results = (index for index, entry in enumerate(entries) if isinstance(entry, Result))
        start = next(results, max(cards, default=0))
        rest = self.without_result().entries
        return replace(self, entries=(*rest[:start], *result, *rest[start:]))

    def without_result(self) -> Self:
        """Take out the draft's result, if it has one."""
        return replace(self, entries=tuple(e for e in self.entries if not e.gives_result))

    def index_of(self, card: Card) -> int | None:
        """The index of the entry that plays a card, if any does."""
        plays = (i for i, e in enumerate(self.entries) if isinstance(e, Play) and card in e.cards)
        return next(plays, None)

    def place_of(self, card: Card | None) -> int:
        """The index of the entry that plays a card. For None, the index after the last play."""
        if card and (index := self.index_of(card)) is not None:
            return index
        return max((i for i, e in enumerate(self.entries, 1) if isinstance(e, Play)), default=0)

    def swap(self, cards: Mapping[Card, Card]) -> Self:
        """Replace each played card that is a key of `cards` with its value."""
        return self._with_plays(
            cards, lambda p: replace(p, cards=tuple(cards.get(c, c) for c in p.cards))
        )

    def give(self, card: Card, player: Player | None) -> Self:
        """Change who played a card. With None, the rules decide who played it."""
        return self._with_plays({card}, lambda play: replace(play, player=player))

    def _with_plays(self, cards: Collection[Card], change: Callable[[Play[Any]], Entry]) -> Self:
        """Change the plays that have any of these cards."""
        entries = (
            change(e) if isinstance(e, Play) and any(card in cards for card in e.cards) else e
            for e in self.entries
        )
        return replace(self, entries=tuple(entries))


class OldHand:
    """One hand of a book, opened to be read or corrected."""

    def __init__(self, book: Book, number: int) -> None:
        hand = book.table.hands.first(max(number, 0)).last
        if hand is None or hand.number != number:
            raise Impossible(
                f"There is no hand {number}. Choose one from the score sheet.", code="no-hand"
            )
        self.book, self.hand = book, hand
        own = [(index, step) for index, step in enumerate(book.steps) if step.serial == hand.serial]
        self.start, self.stop = own[0][0], own[-1][0] + 1
        """The range of the hand's lines in the book. It may include others, such as payments."""
        self.steps = [step for _, step in own]

    @property
    def draft(self) -> Draft:
        """The hand as it was entered."""
        return Draft(self.hand.dealer, tuple(step.line.entry for step in self.steps))

    @property
    def side_steps(self) -> list[tuple[int, Step]]:
        """The steps other than cards, stops and the result, such as fines, each with its index."""
        return [
            (index, step)
            for index, step in enumerate(self.steps)
            if not (step.line.entry.takes_turn or isinstance(step.line.entry, Result | Dealt))
        ]

    @cached_property
    def is_by_result(self) -> bool:
        """Whether someone counted up the hand's result, instead of leaving it to the cards."""
        tables = (self.book.rewind(self.start).table, *(step.table for step in self.steps))
        entries = zip(self.draft.entries, tables, strict=False)
        return any(isinstance(e, Result) and e.support(before) is None for e, before in entries)

    @cached_property
    def single_cards(self) -> set[Card]:
        """The cards that were recorded by a play, which can be corrected one at a time."""
        return {c for entry in self.draft.entries if isinstance(entry, Play) for c in entry.cards}

    @property
    def card_by_card_draft(self) -> Draft:
        """A draft with one entry for each card, and no player wherever the rules imply one.

        If a corrected card gives a trick or a lead to someone else, the later cards then move to
        the right players.
        """
        plays = {play.card: play for play in self.hand.evidence.recorded}
        entries: list[Entry] = []
        for entry in self.draft.entries:
            if not isinstance(entry, Play):
                entries.append(entry)
                continue
            for play in map(plays.__getitem__, entry.cards):
                player = None if self.hand.implies_player(play) else play.player
                entries.append(replace(entry, cards=(play.card,), player=player))
        return Draft(self.hand.dealer, tuple(entries))

    def write(self, draft: Draft) -> str:
        """A draft as text in the record's grammar."""
        game, names = self.book.game, self.book.names
        return "\n".join(write_entry(e, game, names) for e in (Deals(draft.dealer), *draft.entries))

    def read(self, text: str) -> Draft:
        """Parse text as a draft. The hand keeps its dealer unless the text begins by naming one."""
        game, names = self.book.game, self.book.names
        dealer, entries = self.hand.dealer, list[Entry]()
        count = itertools.count(1)
        for number, line in numbered_lines(text):
            with at_line(number):
                for words in entry_words(line, game, names):
                    entry = read_entry(words, game, names)
                    if isinstance(entry, Deals) and not entries:
                        dealer = entry.player
                    elif entries or not isinstance(entry, Heading):
                        entries.append(entry)
                    check_record_size(next(count), 0)
        return Draft(dealer, tuple(entries))
