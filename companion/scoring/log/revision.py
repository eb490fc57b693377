"""Rebuilding a book from a revised list of its lines. Every Proposal is worked out here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Option, Options, limit_in
from companion.scoring.entries.common import ChangeOptions
from companion.scoring.entries.seats import Joins, Returns
from companion.scoring.log.book import Book, Line, Step
from companion.scoring.table.entry import Entry, Result
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table

_OUT_OF_REACH = str(10**15)
"""A value for a limit that no table can reach."""


class Origin(NamedTuple):
    """Where a revised line comes from in the old book."""

    step: Step
    before: Table
    hand: Hand | None
    """The final state of the line's hand. None if the line has no hand, or the hand was voided."""

    @property
    def is_voided(self) -> bool:
        """Whether the line is about a hand that was voided."""
        return self.hand is None and self.step.serial is not None


class RevisionItem(NamedTuple):
    """One line of a revision. Its players keep their old numbers until the book is made."""

    line: Line
    origin: Origin | None = None
    drafted: bool = False
    """Whether the line is part of the hand that is being corrected."""

    @property
    def begins_old_hand(self) -> bool:
        """Whether the line begins an unvoided hand of the old book that is not being corrected."""
        return (
            self.line.dealer is not None
            and not self.drafted
            and bool(self.origin and self.origin.hand)
        )

    def with_entry(self, entry: Entry) -> "RevisionItem":
        """The item with another entry in its line."""
        return self._replace(line=self.line._replace(entry=entry))


def items_of(book: Book) -> list[RevisionItem]:
    """A book's lines as revision items. Each Joins becomes a Returns, so that it can be moved."""
    hands = {hand.serial: hand for hand in book.table.hands}
    items, before = [], Book.begin(book.header).table
    for step in book.steps:
        item = RevisionItem(step.line, Origin(step, before, hands.get(step.serial or 0)))
        if isinstance(entry := step.line.entry, Joins) and not step.fault:
            item = item.with_entry(Returns(len(step.table.names) - 1, entry.after))
        items.append(item)
        before = step.table
    return items


@dataclass(frozen=True)
class EarlyEnding:
    """The point at which a revision ends the match, although more hands were played."""

    table: Table
    """The table as the match would end."""
    later: tuple[Hand, ...]
    """The hands that followed, as the old book has them."""
    needed: Options | None
    """The lowest limits at which the later hands could be played, or None if there are none."""


@dataclass(frozen=True)
class Revised:
    """The book that a revision produces, and the other changes that were needed to get it."""

    book: Book
    ending: EarlyEnding | None = None
    """Set if the table must say whether to keep the later hands."""
    raised_to: Options = field(default_factory=dict)
    """The limits, such as the target, that had to be raised sooner than they were."""
    struck: tuple[Step, ...] = ()
    """The entries outside any hand that were removed because they are no longer possible."""


@dataclass(frozen=True)
class Revision:
    """A book as it should have been: the players of its header, clockwise, and its lines."""

    old: Book
    first_players: tuple[Player, ...]
    items: Sequence[RevisionItem]

    def make(self, keep_later: bool) -> Revised:
        """Build the revised book by entering the lines again, from the first that differs.

        If the match would now end before a later hand, its limit is raised at that point to the
        value that the table gave it later. If that is not enough, `keep_later` says whether to
        raise it further or to drop the later hands.
        """
        book, items = self._unchanged_part(self._renumber())
        revised, lost = Revised(book), set[int | None]()
        last_start = max((i for i, item in enumerate(items) if item.begins_old_hand), default=-1)
        for index, item in enumerate(items):
            origin, book = item.origin, revised.book
            if origin and origin.is_voided and origin.step.serial in lost:
                continue
            if item.begins_old_hand:
                _require_finished(book.table)
                if book.table.winners:
                    revised = _raise_limits(revised, items[index:], keep_later)
                    if revised.book is book:
                        break
            if (entered := _enter(revised.book, item, may_reopen=index > last_start)) is not None:
                revised = replace(revised, book=entered)
            elif origin and not origin.is_voided:
                revised = replace(revised, struck=(*revised.struck, origin.step))
            elif origin and item.line.dealer is not None:
                lost.add(origin.step.serial)  # Skip the rest of this voided hand too.
        return revised

    def _renumber(self) -> list[RevisionItem]:
        """The items with players numbered in their new order of arrival, and newcomers named."""
        numbers = {player: number for number, player in enumerate(self.first_players)}
        items = list(self.items)
        for index, item in enumerate(items):
            if isinstance(entry := item.line.entry, Returns) and entry.player not in numbers:
                numbers[entry.player] = len(numbers)
                items[index] = item.with_entry(Joins(self.old.names[entry.player], entry.after))
        if all(old == new for old, new in numbers.items()):
            return items
        return [item._replace(line=item.line.renumber(numbers)) for item in items]

    def _unchanged_part(self, items: list[RevisionItem]) -> tuple[Book, list[RevisionItem]]:
        """The old book up to the first difference, and the items from there on."""
        names = tuple(self.old.names[player] for player in self.first_players)
        if names != self.old.header.names:
            return Book.begin(replace(self.old.header, names=names)), items
        count = 0
        for item, line in zip(items, self.old.lines_from(0), strict=False):
            if item.drafted or item.line != line:
                break
            count += 1
        return self.old.rewind(count), items[count:]


