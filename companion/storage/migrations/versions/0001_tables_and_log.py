"""Card tables and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "card_tables",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("watch_key", sa.String(64), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_card_tables"),
        sa.UniqueConstraint("key", name="uq_card_tables_key"),
        sa.UniqueConstraint("watch_key", name="uq_card_tables_watch_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "log",
        sa.Column("table_id", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("request", sa.String(64)),
        sa.Column("content", sa.String(64)),
        sa.Column("action", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "version", name="pk_log"),
        sa.UniqueConstraint("table_id", "request", name="uq_log_table_id_request"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["card_tables.id"], name="fk_log_table_id", ondelete="CASCADE"
        ),
    )
