"""Functions that check a request against a table's log, and return the action to store."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from companion.scoring.basics.errors import Impossible, Unreadable
from companion.scoring.basics.names import Player, check_name, spelling_key
from companion.scoring.entries.common import Dealt, Void
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Action, Correct, Enter, Redo, Rename, Scope, Undo
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.log.refunds import with_refunds
from companion.scoring.notation.tokens import SEPARATORS, numbered_lines, tokens_in
from companion.scoring.notation.writer import example_of
from companion.scoring.table.entry import Entry
from companion.scoring.table.state import Table


def enter(log: Log, *entries: Entry) -> Enter:
    """The action that enters all these entries. Raises a Refusal if any is refused."""
    return Enter(reduce(Book.enter, entries, log.book).lines_from(len(log.book.steps)))


def enter_text(log: Log, text: str) -> Action:
    """The action for typed text: entries in the record's grammar, or `undo` or `redo`."""
    match spelling_key(text[:100]).rstrip("."):
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    lines = list(numbered_lines(text))
    book = log.book.enter_text(lines)
    if book is log.book and all(
        token.key in SEPARATORS for _, line in lines for token in tokens_in(line)
    ):
        example = example_of(log.game.entries[0], log.table.names)
        raise Unreadable(f"There is no entry here. Write one like “{example}”.")
    return Enter(book.lines_from(len(log.book.steps)))


def table_at_hand(table: Table, number: int) -> Table:
    """The table with hand `number` as its latest hand, which is dealt if it is the next.

    For an older hand the totals stay as they are now, so only a change in them is meaningful.
    """
    if 0 < number <= len(table.hands):
        return replace(table, hands=table.hands.first(number))
    if number != table.current_number:
        raise Impossible(f"There is no hand {number}. Choose another.", code="no-hand")
    return Dealt().apply(table)


def enter_in_hand(log: Log, number: int, entry: Entry) -> Enter | Proposal:
    """Enter a claim or a ruling in hand `number`, even if that hand has not begun or is over.

    Returns a Proposal for a correction if the hand is not the latest, or if the entry changes a
    finished hand's result.
    """
    table = table_at_hand(log.table, number)
    if number > len(log.table.hands):
        return enter(log, Dealt(), entry)
    is_latest = number == len(log.table.hands)
    if is_latest and (log.table.open_hand or entry.apply(table).totals == table.totals):
        return enter(log, entry)
    old = OldHand(log.book, number)
    is_void = isinstance(entry, Void)
    return correct_hand(old, Draft(old.hand.dealer, ()) if is_void else old.draft.add(entry))


def refund_voids(log: Log, action: Enter) -> Enter:
    """Add refunds after each void in the action, for real coins paid on the voided hand's debts."""
    if not any(isinstance(line.entry, Void) for line in action.lines):
        return action
    book = log.book
    for line in action.lines:
        before, book = book, book.replay([line])
        book = with_refunds(before, book) if isinstance(line.entry, Void) else book
    return Enter(book.lines_from(len(log.book.steps)))


def doubtful_entries(log: Log, action: Enter) -> Iterator[tuple[Entry, Table]]:
    """The entries that the players should agree to first, each with the table before it."""
    book = log.book
    for index, line in enumerate(action.lines):
        if index:
            book = book.replay([action.lines[index - 1]])
        if line.entry.needs_agreement(book.table):
            yield line.entry, book.table


def rename(log: Log, player: Player, text: str) -> Rename:
    """The action that renames a player. Raises a Refusal if the name is invalid or taken."""
    others = [name for other, name in enumerate(log.table.names) if other != player]
    return Rename(player, check_name(text, others))


def strike_out(log: Log, payment: Pays) -> Correct:
    """The action that removes the last payment equal to this one, whatever has followed it."""
    for back, step in enumerate(reversed(log.book.steps)):
        if step.line.entry == payment:
            stop = len(log.book.steps) - back
            return Correct(Scope.ENTRY, None, stop - 1, stop, ())
    raise Impossible(
        "No such payment has been saved, so there is none to take back.", code="no-payment"
    )