def _require_finished(table: Table) -> None:
    if hand := table.open_hand:
        raise Impossible(
            f"That leaves hand {hand.number} unfinished, and later hands were played. Open the"
            " hand, and give it its result instead.",
            code="hand-open",
        )


def _enter(book: Book, item: RevisionItem, may_reopen: bool) -> Book | None:
    """The book with one more item, or None if the item is refused and may be left out."""
    (entry, dealer), origin = item.line, item.origin
    if origin and origin.step.fault:
        return book.replay([item.line])
    if origin and entry.about_hand and dealer is None:
        reworked = entry.rework(book.table, origin.step.line.entry.support(origin.before))
        is_needed = isinstance(entry, Result) and book.table.open_hand and not may_reopen
        if reworked is None and not is_needed:
            return book
        if reworked is None:
            return _keep_result(book, entry)
        entry = reworked
    if item.drafted:
        return _enter_drafted(book, entry, dealer)
    entered = book.replay([Line(entry, dealer)])
    if not (fault := entered.steps.last and entered.steps.last.fault):
        return entered
    if origin is None:
        raise fault
    if origin.hand:
        raise Impossible(f"Hand {origin.hand.number} could not stand. {fault}", code=fault.code)
    return None


def _keep_result(book: Book, result: Entry) -> Book:
    """Enter a hand's old result when its cards no longer end it and later hands follow."""
    try:
        return book.enter(result)
    except Impossible as refusal:
        raise Impossible(
            f"The cards would neither end hand {len(book.table.hands)} nor fit its result. Correct"
            " the result instead.",
            code=refusal.code,
        ) from None


def _enter_drafted(book: Book, entry: Entry, dealer: Player | None) -> Book:
    """Enter an entry of the corrected hand with full checks. It must not begin another hand."""
    if dealer is None and entry.begins_hand and not book.table.open_hand:
        raise Impossible(
            f"Hand {len(book.table.hands)} would end sooner than its entries do. A correction"
            " replaces one hand alone: take out what follows its end.",
            code="not-one-hand",
        )
    return book.enter(entry, dealer)


def _raise_limits(revised: Revised, rest: Sequence[RevisionItem], keep_later: bool) -> Revised:
    """Raise the limits so that the hands in `rest` can be played, unless they are to be dropped."""
    book, raised = revised.book, dict[str, str]()
    is_in_doubt, is_possible = False, True
    for limit in filter(book.table.has_reached, book.game.limits):
        assert limit.numbers
        stop, made = _next_change(rest, limit)
        least = _least_value(book, limit, rest[:stop])
        is_enough = made and (limit_in(made, limit) or least) >= least
        raised |= made if is_enough else {limit.name: str(least)}
        is_in_doubt |= not is_enough
        is_possible &= least in limit.numbers or bool(is_enough)
    if is_in_doubt:
        later = {item.origin.hand: None for item in rest if item.origin and item.origin.hand}
        ending = EarlyEnding(book.table, tuple(later), raised if is_possible else None)
        revised = replace(revised, ending=revised.ending or ending)
        if not (is_possible and keep_later):
            return replace(revised, ending=ending)
    book = book.enter(ChangeOptions(raised))
    return replace(revised, book=book, raised_to={**revised.raised_to, **raised})


def _next_change(items: Sequence[RevisionItem], limit: Option) -> tuple[int, dict[str, str]]:
    """The index of the first item that changes a limit, and that change. Empty if none does."""
    for index, item in enumerate(items):
        if isinstance(entry := item.line.entry, ChangeOptions) and limit.name in entry.changes:
            return index, {limit.name: entry.changes[limit.name]}
    return len(items), {}


def _least_value(book: Book, limit: Option, items: Sequence[RevisionItem]) -> int:
    """The lowest value of a limit at which every hand among the items could begin."""
    lifted = {each.name: _OUT_OF_REACH for each in book.game.limits}
    only_this, least = lifted | {limit.name: book.table.options[limit.name]}, 0
    for item in items:
        table = replace(book.table, options={**book.table.options, **lifted})
        options = {**table.options, **only_this}
        if item.begins_old_hand and book.game.winners(table.totals, len(table.hands), options):
            least = max(least, table.progress_to(limit) + 1)
        book = replace(book, table=table).replay([item.line])
    return least
