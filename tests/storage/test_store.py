"""Logs and their caches stay true through races and damage, on both databases."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import delete, event, func, insert, select, update

from companion.files import read_book
from companion.scoring.formats.rows import FORMAT, NewerFormat
from companion.service.errors import NoSuchTable, RequestConflict
from companion.service.services import Services
from companion.service.tables import Tables
from companion.storage.errors import StorageError, WriteConflict
from companion.storage.log_store import Addition, StoredAction, table_store
from companion.storage.models import CardTable, TableLogRow
from tests.processes import InApp, engine_of, enter, tables_of, transaction
from tests.support import nazareen
from tests.web.visitor import Visitor, words

TABLES, LOG = CardTable.__table__, TableLogRow.__table__


@pytest.fixture
def two_processes(new_app, database_url):
    return [tables_of(new_app()), tables_of(new_app())]


def log_rows(tables):
    with transaction(tables.app) as session:
        return session.scalar(select(func.count()).select_from(LOG))


def test_each_process_sees_the_others_writes(two_processes):
    one, other = two_processes
    key = one.start(read_book(nazareen())).key
    for tables, text in ((other, "Ben QD"), (one, "undo"), (other, "Ben JC")):
        enter(tables, tables.open(key), text)
    assert one.open(key).log.table.totals == other.open(key).log.table.totals == (-2, 6, -2, -2)


def test_of_writers_racing_for_one_version_exactly_one_wins(two_processes):
    key = two_processes[0].start(read_book(nazareen())).key

    def race(attempt):
        tables, table, n = attempt
        with suppress(RequestConflict):
            return enter(tables, table, "Ann pays Ben 1", f"{table.log.version}-{n}").version

    with ThreadPoolExecutor(6) as pool:
        for version in range(2, 27):
            attempts = [(t, t.open(key), n) for n, t in enumerate(two_processes * 3)]
            assert list(filter(None, pool.map(race, attempts))) == [version]
    assert two_processes[1].open(key).log.table.ledger.owed == (25, -25, 0, 0)


def test_one_request_racing_itself_is_recorded_once_and_acknowledged_to_all(two_processes):
    key = two_processes[0].start(read_book(nazareen())).key
    with ThreadPoolExecutor(6) as pool:
        for version in range(2, 17):
            attempts = [
                (tables, tables.open(key), "Ann pays Ben 1") for tables in two_processes * 3
            ]
            assert set(pool.map(lambda attempt: enter(*attempt).version, attempts)) == {version}
    assert log_rows(two_processes[0]) == 16


def test_a_deleted_table_leaves_no_rows_and_no_ghost_in_another_process(two_processes):
    one, other = two_processes
    table = one.start(read_book(nazareen("Ben QD")))
    stale = other.open(table.key)
    one.delete(table)
    assert log_rows(one) == 0
    with pytest.raises(NoSuchTable):
        enter(other, stale, "stop")
    assert other.open(one.start(read_book(nazareen())).key).log.table.totals == (0, 0, 0, 0)


def test_a_table_in_a_newer_format_is_refused(two_processes):
    one, other = two_processes
    key = one.start(read_book(nazareen())).key
    with transaction(one.app) as session:
        session.execute(update(LOG).values(action=f'{{"format":{FORMAT + 1}}}'))
    with pytest.raises(NewerFormat):
        other.open(key)


@pytest.mark.parametrize(
    "row",
    [
        '{"format":1,"act',
        '{"format":1,"action":"redo"}',
        '{"format":1,"action":"rename","player":9,"name":"Kit"}',
        '{"format":1,"action":"correct","hand":1,"start":5,"stop":6,"lines":[]}',
    ],
)
def test_a_damaged_table_says_so_and_the_others_still_open(new_app, row):
    visitor = Visitor(new_app())
    sound, damaged = (visitor.create(nazareen()).table["key"] for _ in range(2))
    visitor.tap(text="Ben QD")
    with transaction(new_app()) as session:
        session.execute(update(LOG).filter_by(version=2).values(action=row))
    client = new_app().test_client()
    answer = client.get(f"/api/tables/{damaged}")
    assert (answer.status_code, "damaged: row 2" in answer.json["error"]) == (503, True)
    assert client.get(f"/t/{sound}").status_code == 200


def test_a_full_disk_gives_a_clear_error_and_no_half_entry(app):
    visitor, engine = Visitor(app).create(nazareen()), engine_of(app)

    def no_more_room(connection, _):
        connection.execute("PRAGMA max_page_count=1")

    engine.dispose()
    event.listen(engine, "connect", no_more_room)
    big = "Ann pays Ben 1\n" * 500
    refused = visitor.agree(visitor.tap("?mode=type", text=big, **{"from": "type"}))
    assert (refused.status_code, "disk is full" in words(refused)) == (503, True)
    assert big in refused.text
    assert (visitor.summary()["version"], log_rows(tables_of(app))) == (1, 1)
    event.remove(engine, "connect", no_more_room)
    engine.dispose()
    assert visitor.agree(visitor.tap(text=big)).status_code == 303
    assert visitor.summary()["owed"]["Ann"] == 500


def test_sqlite_syncs_every_commit(app):
    with engine_of(app).connect() as connection:
        settings = [
            connection.exec_driver_sql(f"PRAGMA {p}").scalar()
            for p in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert settings == ["wal", 2, 1]


def reload(service, rows):
    """As loading a dump does: other rows, under the same ids."""
    with engine_of(service.app).begin() as connection:
        connection.execute(delete(TABLES))
        for model, saved in zip((TABLES, LOG), rows, strict=True):
            connection.execute(insert(model), saved)


def dump(service):
    with engine_of(service.app).connect() as connection:
        return [[row._asdict() for row in connection.execute(select(m))] for m in (TABLES, LOG)]


def test_the_cache_never_answers_for_a_history_that_a_reloaded_database_lacks(two_processes):
    rng, (one, other) = random.Random(13), two_processes
    key, dumps = one.start(read_book(nazareen())).key, []
    for turn in range(120):
        service = rng.choice(two_processes)
        if (chance := rng.random()) < 0.25:
            dumps.append(dump(service))
        elif chance < 0.5 and dumps:
            reload(service, rng.choice(dumps))
        else:
            enter(service, service.open(key), f"Ann pays Ben {turn + 1}", str(turn))
        truth = InApp(one.app, Services().tables).open(key).log.book.record()
        assert rng.choice([one, other]).open(key).log.book.record() == truth


def test_a_reused_id_is_neither_shown_nor_written_to_as_the_old_table(new_app, database_url):
    visitor, fragment = Visitor(new_app()).create(nazareen()), {"HX-Request": "true"}
    service = tables_of(visitor.client.application)
    stale, (tables, log) = service.open(visitor.table["key"]), dump(service)
    assert "Ann" in visitor.get(visitor.at, headers=fragment).text
    theirs = log[0] | {"at": 1.0, "action": log[0]["action"].replace("Ann", "Zoe")}
    reload(service, (tables, [theirs]))
    assert "Ann" not in visitor.get(visitor.at, headers=fragment).text
    reload(service, ([tables[0] | {"key": "theirs"}], [theirs]))
    with pytest.raises(NoSuchTable):
        enter(service, stale, "Ben QD")
    assert service.open("theirs").log.version == 1


def test_a_write_that_never_wins_gives_up(app, monkeypatch):
    service = tables_of(app)
    table = service.start(read_book(nazareen()))

    def always_beaten(*_):
        raise WriteConflict

    monkeypatch.setattr(table_store, "append", always_beaten)
    with pytest.raises(StorageError, match="keep getting in first"):
        enter(service, table, "Ben QD")


def test_phones_that_open_a_table_together_share_one_load(two_processes, monkeypatch):
    one, other = two_processes
    key, reads, read = one.start(read_book(nazareen())).key, [], table_store.log
    look, looked, all_have_missed = Tables._cached, set(), threading.Event()

    def look_in_the_cache(tables, table_id):
        found = look(tables, table_id)
        looked.add(threading.get_ident())
        if len(looked) == 4:
            all_have_missed.set()
        return found

    def read_once_all_have_missed(*query):
        reads.append(query)
        assert all_have_missed.wait(60)
        return read(*query)

    monkeypatch.setattr(Tables, "_cached", look_in_the_cache)
    monkeypatch.setattr(table_store, "log", read_once_all_have_missed)
    with ThreadPoolExecutor(4) as pool:
        logs = {link.log for link in pool.map(other.open, [key] * 4)}
    assert (len(reads), len(logs)) == (1, 1)


def test_appending_to_several_logs_writes_nothing_if_one_has_moved_on(new_app, database_url):
    app = new_app()
    service = tables_of(app)
    tables = [service.start(read_book(nazareen())) for _ in range(3)]
    enter(service, tables[-1], "Ben QD")
    row = StoredAction(2, 0.0, "{}")
    with pytest.raises(WriteConflict), transaction(app):
        table_store.append_to_each([Addition(table.head, [row], {}) for table in tables])
    assert [service.open(table.key).log.version for table in tables] == [1, 1, 2]
