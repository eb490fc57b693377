"""The database's models, which know nothing of any game. docs/storage.md describes them."""

from typing import Any

from sqlalchemy import Double, ForeignKey, String, Text, UniqueConstraint, select
from sqlalchemy.orm import Mapped, column_property, declared_attr, mapped_column

from companion.storage.db import db


class KeyedMixin:
    """What a table and a group have in common: two keys, and a version that only grows."""

    # An id is never used twice, since processes cache by it.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(String(64), unique=True)
    watch_key: Mapped[str] = mapped_column(String(64), unique=True)
    version: Mapped[int] = mapped_column()
    at: Mapped[float]
    """The time of its last change, which each model finds in its own way."""

    @declared_attr.directive
    def __mapper_args__(cls) -> dict[str, Any]:
        """An UPDATE names the version that was read, so that one writer wins any race."""
        return {"version_id_col": cls.version, "version_id_generator": False}

    def advance(self, version: int, at: float) -> None:
        """Take the version, and for a group the time, of a new last row in the log."""
        self.version = version


class LogRowMixin:
    """One action in a log. Rows are only ever added, until their table or group is deleted."""

    version: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[float] = mapped_column(Double)
    request: Mapped[str | None] = mapped_column(String(64))
    """A digest of the id that the client gave."""
    content: Mapped[str | None] = mapped_column(String(64))
    """A digest of what the client sent with that id."""
    action: Mapped[str] = mapped_column(Text)


def _belongs_to(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


class TableLogRow(LogRowMixin, db.Model):
    """One action at a table."""

    __tablename__ = "log"
    __table_args__ = (UniqueConstraint("table_id", "request"),)

    owner_id: Mapped[int] = mapped_column(
        "table_id", _belongs_to("card_tables.id"), primary_key=True
    )


class GroupLogRow(LogRowMixin, db.Model):
    """One action of a group. The versions have gaps, where its tables changed."""

    __tablename__ = "group_log"
    __table_args__ = (UniqueConstraint("group_id", "request"),)

    owner_id: Mapped[int] = mapped_column(
        "group_id", _belongs_to("card_groups.id"), primary_key=True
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
    """A group. Its version and time move on with every change to it or to one of its tables."""

    __tablename__ = "card_groups"

    at: Mapped[float] = mapped_column(Double)

    def advance(self, version: int, at: float) -> None:
        # A restored row can have a lower version than the group's tables have brought it to here.
        self.version, self.at = max(version, (self.version or 0) + 1), at


class MemberRow(db.Model):
    """A table's place in a group."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("group_id", "number"),)

    table_id: Mapped[int] = mapped_column(
        _belongs_to("card_tables.id"), primary_key=True, autoincrement=False
    )
    group_id: Mapped[int] = mapped_column(_belongs_to("card_groups.id"))
    number: Mapped[int]
    """The version of the group's action that added the table."""
    scorecard: Mapped[str] = mapped_column(Text)
