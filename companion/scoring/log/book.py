"""The score book: a table's header and its entries as they now stand, each with its outcome."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import NamedTuple, Self

from companion.scoring.basics.chain import Chain
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.limits import check_record_size
from companion.scoring.basics.names import Names, Player
from companion.scoring.entries.common import ChangeOptions, Deals, Heading, Void
from companion.scoring.entries.seats import Joins
from companion.scoring.notation.reader import entry_words, read_entry
from companion.scoring.notation.writer import write_entry, write_header
from companion.scoring.table.entry import Entry
from companion.scoring.table.game import Game
from companion.scoring.table.hand import Hand
from companion.scoring.table.header import Header
from companion.scoring.table.state import Table


class Line(NamedTuple):
    """An entry as it is stored, with the dealer if the entry begins a hand."""

    entry: Entry
    dealer: Player | None = None
    """Set if the entry begins a hand, so that no later correction can change who dealt it."""

    def renumber(self, numbers: Mapping[Player, Player]) -> "Line":
        """The line with each player's number replaced as `numbers` says."""
        dealer = None if self.dealer is None else numbers.get(self.dealer, self.dealer)
        return Line(self.entry.renumber(numbers), dealer)


class Step(NamedTuple):
    """A line of a book, with the state of the table after it."""

    line: Line
    table: Table
    """The state after the line, with the names of that time. `Book.names` has the current names."""
    serial: int | None = None
    """The serial number of the hand that the entry is about."""
    names_dealer: bool = False
    """Whether the record needs a `deals` entry before this line, as the deal was out of turn."""
    fault: Refusal | None = None
    """Why the line is set aside: it was valid when it was entered, but the rules now refuse it."""

    @property
    def begins_hand(self) -> bool:
        """Whether this is the first entry of a hand."""
        return self.line.dealer is not None

    @property
    def entry_count(self) -> int:
        """How many entries the line takes in the record: 0 if set aside, 2 if it names a dealer."""
        return 0 if self.fault else 1 + self.names_dealer


