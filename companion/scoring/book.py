"""The score book: a table's header and its entries as they now stand, each with its outcome."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple, Self

from companion.scoring.chain import Chain
from companion.scoring.entries import ChangeRules, Deals, Heading, Void
from companion.scoring.entry import Entry
from companion.scoring.errors import Impossible, Refusal, at_line
from companion.scoring.header import Header
from companion.scoring.limits import check_record_size
from companion.scoring.record.decoding import numbered_lines
from companion.scoring.record.header_reader import read_header
from companion.scoring.record.reader import entry_words, read_entry
from companion.scoring.record.writer import say_entry, write_entry, write_header
from companion.scoring.table import Table


class Line(NamedTuple):
    """An entry as it is stored."""

    entry: Entry
    dealer: int | None = None
    """Set if the entry begins a hand, so that no later correction can change who dealt it."""


class Step(NamedTuple):
    line: Line
    table: Table[Any]
    """The state after it."""
    text: str
    """Its part of the exported record."""
    entries: int
    """How many entries that part holds: two if it has to name the dealer."""
    serial: int | None
    """That of the hand which it is about."""
    fault: str | None = None
    """Why it is set aside, if it stood once and no longer can."""

    @property
    def words(self) -> str:
        return say_entry(self.line.entry, self.table.names)


@dataclass(frozen=True, eq=False, slots=True)
class Book:
    header: Header
    table: Table[Any]
    steps: Chain[Step]
    size: int
    """Of the exported record, in bytes."""
    entries: int = 0
    set_aside: int = 0
    lost_hands: tuple[int, ...] = ()
    """For each hand that could not begin on replay, how many hands stood before it."""

    @classmethod
    def begin(cls, header: Header) -> Self:
        table = Table[Any].set_up(header.game, header.names, header.options)
        return cls(header, table, Chain(), len(write_header(header).encode()))

    @classmethod
    def read(cls, record: str | bytes) -> Self:
        header, lines = read_header(numbered_lines(record))
        return cls.begin(header).reading(lines)

    def record(self) -> str:
        return write_header(self.header) + "".join(step.text for step in self.steps)

    def lines_since(self, earlier: "Book") -> tuple[Line, ...]:
        newest_first = reversed(self.steps)
        added = [next(newest_first).line for _ in range(len(self.steps) - len(earlier.steps))]
        return tuple(reversed(added))

    def reading(self, lines: Iterable[tuple[int, str]]) -> Self:
        """The book with typed lines entered. A refusal carries its line number."""
        book, game = self, self.header.game
        for number, line in lines:
            with at_line(number):
                for words in entry_words(line, game, book.table.names):
                    book = book.entering(read_entry(words, game, book.table.names))
        return book

    def entering(self, entry: Entry, dealer: int | None = None) -> Self:
        """The book with a new entry, or a Refusal."""
        if isinstance(entry, Heading):
            entry.apply(self.table)
            return self
        book = self._adding(entry, dealer)
        book.check_limits()
        return book

    def replaying(self, lines: Iterable[Line]) -> Self:
        """The book with lines that stood once. Any that no longer can is kept but set aside."""
        return reduce(type(self)._replaying, lines, self)

    def rewound(self, count: int) -> Self:
        """The book as it was after its first `count` entries."""
        steps, start = self.steps.first(count), self.begin(self.header)
        return replace(
            start,
            table=steps.last.table if steps.last else start.table,
            steps=steps,
            size=start.size + sum(len(step.text.encode()) for step in steps),
            entries=sum(step.entries for step in steps),
            set_aside=sum(step.fault is not None for step in steps),
        )

    def with_header(self, header: Header) -> Self:
        """For a change that no entry depends on, such as the title."""
        growth = len(write_header(header).encode()) - len(write_header(self.header).encode())
        return replace(self, header=header, size=self.size + growth)

    def check_limits(self) -> None:
        check_record_size(self.entries, self.size)

    def last_change_to_hand(self) -> tuple[Any, Any]:
        """The latest hand before and after the last entry.

        The first is None if that entry began the hand, and both if it was not about the hand.
        """
        last, before, hand = self.steps.last, self.steps.pop().last, self.table.hands.last
        if not (last and hand) or last.serial != hand.serial:
            return None, None
        earlier = before.table.hands.last if before else None
        return earlier if earlier and earlier.serial == hand.serial else None, hand

    @property
    def _latest_is_lost(self) -> bool:
        return self.lost_hands[-1:] == (len(self.table.hands),)

    def _replaying(self, line: Line) -> Self:
        entry, begins = line.entry, line.dealer is not None
        if isinstance(entry, Void) and not self._latest_is_lost:
            # Hands are renumbered when one before them is lost.
            entry = Void(len(self.table.hands))
        try:
            book = self._adding(entry, line.dealer)
            if begins != (book.table.deals > self.table.deals):
                raise Impossible("It would now fall in another hand.")
        except Refusal as refusal:
            return self._setting_aside(line, str(refusal))
        return book

    def _setting_aside(self, line: Line, fault: str) -> Self:
        lost = self.lost_hands
        if line.dealer is not None:
            lost = (*lost, len(self.table.hands))
        elif isinstance(line.entry, Void) and self._latest_is_lost:
            lost = lost[:-1]
        text = f"# set aside: {write_entry(line.entry, self.header.game, self.table.names)}\n"
        book = self._pushing(Step(line, self.table, text, 0, None, fault))
        return replace(book, set_aside=self.set_aside + 1, lost_hands=lost)

    def _adding(self, entry: Entry, dealer: int | None) -> Self:
        before = self.table
        if any(player >= len(before.names) for player in entry.players()):
            raise Impossible("That names someone who had not yet joined. Check the name.")
        written = [entry]
        if dealer is not None and dealer != before.seating.next_dealer:
            before.require_between_hands("the next one")
            written.insert(0, Deals(dealer))
            before = written[0].apply(before)
        written[-1] = entry = entry.completed(before)
        after = entry.apply(before)
        hand = before.hands.last if isinstance(entry, Void) else after.hands.last
        serial = hand.serial if hand and entry.about_hand else None
        dealer = hand.dealer if hand and after.deals > before.deals else None
        if entry.about_hand and dealer is None and self._latest_is_lost:
            raise Impossible("That is about a hand that has been set aside. Begin the next one.")
        text = "".join(self._text(written, begins=dealer is not None))
        return self._pushing(Step(Line(entry, dealer), after, text, len(written), serial))

    def _text(self, entries: list[Entry], begins: bool) -> Iterator[str]:
        # Directly under the header, a change of rules would be read as part of it.
        if begins or (not self.steps and isinstance(entries[0], ChangeRules)):
            yield f"\nhand {self.table.current_number}\n"
        for entry in entries:
            yield write_entry(entry, self.header.game, self.table.names) + "\n"

    def _pushing(self, step: Step) -> Self:
        size, entries = self.size + len(step.text.encode()), self.entries + step.entries
        steps = self.steps.push(step)
        return replace(self, table=step.table, steps=steps, size=size, entries=entries)
