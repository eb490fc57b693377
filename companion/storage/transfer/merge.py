"""Merging tables and groups from elsewhere into the current app's database.

Restoring a backup and importing a copy both write through `merge`. Each first decides which
stored table or group is the same as each incoming one.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import Enum, auto
from typing import NamedTuple

from companion.scoring.log.actions import common_prefix_length
from companion.storage import members
from companion.storage.keys import new_key
from companion.storage.log_store import Head, LogStore, StoredAction, group_store, table_store
from companion.storage.transfer.copy_file import LogCopy

BATCH_ROWS = 1000
"""Roughly how many rows are written in one batch."""
TABLE_AS_ROWS = 25
"""Storing a table or a group takes as long as storing this many rows of a log."""


class MergeOutcome(Enum):
    """Whether an incoming log had rows to add, had nothing new, or differed from the stored log."""

    ADDED = auto()
    UP_TO_DATE = auto()
    DIVERGED = auto()


class Incoming(NamedTuple):
    """A table or a group to merge."""

    copy: LogCopy
    stored: Head | None
    """The same table or group in this database, if it is there."""
    members: Sequence[tuple[int, str, str]] = ()
    """The number, scoring key and scorecard of each of a group's tables."""
    source: Head | None = None
    """A group's head in a backup, where its version can be ahead of its log."""


class Merged(NamedTuple):
    """The result for one table or group."""

    outcome: MergeOutcome
    head: Head | None
    """The table or group in this database. None if it was new and could not be stored."""
    left_out: int = 0
    """How many of a group's tables gained rows but ended up in no group."""


def merge(
    tables: Iterable[Incoming],
    groups: Iterable[Incoming],
    *,
    replace_taken_keys: bool,
    transaction: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> tuple[dict[str, Merged], dict[str, Merged]]:
    """Add the rows that this database lacks. A log that has diverged is left as it is.

    `tables` includes the tables of the `groups`. Returns the results for the tables and those for
    the groups, each by incoming scoring key.

    An incoming key may already open something else. With `replace_taken_keys`, the rows are then
    stored under other keys. Without it, they are not stored and the outcome is DIVERGED.

    Each batch is written inside `transaction()`. By default the caller must be inside `writing()`.
    """
    by_table: dict[str, Merged] = {}
    for batch in _batches(tables):
        with transaction():
            for table in batch:
                by_table[table.copy.key] = _merge_log(table_store, table, replace_taken_keys)
    # A table may have changed group, so all tables leave their groups before any joins one.
    group_batches = list(_batches(groups))
    for batch in group_batches:
        with transaction():
            for group in batch:
                _remove_departed_tables(group)
    by_group: dict[str, Merged] = {}
    for batch in group_batches:
        with transaction():
            for group in batch:
                by_group[group.copy.key] = _merge_group(group, by_table, replace_taken_keys)
    return by_table, by_group


def shared_length(stored: Sequence[StoredAction], incoming: Sequence[StoredAction]) -> int:
    """How many rows at the start of two logs have the same version, time and action."""
    return common_prefix_length([row[:3] for row in stored], [row[:3] for row in incoming])


def compare(stored: Sequence[StoredAction], incoming: Sequence[StoredAction]) -> MergeOutcome:
    """The outcome that merging an incoming log into a stored log would have."""
    if shared_length(stored, incoming) < min(len(stored), len(incoming)):
        return MergeOutcome.DIVERGED
    return MergeOutcome.ADDED if len(incoming) > len(stored) else MergeOutcome.UP_TO_DATE


def _merge_log(store: LogStore, incoming: Incoming, replace_taken_keys: bool) -> Merged:
    """Store the rows that a table or a group lacks. With no rows to add, nothing is locked."""
    copy, head, group = incoming.copy, incoming.stored, None
    if head:
        if (outcome := compare(store.log(head.id), copy.log)) is not MergeOutcome.ADDED:
            return Merged(outcome, head)
        if store is table_store and (group_id := members.group_of(head.id)):
            group = group_store.lock(group_id)  # A group is always locked before its tables.
        head = store.lock(head.id)
    log = store.log(head.id) if head else []  # Read again, as it may have changed until now.
    if (outcome := compare(log, copy.log)) is not MergeOutcome.ADDED:
        return Merged(outcome, head)
    key, watch_key = copy.key, copy.watch_key
    opened = filter(None, map(store.find, (key, watch_key)))
    if any(head is None or other.id != head.id for other in opened):
        if not replace_taken_keys:
            return Merged(MergeOutcome.DIVERGED, head)
        key, watch_key = (head.key, head.watch_key) if head else (new_key(), new_key())
    if head:
        head = store.append(head, copy.log[len(log) :], key=key, watch_key=watch_key)
    else:
        head = store.create(key, watch_key, copy.log)
    if group:
        members.advance_group(group.id, time.time())
    return Merged(outcome, head)


def _remove_departed_tables(group: Incoming) -> None:
    """If the incoming group is the newer, take out of the stored one the tables that it lacks."""
    head, log = group.stored, group.copy.log
    if not head or compare(group_store.log(head.id), log) is not MergeOutcome.ADDED:
        return
    group_store.lock(head.id)
    numbers = {number for number, _, _ in group.members}
    departed = [table for table in members.of_group(head.id) if table.number not in numbers]
    if departed and compare(group_store.log(head.id), log) is MergeOutcome.ADDED:
        members.advance_group(head.id, time.time())
        for table in departed:
            members.remove(table.head.id)


def _merge_group(group: Incoming, tables: Mapping[str, Merged], replace_taken_keys: bool) -> Merged:
    """Merge a group's log. If that adds rows, put in the group its tables that are in no other."""
    outcome, head, left_out = _merge_log(group_store, group, replace_taken_keys)
    updated = head if outcome is MergeOutcome.ADDED else None
    taken = {member.number for member in members.of_group(updated.id)} if updated else set()
    for number, key, scorecard in group.members:
        table_outcome, table, _ = tables[key]
        if table and updated and number not in taken and not members.group_of(table.id):
            is_stale = table_outcome is MergeOutcome.DIVERGED  # An empty scorecard is recomputed.
            members.add(updated.id, table.id, number, "" if is_stale else scorecard)
        elif table and table_outcome is MergeOutcome.ADDED and not members.group_of(table.id):
            left_out += 1
    if updated and group.source:
        members.catch_up_group(updated.id, group.source.version, group.source.at)
    return Merged(outcome, head, left_out)


def _batches(everything: Iterable[Incoming]) -> Iterator[list[Incoming]]:
    batch, rows = list[Incoming](), 0
    for incoming in everything:
        batch.append(incoming)
        rows += len(incoming.copy.log) + TABLE_AS_ROWS * (1 + len(incoming.members))
        if rows >= BATCH_ROWS:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch
