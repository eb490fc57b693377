"""On both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import event, func, select, update

from companion.scoring.book import Book
from companion.scoring.decisions import typed
from companion.scoring.stored import NewerFormat
from companion.storage.errors import StorageError
from companion.storage.models import LogRow
from companion.tables import Conflict, NoSuchTable, Request
from companion.web.app import tables_of
from tests.support import nazareen
from tests.web.visitor import Visitor, words


@pytest.fixture
def two_processes(new_app, database_url):
    return [tables_of(new_app()), tables_of(new_app())]


def enter(tables, table, text, request_id=None):
    request = Request(request_id or f"{table.log.version} {text}", table.log.version, text)
    return tables.act(table, request, lambda log: typed(log, text))


def log_rows(tables):
    with tables.store.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(LogRow))


def test_each_process_sees_the_others_writes(two_processes):
    one, other = two_processes
    key = one.start(Book.read(nazareen())).key
    for tables, text in ((other, "Ben QD"), (one, "undo"), (other, "Ben JC")):
        enter(tables, tables.open(key), text)
    assert one.open(key).log.table.totals == other.open(key).log.table.totals == (-2, 6, -2, -2)


def test_of_writers_racing_for_one_version_exactly_one_wins(two_processes):
    key = two_processes[0].start(Book.read(nazareen())).key

    def race(attempt):
        tables, table, n = attempt
        with suppress(Conflict):
            return enter(tables, table, "Ann pays Ben 1", f"{table.log.version}-{n}").version

    with ThreadPoolExecutor(6) as pool:
        for version in range(2, 27):
            attempts = [(t, t.open(key), n) for n, t in enumerate(two_processes * 3)]
            assert list(filter(None, pool.map(race, attempts))) == [version]
    assert two_processes[1].open(key).log.table.ledger.owed == (25, -25, 0, 0)


def test_one_request_racing_itself_is_recorded_once_and_acknowledged_to_all(two_processes):
    key = two_processes[0].start(Book.read(nazareen())).key
    with ThreadPoolExecutor(6) as pool:
        for version in range(2, 17):
            attempts = [
                (tables, tables.open(key), "Ann pays Ben 1") for tables in two_processes * 3
            ]
            assert set(pool.map(lambda attempt: enter(*attempt).version, attempts)) == {version}
    assert log_rows(two_processes[0]) == 16


def test_a_deleted_table_leaves_no_rows_and_no_ghost_in_another_process(two_processes):
    one, other = two_processes
    table = one.start(Book.read(nazareen("Ben QD")))
    stale = other.open(table.key)
    one.delete(table)
    assert log_rows(one) == 0
    with pytest.raises(NoSuchTable):
        enter(other, stale, "stop")
    assert other.open(one.start(Book.read(nazareen())).key).log.table.totals == (0, 0, 0, 0)


def test_a_table_in_a_newer_format_is_refused(two_processes):
    one, other = two_processes
    key = one.start(Book.read(nazareen())).key
    with one.store.database.writing() as connection:
        connection.execute(update(LogRow).values(action='{"format":2}'))
    with pytest.raises(NewerFormat):
        other.open(key)


def test_a_full_disk_gives_a_clear_error_and_no_half_entry(app):
    visitor, engine = Visitor(app).create(nazareen()), tables_of(app).store.database.engine

    def no_more_room(connection, _):
        connection.execute("PRAGMA max_page_count=1")

    engine.dispose()
    event.listen(engine, "connect", no_more_room)
    big = "Ann pays Ben 1\n" * 500
    refused = visitor.tap("?mode=type", text=big, agreed="", **{"from": "type"})
    assert (refused.status_code, "disk is full" in words(refused)) == (503, True)
    assert big in refused.text
    assert (visitor.summary()["version"], log_rows(tables_of(app))) == (1, 1)
    event.remove(engine, "connect", no_more_room)
    engine.dispose()
    assert visitor.tap(text=big, agreed="").status_code == 303
    assert visitor.summary()["owed"]["Ann"] == 500


def test_a_row_held_by_another_postgresql_client_gives_up_in_time(
    new_app, postgresql_url, monkeypatch
):
    monkeypatch.setenv("COMPANION_DATABASE_URL", postgresql_url)
    monkeypatch.setattr("companion.storage.database.LOCK_SECONDS", 1)
    tables = tables_of(new_app())
    table = tables.start(Book.read(nazareen()))
    with tables.store.database.writing() as other_program:
        other_program.exec_driver_sql("UPDATE card_tables SET version = version")
        with pytest.raises(StorageError, match="locked"):
            enter(tables, table, "Ben QD")
    assert enter(tables, table, "Ben QD").version == 2


def test_sqlite_syncs_every_commit(app):
    with tables_of(app).store.database.reading() as connection:
        settings = [
            connection.exec_driver_sql(f"PRAGMA {p}").scalar()
            for p in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert settings == ["wal", 2, 1]
