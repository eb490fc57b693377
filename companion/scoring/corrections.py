"""Replacing one whole hand, however old, and finding out what that does to the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from companion.scoring.actions import Correct
from companion.scoring.book import Book, Step
from companion.scoring.cards import Card
from companion.scoring.entries import Deals, Heading, Void
from companion.scoring.entry import Entry, Play
from companion.scoring.errors import Impossible, at_line
from companion.scoring.hand import Hand
from companion.scoring.history import Difference, difference
from companion.scoring.names import Player
from companion.scoring.record.decoding import numbered_lines
from companion.scoring.record.reader import entry_words, read_entry
from companion.scoring.record.writer import write_entry
from companion.scoring.seat_entries import SEAT_ENTRIES
from companion.scoring.settlement import Payment, fewest_payments
from companion.scoring.table import Table


@dataclass(frozen=True)
class Draft:
    """A hand as it should have been recorded."""

    dealer: Player
    entries: tuple[Entry, ...]

    def without(self, *kinds: type) -> Self:
        return replace(self, entries=tuple(e for e in self.entries if not isinstance(e, kinds)))

    def replacing(self, kind: type, entry: Entry) -> Self:
        """With this entry in the place of the one of its kind, or else at the end."""
        if not any(isinstance(old, kind) for old in self.entries):
            return replace(self, entries=(*self.entries, entry))
        entries = (entry if isinstance(old, kind) else old for old in self.entries)
        return replace(self, entries=tuple(entries))

    def swapping(self, cards: Mapping[Card, Card]) -> Self:
        """With other cards played in the place of these."""
        return self._with_plays(lambda p: replace(p, cards=tuple(cards.get(c, c) for c in p.cards)))

    def played_by(self, card: Card, player: Player) -> Self:
        return self._with_plays(lambda p: replace(p, player=player) if card in p.cards else p)

    def _with_plays(self, change: Callable[[Play], Play]) -> Self:
        entries = (change(entry) if isinstance(entry, Play) else entry for entry in self.entries)
        return replace(self, entries=tuple(entries))


@dataclass(frozen=True)
class Correction:
    """What a correction would do, to be shown before it is saved."""

    action: Correct
    before: Book
    after: Book
    casualties: tuple[Step, ...]
    """Later entries that could no longer stand, and are left out of the action."""

    @property
    def difference(self) -> Difference:
        return difference(self.action, self.before, self.after)


def handed_back(before: Table[Any], after: Table[Any]) -> tuple[Payment, ...]:
    """What must change hands after a correction, if coins were handed over for the old result."""
    both = zip(_handed_over(after), _handed_over(before), strict=True)
    return fewest_payments(tuple(now - then for now, then in both))


def _handed_over(table: Table[Any]) -> list[int]:
    if not table.game.for_coins:
        return [0] * len(table.names)
    return [total - owed for total, owed in zip(table.totals, table.ledger.owed, strict=True)]


class OldHand:
    """One hand of a book, opened to be read or corrected."""

    def __init__(self, book: Book, number: int) -> None:
        hand: Hand | None = book.table.hands.first(number).last
        if hand is None or hand.number != number:
            raise Impossible(f"There is no hand {number}. Choose one from the score sheet.")
        self.book, self.hand = book, hand
        self._steps = list(book.steps)
        own = [index for index, step in enumerate(self._steps) if step.serial == hand.serial]
        self._start, self._stop = own[0], own[-1] + 1
        self.steps = [self._steps[index] for index in own]

    @property
    def draft(self) -> Draft:
        return Draft(self.hand.dealer, tuple(step.line.entry for step in self.steps))

    @property
    def single_cards(self) -> set[Card]:
        """Those recorded by a play, which can be mended one at a time."""
        return {c for entry in self.draft.entries if isinstance(entry, Play) for c in entry.cards}

    @property
    def loose_draft(self) -> Draft:
        """One card an entry, and unnamed wherever the rules said who played it.

        When a mended card gives a trick or a lead to someone else, the later cards then follow.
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
        game, names = self.book.header.game, self.book.table.names
        return "\n".join(write_entry(e, game, names) for e in (Deals(draft.dealer), *draft.entries))

    def read(self, text: str) -> Draft:
        game, names = self.book.header.game, self.book.table.names
        dealer, entries = self.hand.dealer, list[Entry]()
        for number, line in numbered_lines(text):
            with at_line(number):
                for words in entry_words(line, game, names):
                    entry = read_entry(words, game, names)
                    if isinstance(entry, Deals) and not entries:
                        dealer = entry.player
                    elif entries or not isinstance(entry, Heading):
                        entries.append(entry)
        return Draft(dealer, tuple(entries))

    def correction(
        self, draft: Draft, withdrawn: Callable[[Step], bool] = lambda step: False
    ) -> Correction:
        """Check a draft as new entries would be checked, and replay what came after it.

        `withdrawn` picks later entries that the correction makes pointless.
        """
        base = self.book.rewound(self._start)
        later = [step for step in self._steps[self._start :] if step.serial != self.hand.serial]
        arrivals = self._arrivals(draft, later)
        mended = self._entered(base, draft, arrivals)
        later = [step for step in later if not any(step is moved for moved in arrivals)]
        if mended.table.open_hand and any(step.line.dealer is not None for step in later):
            raise Impossible(
                f"That leaves hand {self.hand.number} unfinished, and later hands were played."
                " End it with its result."
            )
        kept = [step for step in later if not withdrawn(step)]
        trial = list(mended.replaying(step.line for step in kept).steps)[len(mended.steps) :]
        counting = {None, *(hand.serial for hand in self.book.table.hands)}  # A misdeal is no loss.
        casualties = tuple(
            old._replace(fault=new.fault)
            for old, new in zip(kept, trial, strict=True)
            if new.fault and not old.fault and old.serial in counting
        )
        survivors = [
            new.line for old, new in zip(kept, trial, strict=True) if old.fault or not new.fault
        ]
        lines = (*mended.lines_since(base), *survivors)
        action = Correct.between(self.hand.number, self._steps, self._start, lines)
        after = base.replaying(lines)
        after.check_limits()
        return Correction(action, self.book, after, casualties)

    def _arrivals(self, draft: Draft, later: list[Step]) -> list[Step]:
        """The seat changes made during the hand, if someone who came then has a claim in it."""
        known = len(self.steps[0].table.names)
        if all(player < known for entry in draft.entries for player in entry.players()):
            return []
        during = later[: self._stop - self._start - len(self.steps)]
        return [step for step in during if isinstance(step.line.entry, SEAT_ENTRIES)]

    def _entered(self, base: Book, draft: Draft, arrivals: list[Step]) -> Book:
        number = self.hand.number
        if not draft.entries:
            raise Impossible(f"Nothing would be left of hand {number}. Give its cards or result.")
        self.hand.require_player(draft.dealer, self.book.table.names)
        book = base
        for index, entry in enumerate(draft.entries):
            if not entry.about_hand or isinstance(entry, Void):
                raise Impossible(
                    f"A correction holds only what happened in hand {number}. Record"
                    f" “{write_entry(entry, book.header.game, self.book.table.names)}” on its own."
                )
            book = book.entering(entry, dealer=None if index else draft.dealer)
            if book.table.deals != base.table.deals + 1:
                raise Impossible(
                    f"A correction replaces hand {number} alone: begin with its first card or its"
                    " result, and play nothing after it has ended."
                )
            if not index:
                book = book.replaying(step.line for step in arrivals)
        return book
