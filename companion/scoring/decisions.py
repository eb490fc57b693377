"""From what someone asks of a table to the action that does it, checked."""

from collections.abc import Iterator

from companion.scoring.actions import Action, Correct, Record, Redo, Rename, Undo
from companion.scoring.entry import Entry
from companion.scoring.errors import Impossible, Unreadable
from companion.scoring.log import Log
from companion.scoring.names import Player, checked_name, fold
from companion.scoring.pay_entry import Pays
from companion.scoring.record.decoding import numbered_lines
from companion.scoring.record.tokens import split, tokenize
from companion.scoring.settlement import Payment


def typed(log: Log, text: str) -> Action:
    """One or more entries in the record's grammar, or `undo` or `redo`."""
    match fold(text[:100]).rstrip("."):
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    lines = list(numbered_lines(text))
    book = log.book.reading(lines)
    if book is log.book and not any(split(tokenize(line)) for _, line in lines):
        example = log.table.game.entries[0].example
        raise Unreadable(f"There is no entry here. Write one like “{example}”.")
    return Record(book.lines_since(log.book))


def recording(log: Log, entry: Entry) -> Record:
    return Record(log.book.entering(entry).lines_since(log.book))


def questions(log: Log, record: Record) -> Iterator[str]:
    """What the table should agree to before these entries are kept."""
    book = log.book
    for index, line in enumerate(record.lines):
        if index:
            book = book.replaying([record.lines[index - 1]])
        if question := line.entry.question(book.table):
            yield question


def renaming(log: Log, player: Player, text: str) -> Rename:
    others = [name for other, name in enumerate(log.table.names) if other != player]
    return Rename(player, checked_name(text, others))


def striking_out(log: Log, payment: Payment) -> Correct:
    """Take back the last such payment, whatever has been recorded since."""
    for back, step in enumerate(reversed(log.book.steps)):
        if step.line.entry == Pays(*payment):
            stop = len(log.book.steps) - back
            return Correct(None, stop - 1, stop, ())
    raise Impossible("No such payment has been recorded, so there is none to take back.")
