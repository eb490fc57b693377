"""The order in which writers take locks, and how long they hold them or wait for them."""

import re
import sqlite3
from contextlib import closing
from datetime import date
from functools import partial
from types import SimpleNamespace

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from companion.files import read_book
from companion.scoring.groups.actions import NameGroup
from companion.service.group_writes import add_table
from companion.storage.errors import StorageError
from companion.storage.log_store import table_store
from tests.processes import engine_of, enter, groups_of, tables_of
from tests.seasons import Season
from tests.support import nazareen


def test_a_row_held_by_another_postgresql_client_gives_up_in_time(
    new_app, postgresql_url, monkeypatch
):
    monkeypatch.setenv("COMPANION_DATABASE_URL", postgresql_url)
    monkeypatch.setattr("companion.storage.db.LOCK_SECONDS", 0.05)
    tables = tables_of(new_app())
    table = tables.start(read_book(nazareen()))
    with engine_of(tables.app).begin() as other_program:
        other_program.exec_driver_sql("UPDATE card_tables SET version = version")
        with pytest.raises(StorageError, match="locked"):
            enter(tables, table, "Ben QD")
    assert enter(tables, table, "Ben QD").version == 2


def test_a_writer_gives_a_locked_sqlite_only_what_is_left_of_its_time(app, monkeypatch, tmp_path):
    service, allowed = tables_of(app), []
    table = service.start(read_book(nazareen()))

    @event.listens_for(engine_of(app), "before_cursor_execute")
    def note_the_timeout(connection, cursor, *_):
        allowed.append(cursor.connection.execute("PRAGMA busy_timeout").fetchone()[0])

    # Waiting for Companion's own lock seems to take all but 1/16 of the five seconds.
    clock = SimpleNamespace(monotonic=partial(next, iter([0, 4.9375])))
    monkeypatch.setattr("companion.storage.write_lock.time", clock)
    with closing(sqlite3.connect(tmp_path / "data" / "companion.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            service.delete(table)
        assert allowed[-1] == 62
        assert service.open(table.key).log.version == 1
        assert allowed[-1] == 5000


def test_a_transaction_locks_its_group_before_any_table(new_app, database_url):
    """Otherwise two writers could deadlock on PostgreSQL."""
    app, transactions = new_app(), []
    event.listen(engine_of(app), "begin", lambda _: transactions.append([]))

    @event.listens_for(engine_of(app), "before_cursor_execute")
    def note_the_lock(connection, cursor, statement, *_):
        locks = r"^(?:UPDATE|INSERT INTO|DELETE FROM) (\w+)|FROM (\w+)[^()]*FOR UPDATE$"
        if found := re.search(locks, statement):
            transactions[-1].append(found[1] or found[2])

    season = Season(app, 3)
    list(season.play(80))
    season.key = season.groups.replace_links(season.link).key
    with_group = [locked for locked in transactions if {"card_groups", "members"} & {*locked}]
    assert len(with_group) > 30
    assert {locked[0] for locked in with_group} == {"card_groups"}


def test_replacing_links_takes_no_more_statements_for_more_tables(new_app, database_url):
    """Other writers wait meanwhile, and a group may have thousands of tables."""
    app, statements, counts = new_app(), [], {}
    groups, table = groups_of(app), add_table(read_book(nazareen()), date(2026, 3, 14))
    event.listen(engine_of(app), "before_execute", lambda *_: statements.append(None))
    for size in (0, 2, 12):
        group = groups.create(NameGroup("Fridays"), [table] * size)
        statements.clear()
        replaced = groups.replace_links(group)
        counts[size] = len(statements)
        keys = [link.table_key(n) for link in (group, replaced) for n in group.group.scorecards]
        assert len({*keys}) == 2 * size
    assert counts[12] == counts[2] > counts[0]


def test_a_writer_that_postgresql_picks_to_end_a_deadlock_tries_again(app, monkeypatch):
    service, append = tables_of(app), table_store.append
    table = service.start(read_book(nazareen()))

    def deadlock_once(*_):
        monkeypatch.setattr(table_store, "append", append)
        raise OperationalError("", {}, Exception("deadlock detected\nDETAIL: blocked by process 7"))

    monkeypatch.setattr(table_store, "append", deadlock_once)
    assert enter(service, table, "Ben QD").version == 2
