import pytest

from companion import Refusal
from companion.files import read_book
from companion.reports.history import describe
from companion.scoring.log.actions import Correct, Scope
from companion.scoring.log.decisions import enter_text
from companion.service.errors import NoSuchTable, RequestConflict, WatchOnly
from companion.service.logs import Request
from companion.service.services import Services, current_versions
from companion.storage.log_store import StoredAction, table_store
from companion.storage.transactions import writing
from tests.processes import all_stored
from tests.service.conftest import too_late
from tests.support import TALLY, body, nazareen


@pytest.fixture
def table(tables):
    return tables.start(read_book(nazareen()))


@pytest.fixture
def enter(tables):
    def act(table, text, request_id=None, version=None):
        request = Request(request_id or text, version, text)
        return tables.act(table, request, lambda now: enter_text(now.log, text))

    return act


def stored(table):
    """A table's entries, as a process with nothing cached would read them."""
    return body(Services().tables.open(table.key).log)


def test_starting_twice_with_one_secret_makes_one_table(tables):
    keys = [tables.start(read_book(nazareen()), once).key for once in (b"a", b"a", b"b")]
    assert [table.key for table in all_stored(tables)] == [keys[0], keys[2]]
    assert keys[0] == keys[1]


@pytest.mark.parametrize("key", ["", "unknown", "a\0b", "é" * 22, "x" * 65])
def test_a_wrong_key_opens_nothing(tables, table, key):
    with pytest.raises(NoSuchTable):
        tables.open(key)


def test_the_key_for_watching_changes_nothing(tables, table, enter):
    watched = tables.open(table.watch_key)
    assert table.key not in (watched.key, watched.watch_key)
    for change in (
        lambda: enter(watched, "Ben QD"),
        lambda: tables.withdraw(watched, "a", too_late),
        lambda: tables.replace_links(watched),
        lambda: tables.delete(watched),
    ):
        with pytest.raises(WatchOnly):
            change()
    assert tables.open(table.key).log.version == 1


def test_a_request_sent_again_gets_its_first_version_and_the_table_as_it_is_now(table, enter):
    enter(table, "Ben QD", version=1)
    enter(table, "Ann pays Ben 1")
    again = enter(table, "Ben QD", version=1)
    assert (again.version, again.opened.log.version) == (2, 3)
    assert stored(table) == ["Ben plays QD", "Ann pays Ben 1"]


@pytest.mark.parametrize(
    ("request_id", "version", "cause"), [("first", 2, "already used"), ("new", 1, "at version 2")]
)
def test_a_reused_id_or_a_stale_version_is_a_conflict(table, enter, request_id, version, cause):
    enter(table, "Ben QD", "first")
    with pytest.raises(RequestConflict, match=cause):
        enter(table, "Ann pays Ben 1", request_id, version)
    assert stored(table) == ["Ben plays QD"]


def test_a_request_that_loses_a_race_is_decided_again_on_what_won(tables, table, enter):
    decided_at = []
    enter(table, "Ben 4D")

    def decide(now):
        decided_at.append(now.log.version)
        return enter_text(now.log, "Ann pays Ben 1")

    assert tables.act(table, Request("late", None, ""), decide).version == 3
    assert decided_at == [1, 2]


def test_a_refused_request_leaves_its_id_unspent_and_wakes_nobody(table, enter, announced):
    with pytest.raises(Refusal):
        enter(table, "Ben 4D, Cat 4D", "a")
    assert (announced, stored(table)) == ([], [])
    assert enter(table, "Ben 4D", "a").version == 2
    assert announced == [table.head.id]


def test_a_request_that_was_withdrawn_before_it_arrived_is_never_recorded(tables, table, enter):
    tables.withdraw(table, "a", too_late)
    with pytest.raises(RequestConflict):
        enter(table, TALLY, "a")
    assert stored(table) == []


def test_withdrawing_a_request_twice_undoes_only_that_request(tables, table, enter):
    enter(table, "Ann pays Ben 1")
    enter(table, TALLY, "a")
    for _ in range(2):
        tables.withdraw(table, "a", too_late)
        assert stored(table) == ["Ann pays Ben 1"]


def test_a_request_that_others_have_built_on_cannot_be_withdrawn(tables, table, enter):
    enter(table, TALLY, "a")
    enter(table, "Ann pays Ben 1")
    with pytest.raises(RequestConflict, match="no longer simply be undone"):
        tables.withdraw(table, "a", too_late)
    assert len(stored(table)) == 2


def test_a_phone_that_opened_a_table_is_shut_out_once_its_links_are_replaced(tables, table, enter):
    replaced = tables.replace_links(table)
    assert not {table.key, table.watch_key} & {replaced.key, replaced.watch_key}
    with pytest.raises(NoSuchTable):
        enter(table, "Ben QD")
    assert not tables.delete(table)
    assert tables.open(replaced.key).log.version == 2


def test_versions_leave_out_a_deleted_table(tables, table, enter):
    other = tables.start(read_book(nazareen()))
    enter(table, "Ben QD")
    assert tables.delete(other)
    assert current_versions([table.head.id, other.head.id]) == {table.head.id: 2}


def test_a_damaged_table_is_listed_as_such_beside_the_sound_ones(tables, table):
    with writing():
        table_store.create("damaged", "watch", [StoredAction(1, 0.0, "{")])
    opened, failures = tables.open_all()
    assert ([each.key for each in opened], list(failures)) == ([table.key], ["damaged"])


def test_a_log_that_holds_too_many_old_books_is_read_afresh(tables, table, enter, monkeypatch):
    enter(table, "Ann pays Ben 1\n" * 20)
    strike = Correct(Scope.ENTRY, None, 0, 1, ())
    for number in range(10):
        tables.act(tables.open(table.key), Request(str(number), None, ""), lambda _: strike)
    monkeypatch.setattr("companion.service.tables.MAX_REPLAYED", 100)
    reader = Services().tables
    log = reader.open(table.key).log
    weight = log.weight
    assert reader.open(table.key).log is log
    assert all(map(describe, log.events))
    fresh = reader.open(table.key).log
    assert fresh.weight == weight < log.weight
    assert fresh.book.record() == log.book.record()
