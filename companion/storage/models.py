"""Two tables, which know nothing of any game."""

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Double, ForeignKey, MetaData, String, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
        }
    )


db = SQLAlchemy(model_class=Base)


class CardTable(Base):
    __tablename__ = "card_tables"
    # An id is never used twice, since processes cache by it.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(String(64), unique=True)
    watch_key: Mapped[str] = mapped_column(String(64), unique=True)
    version: Mapped[int]
    """That of its last log row."""


class LogRow(Base):
    """Rows are only ever added, until the whole table is deleted."""

    __tablename__ = "log"
    __table_args__ = (UniqueConstraint("table_id", "request"),)

    table_id: Mapped[int] = mapped_column(
        ForeignKey("card_tables.id", ondelete="CASCADE"), primary_key=True
    )
    version: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[float] = mapped_column(Double)
    request: Mapped[str | None] = mapped_column(String(64))
    """A digest of the id that the client gave."""
    content: Mapped[str | None] = mapped_column(String(64))
    """A digest of what it sent with that id."""
    action: Mapped[str] = mapped_column(Text)
