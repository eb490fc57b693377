import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from itertools import product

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
from companion.service.copies import import_copy
from companion.service.group_writes import GroupChange
from companion.storage.db import close_database, database_app, db
from companion.storage.log_store import StoredAction, table_store
from companion.storage.schema import MIGRATIONS, migrate, revision
from companion.storage.transactions import writing
from companion.storage.transfer.backup import restore
from tests.forks import Fork
from tests.processes import engine_of, groups_of, in_app, tables_of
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
@pytest.mark.parametrize(
    ("kept_as", "database_url"),
    [("database", "sqlite"), *product(["backup", "copy"], ["sqlite", "postgresql"])],
    indirect=["database_url"],
)
def test_what_a_release_stored_opens_whole(fixture, kept_as, new_app, database_url, tmp_path):
    """These files never change. Together they hold every kind of action and entry."""
    (tmp_path / "data").mkdir()
    if kept_as == "database":
        shutil.copy(fixture, tmp_path / "data" / "companion.sqlite3")
    tables = tables_of(app := new_app())
    if kept_as == "backup":
        restore(app, fixture)
    elif kept_as == "copy":
        in_app(app, import_copy)(fixture.with_suffix(".companion").read_bytes(), ())
    for key, want in json.loads(fixture.with_suffix(".json").read_bytes()).items():
        log = tables.open(key).log
        assert (log.version, log.book.set_aside) == (want["version"], 0)
        assert project(summary(log.book), want["summary"]) == want["summary"]
        assert summary(log.apply(Undo()).book)["totals"] == want["totals_after_undo"]
    groups = fixture.with_suffix(".groups.json")
    for key, want in json.loads(groups.read_bytes()).items() if groups.exists() else ():
        group = groups_of(app).open(key).group
        assert project(group_json(group, group.tables, str), want) == want


def test_the_people_of_format_2_are_found_as_that_release_found_them(app):
    """That release made these groups by random renames, merges and undos, and gave the answers."""
    tangled = RELEASED[1].with_suffix(".tangled.companion")
    in_app(app, import_copy)(tangled.read_bytes(), ())
    groups = groups_of(app)
    for key, want in json.loads(tangled.with_suffix(".json").read_bytes()).items():
        opened = groups.open(key)
        # A write in the new format changes none of that.
        renamed = groups.act(opened, None, lambda _: [GroupChange(NameGroup("New"))]).opened
        for group in (opened.group, renamed.group):
            got = group_json(group, group.tables, str)
            for counts in got["standings"]["hearts"].values():
                del counts["places"]  # That release did not give them.
            assert {
                name: list(got[name]) if name == "people" else got[name] for name in want
            } == want


@pytest.fixture
def format_1(tmp_path, database_url):
    """A data folder, or a PostgreSQL database, as the first release left it."""
    (data := tmp_path / "data").mkdir()
    shutil.copy(RELEASED[0], data / "companion.sqlite3")
    if database_url:
        scripts = shutil.copytree(
            MIGRATIONS, tmp_path / "old", ignore=shutil.ignore_patterns("000[2-9]*")
        )
        with database_app(Config.from_environment(data)):
            migrate(scripts)
            with closing(sqlite3.connect(data / "companion.sqlite3")) as old, writing():
                for table_id, *keys in old.execute("SELECT id, key, watch_key FROM card_tables"):
                    rows = old.execute(
                        "SELECT version, at, action FROM log WHERE table_id = ? ORDER BY version",
                        [table_id],
                    )
                    table_store.create(*keys, [StoredAction(*row) for row in rows])
    return data


def test_a_migration_that_is_killed_halfway_is_done_next_time(format_1, new_app, tmp_path):
    killed = Fork(KILLED_HALFWAY, [format_1], tmp_path / "output", tmp_path, os.environ)
    assert killed.wait() == -signal.SIGKILL
    with database_app(Config.from_environment(format_1)):
        assert (revision(), inspect(db.engine).has_table("card_groups")) == ("0001", False)
    tables, groups = tables_of(app := new_app()), groups_of(app)
    for key, want in json.loads(RELEASED[0].with_suffix(".json").read_bytes()).items():
        group = groups.of_table(groups.create_from_table(tables.open(key), NameGroup("Old"))).group
        owed = group_json(group, group.tables, str)["owed"]
        assert owed == want["summary"].get("owed", dict.fromkeys(owed, 0))
        assert project(summary(tables.open(key).log.book), want["summary"]) == want["summary"]


def differences_from_the_models(app):
    with engine_of(app).connect() as connection:
        return compare_metadata(MigrationContext.configure(connection), db.metadata)


def test_the_migrations_build_the_models(new_app, database_url):
    assert differences_from_the_models(new_app()) == []


def upgrade(app, tmp_path, succeeds):
    scripts = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    recreate = "always" if engine_of(app).name == "sqlite" else "auto"
    head = in_app(app, revision)()
    script = NEXT_MIGRATION.format(head=head, recreate=recreate, succeeds=succeeds)
    (scripts / "versions" / "next.py").write_text(script)
    in_app(app, migrate)(scripts)


def test_a_migration_keeps_the_log_and_backs_a_sqlite_file_up_first(
    new_app, database_url, tmp_path
):
    table = tables_of(app := new_app()).start(read_book(nazareen("Ben QD")))
    upgrade(app, tmp_path, succeeds=True)
    assert len(in_app(app, table_store.log)(table.head.id)) == 1
    if not database_url:
        [backup] = (tmp_path / "data").glob("*.bak")
        with closing(sqlite3.connect(backup)) as old:
            assert old.execute("SELECT * FROM card_tables").fetchall() == [
                (1, table.key, table.watch_key, 1)
            ]


def test_a_migration_that_fails_changes_nothing(new_app, database_url, tmp_path):
    with pytest.raises(AssertionError):
        upgrade(new_app(), tmp_path, succeeds=False)
    assert differences_from_the_models(new_app()) == []


def test_a_newer_database_is_refused_untouched(new_app, database_url, tmp_path):
    upgrade(app := new_app(), tmp_path, succeeds=True)
    close_database(app)
    before = [file.read_bytes() for file in tmp_path.glob("data/*.sqlite3")]
    with pytest.raises(SetupError, match="newer Companion"):
        new_app()
    assert [file.read_bytes() for file in tmp_path.glob("data/*.sqlite3")] == before
    assert in_app(app, revision)() == "next"
