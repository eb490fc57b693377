"""Which tables are in which group. Call the functions that write inside `writing()`."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from sqlalchemy import CursorResult, bindparam, delete, select, update

from companion.storage.db import db
from companion.storage.errors import WriteConflict
from companion.storage.log_store import Head, select_heads
from companion.storage.models import CardGroup, CardTable, MemberRow
from companion.storage.transactions import reading

# This statement is built once, since it runs for every tap in a group.
_SET_SCORECARD = update(MemberRow).filter_by(table_id=bindparam("id"))


class StoredMember(NamedTuple):
    """One table of a group, with its number in the group and its scorecard as JSON."""

    number: int
    scorecard: str
    head: Head


def of_group(group_id: int) -> list[StoredMember]:
    """The tables of a group."""
    query = (
        select_heads(CardTable).add_columns(MemberRow.number, MemberRow.scorecard).join(MemberRow)
    )
    with reading():
        rows = db.session.execute(query.filter_by(group_id=group_id)).all()
    return [StoredMember(number, scorecard, Head(*head)) for *head, number, scorecard in rows]


def group_of(table_id: int) -> int | None:
    """The id of the group that a table is in, or None if the table is on its own."""
    with reading():
        return db.session.scalar(select(MemberRow.group_id).filter_by(table_id=table_id))


def add(group_id: int, table_id: int, number: int, scorecard: str) -> None:
    """Put a table in a group."""
    db.session.add(
        MemberRow(group_id=group_id, table_id=table_id, number=number, scorecard=scorecard)
    )
    db.session.flush()


def remove(table_id: int) -> None:
    """Take a table out of its group."""
    db.session.execute(delete(MemberRow).filter_by(table_id=table_id))


def set_scorecards(by_table_id: Mapping[int, str]) -> None:
    """Replace the scorecards of these tables. A table that is in no group is skipped."""
    if values := [{"id": table_id, "scorecard": card} for table_id, card in by_table_id.items()]:
        # `session.execute` would treat a list as a bulk update, which fails if a row is missing.
        db.session.connection().execute(_SET_SCORECARD, values)


def advance_group(group_id: int, at: float, from_version: int | None = None) -> None:
    """Raise a group's version without a row in its log, because one of its tables is changing.

    This locks the group. Raises WriteConflict if the group is gone, or is not at `from_version`.
    """
    group = update(CardGroup).filter_by(id=group_id).values(version=CardGroup.version + 1, at=at)
    result = db.session.execute(group.filter_by(version=from_version) if from_version else group)
    if not cast(CursorResult[()], result).rowcount:
        raise WriteConflict


def catch_up_group(group_id: int, version: int, at: float) -> None:
    """Raise a restored group to the version that it has in the backup, if it is behind."""
    behind = update(CardGroup).where(CardGroup.id == group_id, CardGroup.version < version)
    db.session.execute(behind.values(version=version, at=at))
