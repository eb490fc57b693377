"""Moving tables and groups between a phone and a server, as one file."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from companion.files import read_book
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.names import check_name
from companion.scoring.formats import stored_groups
from companion.scoring.formats.rows import Unloadable
from companion.scoring.groups.actions import GroupEvent, NameGroup
from companion.scoring.groups.decisions import check_group_change, name_group
from companion.scoring.groups.group import Group
from companion.scoring.groups.scorecard import Scorecard
from companion.service.cache import fold
from companion.storage import members
from companion.storage.log_store import Head, group_store, table_store
from companion.storage.transactions import reading_one_moment, writing
from companion.storage.transfer.copy_file import (
    Copies,
    GroupCopy,
    TableCopy,
    read_copies,
    write_copies,
)
from companion.storage.transfer.importing import Facts, ImportedCopy, Intake
from companion.storage.transfer.matching import former_keys


def export_copy(groups: Sequence[Head], tables: Sequence[Head]) -> bytes:
    """The file of these groups, with their tables, and of these other tables."""

    def table(head: Head) -> TableCopy:
        return TableCopy(head.key, head.watch_key, table_store.log(head.id))

    def group(head: Head) -> GroupCopy:
        its_tables = {member.number: table(member.head) for member in members.of_group(head.id)}
        return GroupCopy(head.key, head.watch_key, group_store.log(head.id), its_tables)

    with reading_one_moment():
        copies = Copies(list(map(group, groups)), list(map(table, tables)))
    return write_copies(copies)


def import_copy(file: bytes, bearers_keys: Collection[str]) -> list[ImportedCopy]:
    """Take in all that a file holds, or nothing."""
    copies, facts = read_copies(file), dict[str, Facts]()
    try:
        for group in copies.groups:
            facts |= {table.key: _checked_table(table) for table in group.tables.values()}
            facts[group.key] = _checked_group(group, facts)
        facts |= {table.key: _checked_table(table) for table in copies.tables}
    except (Unloadable, Refusal, LookupError) as failure:
        raise Unreadable(f"This copy cannot be opened. {failure}") from None
    with writing():
        intake = Intake(bearers_keys, facts)
        arrived = [each for group in copies.groups for each in intake.take_group(group)]
        return arrived + [intake.take_table(table) for table in copies.tables]


def _checked_table(table: TableCopy) -> Facts:
    log = reduce(fold, table.log[1:], fold(None, table.log[0]))
    if read_book(log.book.record()).names != log.book.names:  # So it is all that could be typed.
        raise Unreadable("Its names are damaged.")
    card = stored_groups.dump_scorecard(Scorecard.of(log.book), log.version)
    return Facts(former_keys(table.log), card)


def _checked_group(copy: GroupCopy, facts: Mapping[str, Facts]) -> Facts:
    events = [
        GroupEvent(row.version, row.at, stored_groups.load(row.action, row.version))
        for row in copy.log
    ]
    cards = {
        number: card
        for number, table in copy.tables.items()
        if (card := stored_groups.load_scorecard(facts[table.key].scorecard, len(table.log)))
    }
    group = Group(events[-1].version, events, cards)
    if not isinstance(events[0].action, NameGroup) or len(group.tables) < len(copy.tables):
        raise Unreadable("Its group is damaged.")
    name_group(group.name)
    for name in group.names:
        check_name(name, ())
    check_group_change(Group(1, events[:1], cards), group)
    return Facts(former_keys(copy.log))
