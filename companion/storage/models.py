"""The database's models, which know nothing of any game. docs/storage.md describes them."""

from typing import Any

from sqlalchemy import Double, ForeignKey, String, Text, UniqueConstraint, select
from sqlalchemy.orm import Mapped, column_property, declared_attr, mapped_column

from companion.storage.db import db


class KeyedMixin:
    """The columns that tables and groups share: two keys, and a version that only grows."""

    # An id is never used twice, since the caches are keyed by id.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(String(64), unique=True)
    watch_key: Mapped[str] = mapped_column(String(64), unique=True)
    version: Mapped[int] = mapped_column()
    at: Mapped[float]
    """The time of the last change. A group stores it, and a table reads it from its log."""

    @staticmethod
    def columns_after(old_version: int, row_version: int, at: float) -> dict[str, Any]:
        """The columns to set once the log ends with a row of this version and time."""
        return {"version": row_version}


class LogRowMixin:
    """One action in a log. Rows are only ever added, except by importing a copy that clashes."""

    version: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[float] = mapped_column(Double)
    request: Mapped[str | None] = mapped_column(String(64))
    """A digest of the id of the request that made this row."""
    content: Mapped[str | None] = mapped_column(String(64))
    """A digest of that request's content."""
    action: Mapped[str] = mapped_column(Text)


def _cascading_key(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


class TableLogRow(LogRowMixin, db.Model):
    """One action at a table."""

    __tablename__ = "log"
    __table_args__ = (UniqueConstraint("table_id", "request"),)

    owner_id: Mapped[int] = mapped_column(
        "table_id", _cascading_key("card_tables.id"), primary_key=True
    )


class GroupLogRow(LogRowMixin, db.Model):
    """One action of a group. The versions skip a number whenever one of its tables changed."""

    __tablename__ = "group_log"
    __table_args__ = (UniqueConstraint("group_id", "request"),)

    owner_id: Mapped[int] = mapped_column(
        "group_id", _cascading_key("card_groups.id"), primary_key=True
    )


class CardTable(KeyedMixin, db.Model):
    """A table. Its version is that of the last row in its log."""

    __tablename__ = "card_tables"

    @declared_attr
    def at(cls) -> Mapped[float]:
        """The time of the last row in its log."""
        last_row = (TableLogRow.owner_id == cls.id) & (TableLogRow.version == cls.version)
        return column_property(select(TableLogRow.at).where(last_row).scalar_subquery())


class CardGroup(KeyedMixin, db.Model):
    """A group. Its version and time advance whenever it or one of its tables changes."""

    __tablename__ = "card_groups"

    at: Mapped[float] = mapped_column(Double)

    @staticmethod
    def columns_after(old_version: int, row_version: int, at: float) -> dict[str, Any]:
        # Changes to its tables may have taken the group past the version of a restored row.
        return {"version": max(row_version, old_version + 1), "at": at}


class MemberRow(db.Model):
    """A table's place in a group."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("group_id", "number"),)

    table_id: Mapped[int] = mapped_column(
        _cascading_key("card_tables.id"), primary_key=True, autoincrement=False
    )
    group_id: Mapped[int] = mapped_column(_cascading_key("card_groups.id"))
    number: Mapped[int]
    """The version of the group's action that added the table."""
    scorecard: Mapped[str] = mapped_column(Text)
