"""Taking in a copy of a table or a group: what it has more of is added, and nothing overwritten.

The functions that write are called inside `writing()`. A copy's twin is the same table or group
in this database.
"""

import time
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from companion.storage import members
from companion.storage.log_store import LogStore, StoredAction, group_store, table_store
from companion.storage.transfer.copy_file import GroupCopy, TableCopy


class MergeOutcome(Enum):
    """What became of a copy."""

    ADDED = auto()
    UP_TO_DATE = auto()
    DIVERGED = auto()


class Copied(NamedTuple):
    """The outcome of a copy, and the id of its table or group here, if it has one."""

    outcome: MergeOutcome
    id: int | None


def first_difference(
    here: Sequence[StoredAction], copy: Sequence[StoredAction]
) -> StoredAction | None:
    """The row of a copy at which it parts from a log, if it does."""
    return next((row for own, row in zip(here, copy, strict=False) if own[:3] != row[:3]), None)


def compare(here: Sequence[StoredAction], copy: Sequence[StoredAction]) -> MergeOutcome:
    """What taking in a copy of a log would come to."""
    if first_difference(here, copy):
        return MergeOutcome.DIVERGED
    return MergeOutcome.ADDED if len(copy) > len(here) else MergeOutcome.UP_TO_DATE


def are_keys_free(store: LogStore, copy: TableCopy | GroupCopy, twin_id: int | None) -> bool:
    """Whether a copy's two keys open nothing here, other than its twin."""
    opened = map(store.find, (copy.key, copy.watch_key))
    return all(head is None or head.id == twin_id for head in opened)


def copy_table(twin_id: int | None, copy: TableCopy) -> Copied:
    """Take in a table."""
    if left_alone := _left_alone(table_store, twin_id, copy):
        return left_alone
    group_id = members.group_of(twin_id) if twin_id else None
    group = group_store.lock(group_id) if group_id else None
    copied = _copy_log(table_store, twin_id, copy)
    if group and copied.outcome is MergeOutcome.ADDED:
        members.advance_group(group.id, time.time())
    return copied


def release_tables(twin_id: int, log: Sequence[StoredAction], numbers: Collection[int]) -> None:
    """Take out of a group the tables that a later copy of it lacks. Another may have them now."""
    if compare(group_store.log(twin_id), log) is not MergeOutcome.ADDED:
        return
    group_store.lock(twin_id)
    gone = [member.head for member in members.of_group(twin_id) if member.number not in numbers]
    if gone and compare(group_store.log(twin_id), log) is MergeOutcome.ADDED:
        members.advance_group(twin_id, time.time())
        for table in gone:
            members.remove(table.id)


def copy_group(
    twin_id: int | None, copy: TableCopy, tables: Sequence[tuple[int, str, Copied]]
) -> Copied:
    """Take in a group's own log, once its tables are in and `release_tables` has run.

    Each of the `tables` comes with its number and its scorecard.
    """
    copied = _left_alone(group_store, twin_id, copy) or _copy_log(group_store, twin_id, copy)
    if copied.id and copied.outcome is MergeOutcome.ADDED:
        taken = {member.number for member in members.of_group(copied.id)}
        for number, scorecard, (outcome, table_id) in tables:
            if table_id and number not in taken and not members.group_of(table_id):
                members.add(
                    copied.id,
                    table_id,
                    number,
                    "" if outcome is MergeOutcome.DIVERGED else scorecard,
                )
    return copied


def _left_alone(store: LogStore, twin_id: int | None, copy: TableCopy) -> Copied | None:
    """The outcome, if a copy has nothing to add to its twin. Finding that out locks nothing."""
    outcome = compare(store.log(twin_id) if twin_id else [], copy.log)
    return None if outcome is MergeOutcome.ADDED else Copied(outcome, twin_id)


def _copy_log(store: LogStore, twin_id: int | None, copy: TableCopy) -> Copied:
    """Lock the twin, if there is one, and add what the copy still has more of."""
    twin = store.lock(twin_id) if twin_id else None
    twin_id, here = (twin.id, store.log(twin.id)) if twin else (None, [])
    if (outcome := compare(here, copy.log)) is not MergeOutcome.ADDED:
        return Copied(outcome, twin_id)
    if not are_keys_free(store, copy, twin_id):
        return Copied(MergeOutcome.DIVERGED, twin_id)
    if twin is None:
        return Copied(outcome, store.create(*copy).id)
    store.append(twin, copy.log[len(here) :], key=copy.key, watch_key=copy.watch_key)
    return Copied(outcome, twin_id)
