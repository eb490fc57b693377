"""Exporting tables and groups as a `.companion` file, and importing such a file."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from companion.files import read_book
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.names import check_name
from companion.scoring.formats import stored_groups
from companion.scoring.formats.rows import Unloadable
from companion.scoring.groups.actions import NameGroup
from companion.scoring.groups.decisions import check_group_change, name_group
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.service.groups import events_in
from companion.service.tables import fold
from companion.storage import members
from companion.storage.log_store import Head, group_store, table_store
from companion.storage.transactions import reading_one_moment, writing
from companion.storage.transfer.copy_file import CopyFile, LogCopy, read_copy_file, write_copy_file
from companion.storage.transfer.importing import CopyImporter, ImportedCopy


def export_copy(groups: Sequence[Head], tables: Sequence[Head]) -> bytes:
    """A `.companion` file of these groups with their tables, and of these other tables."""

    def copy_table(head: Head) -> LogCopy:
        return LogCopy(head.key, head.watch_key, table_store.log(head.id))

    def copy_group(head: Head) -> LogCopy:
        by_number = {each.number: copy_table(each.head) for each in members.of_group(head.id)}
        return LogCopy(head.key, head.watch_key, group_store.log(head.id), by_number)

    with reading_one_moment():
        copies = CopyFile(list(map(copy_group, groups)), list(map(copy_table, tables)))
    return write_copy_file(copies)


def import_copy(file: bytes, user_keys: Collection[str]) -> list[ImportedCopy]:
    """Check a `.companion` file by replaying its logs, and then store all of it or none of it.

    `user_keys` are the scoring keys that the person who imports the file already has.
    """
    copies, scorecards = read_copy_file(file), dict[str, str]()
    try:
        for group in copies.groups:
            scorecards |= {table.key: _replay_table(table) for table in group.tables.values()}
            _check_group(group, scorecards)
        for table in copies.tables:
            _replay_table(table)
    except (Unloadable, Refusal, LookupError) as failure:
        raise Unreadable(f"This backup cannot be opened. {failure}") from None
    with writing():
        return CopyImporter(copies, scorecards, user_keys).run()


def _replay_table(table: LogCopy) -> str:
    """Replay a table's log and return its scorecard as JSON. Raises if the log is not valid."""
    log = reduce(fold, table.log[1:], fold(None, table.log[0]))
    # Reading its record back shows that the log holds nothing that could not have been typed.
    if read_book(log.book.record()).names != log.book.names:
        raise Unreadable("Its names are damaged.")
    return stored_groups.dump_scorecard(Scorecard.of(log), log.version)


def _check_group(copy: LogCopy, scorecards: Mapping[str, str]) -> None:
    """Raise unless a group's log is valid and agrees with the scorecards of its tables."""
    events = events_in(copy.log)
    cards = {
        number: card
        for number, table in copy.tables.items()
        if (card := stored_groups.load_scorecard(scorecards[table.key], len(table.log)))
    }
    group = Group(events[-1].version, events, cards)
    if not isinstance(events[0].action, NameGroup) or len(group.tables) < len(copy.tables):
        raise Unreadable("Its group is damaged.")
    name_group(group.name)
    for name in group.names:
        check_name(name, ())
    check_group_change(Group(1, events[:1], cards), group)
