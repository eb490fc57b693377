"""Groups, their logs, and which tables are in them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "card_groups",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("key", sa.String(64), nullable=False),
        sa.Column("watch_key", sa.String(64), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_card_groups"),
        sa.UniqueConstraint("key", name="uq_card_groups_key"),
        sa.UniqueConstraint("watch_key", name="uq_card_groups_watch_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "group_log",
        sa.Column("group_id", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("request", sa.String(64)),
        sa.Column("content", sa.String(64)),
        sa.Column("action", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("group_id", "version", name="pk_group_log"),
        sa.UniqueConstraint("group_id", "request", name="uq_group_log_group_id_request"),
        sa.ForeignKeyConstraint(
            ["group_id"], ["card_groups.id"], name="fk_group_log_group_id", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "members",
        sa.Column("table_id", sa.Integer, autoincrement=False, nullable=False),
        sa.Column("group_id", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("scorecard", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="pk_members"),
        sa.UniqueConstraint("group_id", "number", name="uq_members_group_id_number"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["card_tables.id"], name="fk_members_table_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["group_id"], ["card_groups.id"], name="fk_members_group_id", ondelete="CASCADE"
        ),
    )