@dataclass(frozen=True, eq=False, slots=True)
class Book:
    """A header and its steps. A book is immutable: a change gives a new book that shares steps."""

    header: Header
    table: Table
    steps: Chain[Step] = field(default_factory=Chain)
    entry_count: int = 0
    set_aside: int = 0
    """How many stored entries the rules now refuse."""
    lost_hands: tuple[int, ...] = ()
    """For each hand whose first line was set aside, the number of hands before it."""
    _size: int | None = field(default=None, init=False)

    @classmethod
    def begin(cls, header: Header) -> Self:
        """A book with no entries."""
        return cls(header, Table.set_up(header.game, header.names, header.options))

    @property
    def game(self) -> Game:
        """The game that is played."""
        return self.header.game

    @property
    def names(self) -> Names:
        """Everyone who has sat at the table, as they are called now."""
        return self.table.names

    @property
    def size(self) -> int:
        """The length of the record in bytes. It is cached, and then updated with each new entry."""
        return self._size or self._note_size(len(self.record().encode()))

    def record(self) -> str:
        """The book as text, in the format of a game record."""
        parts = (self._write(step, is_first=not index) for index, step in enumerate(self.steps))
        return write_header(self.header) + "".join(parts)

    def line_of(self, step: Step) -> Line:
        """A step's line, with a newcomer's current name instead of the name they joined under."""
        entry = step.line.entry
        if isinstance(entry, Joins) and not step.fault:
            return Line(replace(entry, name=self.names[len(step.table.names) - 1]))
        return step.line

    def steps_from(self, start: int) -> list[Step]:
        """The steps from this index on."""
        return self.steps.tail(len(self.steps) - start)

    def lines_from(self, start: int) -> tuple[Line, ...]:
        """The lines from this index on."""
        return tuple(map(self.line_of, self.steps_from(start)))

    def enter_text(self, lines: Iterable[tuple[int, str]]) -> Self:
        """Enter numbered lines of text. A refusal carries its line's number."""
        book, number = self, 0
        headings = set[tuple[str, ...]]()  # No limit counts headings, so repeats are skipped.
        try:
            for number, line in lines:  # noqa: B007
                for words in entry_words(line, self.game, book.names):
                    if (keys := tuple([word.key for word in words])) not in headings:
                        before, book = book, book.enter(read_entry(words, self.game, book.names))
                        headings = headings | {keys} if book is before else set()
        except Refusal as refusal:
            refusal.line = refusal.line or number
            raise
        return book

    def enter(self, entry: Entry, dealer: Player | None = None) -> Self:
        """Add a new entry, or raise a Refusal. `dealer` deals the hand that the entry begins."""
        if isinstance(entry, Heading):
            entry.apply(self.table)
            return self
        book = self._add(entry, dealer)
        book.check_limits()
        return book

    def replay(self, lines: Iterable[Line]) -> Self:
        """Add lines that were accepted earlier. A line that the rules now refuse is set aside."""
        return reduce(type(self)._replay, lines, self)

    def rewind(self, count: int) -> Self:
        """The book as it was after its first `count` lines, but with the current names."""
        steps, gone = self.steps.first(count), self.steps_from(count)
        table = steps.last.table if steps.last else self.begin(self.header).table
        return type(self)(
            self.header,
            replace(table, names=self.names[: len(table.names)]),
            steps,
            self.entry_count - sum(step.entry_count for step in gone),
            self.set_aside - sum(step.fault is not None for step in gone),
        )

    def rename(self, player: Player, name: str) -> Self:
        """Give a player another name. No entry is replayed, since none depends on a name."""
        renamed = list(self.names)
        renamed[player] = name
        names = tuple(renamed)
        header = replace(self.header, names=names[: len(self.header.names)])
        return replace(self, header=header, table=replace(self.table, names=names))

    def check_limits(self) -> None:
        """Raise OverLimit if the book's record would be too long to be read back."""
        check_record_size(self.entry_count, self.size)

    def last_change_to_hand(self) -> tuple[Hand | None, Hand | None]:
        """The latest hand before and after the last entry.

        The first value is None if that entry began the hand. Both are None if the entry was not
        about the hand.
        """
        last, before, hand = self.steps.last, self.steps.pop().last, self.table.hands.last
        if not (last and hand) or last.serial != hand.serial:
            return None, None
        earlier = before.table.hands.last if before else None
        return earlier if earlier and earlier.serial == hand.serial else None, hand

    @property
    def _latest_hand_is_lost(self) -> bool:
        """Whether the last hand that tried to begin had its first line set aside."""
        return self.lost_hands[-1:] == (len(self.table.hands),)

    def _replay(self, line: Line) -> Self:
        entry = line.entry
        if isinstance(entry, Void) and not self._latest_hand_is_lost:
            entry = Void(len(self.table.hands))  # A correction may have renumbered the hand.
        try:
            book = self._add(entry, line.dealer)
            if (line.dealer is not None) != (book.table.deals > self.table.deals):
                raise Impossible("It would now fall in another hand.", code="wrong-hand")
        except Refusal as refusal:
            return self._set_aside(line, refusal.with_traceback(None))
        return book

    def _set_aside(self, line: Line, fault: Refusal) -> Self:
        lost = self.lost_hands
        if line.dealer is not None:
            lost = (*lost, len(self.table.hands))
        elif isinstance(line.entry, Void) and self._latest_hand_is_lost:
            lost = lost[:-1]
        book = self._push(Step(line, self.table, fault=fault))
        return replace(book, set_aside=self.set_aside + 1, lost_hands=lost)

    def _add(self, entry: Entry, dealer: Player | None) -> Self:
        before = self.table
        if any(player >= len(before.names) for player in (*entry.players(), dealer or 0)):
            raise Impossible(
                "That names someone who had not yet joined. Check the name.", code="unknown-player"
            )
        names_dealer = dealer not in (None, before.seating.next_dealer)
        if dealer is not None and names_dealer:
            before.require_between_hands("the next one")
            before = Deals(dealer).apply(before)
        entry = entry.complete(before)
        after = entry.apply(before)
        hand = before.hands.last if isinstance(entry, Void) else after.hands.last
        serial = hand.serial if hand and entry.about_hand else None
        dealer = hand.dealer if hand and after.deals > before.deals else None
        if entry.about_hand and dealer is None and self._latest_hand_is_lost:
            raise Impossible(
                "That is about a hand that has been set aside. Begin the next one.", code="no-hand"
            )
        return self._push(Step(Line(entry, dealer), after, serial, names_dealer))

    def _push(self, step: Step) -> Self:
        steps, count = self.steps.push(step), self.entry_count + step.entry_count
        book = type(self)(self.header, step.table, steps, count, self.set_aside, self.lost_hands)
        if self._size and book.names == self.names:  # A newcomer can force quotes on other names.
            book._note_size(self._size + len(book._write(step, not self.steps).encode()))
        return book

    def _note_size(self, size: int) -> int:
        object.__setattr__(self, "_size", size)
        return size

    def _write(self, step: Step, is_first: bool) -> str:
        """The text that a step adds to the record."""
        entry, dealer = self.line_of(step)
        text = write_entry(entry, self.game, self.names) + "\n"
        if step.fault:
            return f"# set aside: {text}"
        if dealer is not None and step.names_dealer:
            text = f"{write_entry(Deals(dealer), self.game, self.names)}\n{text}"
        # Directly under the header, a change of options would be read as part of it.
        if step.begins_hand or (is_first and isinstance(entry, ChangeOptions)):
            return f"\nhand {max(len(step.table.hands), 1)}\n{text}"
        return text
