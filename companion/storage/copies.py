"""Taking in a copy of a table or a group: what it has more of is added, and nothing overwritten."""

import hashlib
import time
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, select, update

from companion.storage.group_store import (
    GroupChange,
    read_group_heads,
    read_group_log,
    read_members,
)
from companion.storage.models import GROUPS, MEMBERS, TABLES
from companion.storage.store import (
    Head,
    StoredAction,
    extend_log,
    insert_table,
    read_log,
    stir_group,
)


class Fate(Enum):
    """What became of a copy."""

    RESTORED = auto()
    CURRENT = auto()
    DIVERGED = auto()


class Copied(NamedTuple):
    """The fate of a table's copy, and the id of that table here, if it has one."""

    fate: Fate
    table_id: int | None


Origin = tuple[float, bytes]


def origin(first: StoredAction) -> Origin:
    """What tells a log from all others, even once its links are replaced: its first row."""
    return first.at, hashlib.sha256(first.action.encode()).digest()


def origins(connection: Connection, log: Table) -> dict[Origin, int]:
    """The id of each table, or of each group, by its origin."""
    firsts = connection.execute(select(log.c[0], log.c.at, log.c.action).filter_by(version=1))
    return {origin(StoredAction(1, at, action)): owner for owner, at, action in firsts}


def first_difference(
    here: Sequence[StoredAction], copy: Sequence[StoredAction]
) -> StoredAction | None:
    """The row of a copy at which it parts from a log, if it does."""
    return next((row for own, row in zip(here, copy, strict=False) if own[:3] != row[:3]), None)


def compare(here: Sequence[StoredAction], copy: Sequence[StoredAction]) -> Fate:
    """What taking in a copy of a log would come to."""
    if first_difference(here, copy):
        return Fate.DIVERGED
    return Fate.RESTORED if len(copy) > len(here) else Fate.CURRENT


def copy_table(
    target: Connection, twin: int | None, key: str, watch_key: str, log: Sequence[StoredAction]
) -> Copied:
    """Take in a table. `twin` is the id of the same one here, if there is one."""
    here = read_log(target, twin) if twin else []
    if not (twin and here):
        if target.scalar(select(TABLES.c.id).filter_by(key=key)):
            return Copied(Fate.DIVERGED, None)
        return Copied(Fate.RESTORED, insert_table(target, key, watch_key, log))
    if (fate := compare(here, log)) is Fate.RESTORED:
        if group_id := group_of(target, twin):
            stir_group(target, group_id, time.time())
        if not extend_log(
            target, twin, here[-1].at, log[len(here) :], key=key, watch_key=watch_key
        ):
            fate = Fate.DIVERGED
    return Copied(fate, twin)


def release_tables(
    target: Connection, twin: int, log: Sequence[StoredAction], numbers: Collection[int]
) -> None:
    """Take out of a group the tables that a later copy of it lacks. Another may have them now."""
    gone = [m.head.id for m in read_members(target, twin) if m.number not in numbers]
    if gone and compare(read_group_log(target, twin), log) is Fate.RESTORED:
        stir_group(target, twin, time.time())
        target.execute(delete(MEMBERS).where(MEMBERS.c.table_id.in_(gone)))


def copy_group(
    target: Connection,
    twin: int | None,
    head: Head,
    log: Sequence[StoredAction],
    tables: Sequence[tuple[int, str, Copied]],
) -> Fate:
    """Take in a group, after `release_tables`. Each table comes with its number and scorecard."""
    target.execute(update(GROUPS).filter_by(id=twin).values(at=GROUPS.c.at))  # Lock it.
    before = next(iter(read_group_heads(target, [twin])), None) if twin else None
    here = read_group_log(target, before.id) if before else []
    if not before and target.scalar(select(GROUPS.c.id).filter_by(key=head.key)):
        return Fate.DIVERGED
    if (fate := compare(here, log)) is not Fate.RESTORED:
        return fate
    if before:
        head = head._replace(id=before.id, version=max(head.version, before.version + 1))
    change = GroupChange(target, before, head)
    change.log(log[len(here) :])
    for number, scorecard, (table_fate, table_id) in tables:
        if table_id and not group_of(target, table_id):
            change.join(table_id, number, "" if table_fate is Fate.DIVERGED else scorecard)
    return fate


def group_of(connection: Connection, table_id: int) -> int | None:
    """The id of the group that a table is in."""
    found: int | None = connection.scalar(select(MEMBERS.c.group_id).filter_by(table_id=table_id))
    return found
