import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from companion.config import Config, SetupError
from companion.files import read_book
from companion.reports.groups import group_json
from companion.reports.summary import summary
from companion.scoring.groups.actions import NameGroup
from companion.scoring.log.actions import Undo
from companion.service.groups import Groups
from companion.storage.backup import restore
from companion.storage.database import MIGRATIONS, Database
from companion.storage.models import METADATA
from companion.storage.schema import migrate, revision_of
from companion.storage.store import StoredAction, insert_table
from companion.web.app import service_of
from tests.scoring.games.test_worked_games import project
from tests.support import RELEASED, nazareen

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    with op.batch_alter_table("card_tables", recreate={recreate!r}) as table:
        table.add_column(sa.Column("colour", sa.Text))
    assert {succeeds}
"""
KILLED_HALFWAY = """
import os, signal, sys
from sqlalchemy import Engine, event
from companion import create_app

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *rest):
    if "CREATE TABLE group_log" in statement:
        os.kill(os.getpid(), signal.SIGKILL)

create_app(sys.argv[1])
"""


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.stem)
def test_a_released_database_opens_whole(fixture, new_app, database_url, tmp_path):
    """These files never change. Each holds every kind of action and entry of its format."""
    (tmp_path / "data").mkdir()
    shutil.copy(fixture, tmp_path / "data" / "companion.sqlite3")
    tables = service_of(new_app())
    if database_url:
        restore(tables.store.database, tmp_path / "data" / "companion.sqlite3")
    for key, want in json.loads(fixture.with_suffix(".json").read_bytes()).items():
        log = tables.open(key).log
        assert (log.version, log.book.set_aside) == (want["version"], 0)
        assert project(summary(log.book), want["summary"]) == want["summary"]
        assert summary(log.apply(Undo()).book)["totals"] == want["totals_after_undo"]
    groups = fixture.with_suffix(".groups.json")
    for key, want in json.loads(groups.read_bytes()).items() if groups.exists() else ():
        group = Groups(tables).open(key).group
        assert project(group_json(group, group.tables, str), want) == want


@pytest.fixture
def format_1(tmp_path, database_url):
    """A data folder, or a PostgreSQL database, as the first release left it."""
    (data := tmp_path / "data").mkdir()
    shutil.copy(RELEASED[0], data / "companion.sqlite3")
    if database_url:
        scripts = shutil.copytree(
            MIGRATIONS, tmp_path / "old", ignore=shutil.ignore_patterns("000[2-9]*")
        )
        with closing(Database.connect(Config.from_environment(data))) as database:
            migrate(database, scripts)
            with (
                closing(sqlite3.connect(data / "companion.sqlite3")) as old,
                database.write() as new,
            ):
                for table_id, key, watch_key in old.execute(
                    "SELECT id, key, watch_key FROM card_tables"
                ):
                    query = (
                        "SELECT version, at, action FROM log WHERE table_id = ? ORDER BY version"
                    )
                    insert_table(
                        new,
                        key,
                        watch_key,
                        [StoredAction(*row) for row in old.execute(query, [table_id])],
                    )
    return data


def test_a_migration_that_is_killed_halfway_is_done_next_time(format_1, new_app):
    killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY, str(format_1)])
    assert killed.returncode == -signal.SIGKILL
    with (
        closing(Database.connect(Config.from_environment(format_1))) as database,
        database.read() as left,
    ):
        assert (revision_of(left), inspect(left).has_table("card_groups")) == ("0001", False)
    tables = service_of(new_app())
    for key, want in json.loads(RELEASED[0].with_suffix(".json").read_bytes()).items():
        group = (
            Groups(tables).of_table(Groups(tables).keep(tables.open(key), NameGroup("Old"))).group
        )
        owed = group_json(group, group.tables, str)["owed"]
        assert owed == want["summary"].get("owed", dict.fromkeys(owed, 0))
        assert project(summary(tables.open(key).log.book), want["summary"]) == want["summary"]


def test_the_migrations_build_the_models(new_app, database_url):
    with service_of(new_app()).store.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def upgrade(database, tmp_path, succeeds):
    scripts = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    with database.read() as connection:
        head = revision_of(connection)
    recreate = "always" if database.file else "auto"
    script = NEXT_MIGRATION.format(head=head, recreate=recreate, succeeds=succeeds)
    (scripts / "versions" / "next.py").write_text(script)
    migrate(database, scripts)


def test_a_migration_keeps_the_log_and_backs_a_sqlite_file_up_first(
    new_app, database_url, tmp_path
):
    tables = service_of(new_app())
    table = tables.start(read_book(nazareen("Ben QD")))
    upgrade(tables.store.database, tmp_path, succeeds=True)
    assert len(tables.store.log_since(table.table_id, 0)) == 1
    if not database_url:
        [backup] = (tmp_path / "data").glob("*.bak")
        with closing(sqlite3.connect(backup)) as old:
            assert old.execute("SELECT * FROM card_tables").fetchall() == [
                (1, table.key, table.watch_key, 1)
            ]


def test_a_migration_that_fails_changes_nothing(new_app, database_url, tmp_path):
    database = service_of(new_app()).store.database
    with pytest.raises(AssertionError):
        upgrade(database, tmp_path, succeeds=False)
    with service_of(new_app()).store.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_a_newer_database_is_refused_untouched(new_app, database_url, tmp_path):
    database = service_of(new_app()).store.database
    upgrade(database, tmp_path, succeeds=True)
    before = database.file and database.file.read_bytes()
    with pytest.raises(SetupError, match="newer Companion"):
        new_app()
    assert before == (database.file and database.file.read_bytes())
    with database.read() as connection:
        assert revision_of(connection) == "next"
