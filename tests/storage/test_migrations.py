import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from companion.config import SetupError
from companion.scoring.actions import Undo
from companion.scoring.book import Book
from companion.scoring.summary import summary
from companion.storage.backup import restore
from companion.storage.database import MIGRATIONS
from companion.storage.models import Base
from companion.storage.schema import migrate, revision_of
from companion.web.app import tables_of
from tests.scoring.test_worked_games import project
from tests.support import nazareen

RELEASED = sorted((Path(__file__).parent / "released").glob("*.sqlite3"))
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    with op.batch_alter_table("card_tables", recreate={recreate!r}) as table:
        table.add_column(sa.Column("colour", sa.Text))
    assert {succeeds}
"""


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.stem)
def test_a_released_database_opens_whole(fixture, new_app, database_url, tmp_path):
    """These files never change. Each holds every kind of action and entry of its format."""
    (tmp_path / "data").mkdir()
    shutil.copy(fixture, tmp_path / "data" / "companion.sqlite3")
    tables = tables_of(new_app())
    if database_url:
        restore(tables.store.database, tmp_path / "data" / "companion.sqlite3")
    for key, want in json.loads(fixture.with_suffix(".json").read_bytes()).items():
        log = tables.open(key).log
        assert (log.version, log.book.set_aside) == (want["version"], 0)
        assert project(summary(log.book), want["summary"]) == want["summary"]
        assert summary(log.after(Undo()).book)["totals"] == want["totals_after_undo"]


def test_the_migrations_build_the_models(new_app, database_url):
    with tables_of(new_app()).store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def upgrade(database, tmp_path, succeeds):
    scripts = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    with database.reading() as connection:
        head = revision_of(connection)
    recreate = "always" if database.file else "auto"
    script = NEXT_MIGRATION.format(head=head, recreate=recreate, succeeds=succeeds)
    (scripts / "versions" / "next.py").write_text(script)
    migrate(database, scripts)


def test_a_migration_keeps_the_log_and_backs_a_sqlite_file_up_first(
    new_app, database_url, tmp_path
):
    tables = tables_of(new_app())
    table = tables.start(Book.read(nazareen("Ben QD")))
    upgrade(tables.store.database, tmp_path, succeeds=True)
    assert len(tables.store.log_since(table.id, 0)) == 1
    if not database_url:
        [backup] = (tmp_path / "data").glob("*.bak")
        with closing(sqlite3.connect(backup)) as old:
            assert old.execute("SELECT * FROM card_tables").fetchall() == [
                (1, table.key, table.watch_key, 1)
            ]


def test_a_migration_that_fails_changes_nothing(new_app, database_url, tmp_path):
    database = tables_of(new_app()).store.database
    with pytest.raises(AssertionError):
        upgrade(database, tmp_path, succeeds=False)
    with tables_of(new_app()).store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_newer_database_is_refused_untouched(new_app, database_url, tmp_path):
    database = tables_of(new_app()).store.database
    upgrade(database, tmp_path, succeeds=True)
    before = database.file and database.file.read_bytes()
    with pytest.raises(SetupError, match="newer Companion"):
        new_app()
    assert before == (database.file and database.file.read_bytes())
    with database.reading() as connection:
        assert revision_of(connection) == "next"
