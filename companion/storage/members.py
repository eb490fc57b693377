"""Which tables are in which group. A function that writes is called inside `writing()`."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from sqlalchemy import CursorResult, bindparam, delete, select, update

from companion.storage.db import db
from companion.storage.errors import WriteConflict
from companion.storage.log_store import Head, select_heads
from companion.storage.models import CardGroup, CardTable, Member
from companion.storage.transactions import reading

# This is built once, since it runs for every tap in a group.
_SET_SCORECARD = update(Member).filter_by(table_id=bindparam("id"))


class StoredMember(NamedTuple):
    """One table of a group."""

    number: int
    scorecard: str
    head: Head


def of_group(group_id: int) -> list[StoredMember]:
    """The tables of a group."""
    query = select_heads(CardTable).add_columns(Member.number, Member.scorecard).join(Member)
    with reading():
        rows = db.session.execute(query.filter_by(group_id=group_id)).all()
    return [StoredMember(number, scorecard, Head(*head)) for *head, number, scorecard in rows]


def group_of(table_id: int) -> int | None:
    """The id of the group that a table is in."""
    with reading():
        return db.session.scalar(select(Member.group_id).filter_by(table_id=table_id))


def add(group_id: int, table_id: int, number: int, scorecard: str) -> None:
    """Put a table in a group."""
    db.session.add(Member(group_id=group_id, table_id=table_id, number=number, scorecard=scorecard))
    db.session.flush()


def remove(table_id: int) -> None:
    """Take a table out of its group."""
    db.session.execute(delete(Member).filter_by(table_id=table_id))


def set_scorecards(by_table_id: Mapping[int, str]) -> None:
    """Store other scorecards for those of these tables that are in a group."""
    if values := [{"id": table_id, "scorecard": card} for table_id, card in by_table_id.items()]:
        # The session would take a list for an update by primary key, and insist on every row.
        db.session.connection().execute(_SET_SCORECARD, values)


def advance_group(group_id: int, at: float, from_version: int | None = None) -> None:
    """Raise a group's version without a row in its log, because one of its tables is changing.

    This locks the group. Raises WriteConflict if it has gone, or is not at `from_version`.
    """
    group = update(CardGroup).filter_by(id=group_id).values(version=CardGroup.version + 1, at=at)
    result = db.session.execute(group.filter_by(version=from_version) if from_version else group)
    if not cast(CursorResult[()], result).rowcount:
        raise WriteConflict


def catch_up_group(group_id: int, version: int, at: float) -> None:
    """Give a restored group the version that its tables' changes had brought it to."""
    behind = update(CardGroup).where(CardGroup.id == group_id, CardGroup.version < version)
    db.session.execute(behind.values(version=version, at=at))
