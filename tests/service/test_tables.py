import pytest

from companion import Refusal
from companion.files import read_book
from companion.reports.history import describe
from companion.scoring.log.actions import Correct, Scope
from companion.scoring.log.decisions import enter_text
from companion.service.keys import NoSuchTable, WatchOnly
from companion.service.links import Link, Unopened
from companion.service.requests import Conflict, Request
from companion.service.tables import Service
from companion.storage.log_store import StoredAction, table_store
from companion.storage.transactions import writing
from tests.support import TALLY, body, nazareen


@pytest.fixture
def table(service):
    return service.start(read_book(nazareen()))


@pytest.fixture
def enter(service):
    def act(table, text, request_id=None, version=None):
        request = Request(request_id or text, version, text)
        return service.act(table, request, lambda log: enter_text(log, text))

    return act


def stored(table):
    """A table's entries, as a process with nothing cached would read them."""
    return body(Service().open(table.key).log)


def test_starting_twice_with_one_secret_makes_one_table(service):
    keys = [service.start(read_book(nazareen()), once).key for once in (b"a", b"a", b"b")]
    assert [table.key for table in service.open_all()] == [keys[0], keys[2]]
    assert keys[0] == keys[1]


@pytest.mark.parametrize("key", ["", "unknown", "a\0b", "é" * 22, "x" * 65])
def test_a_wrong_key_opens_nothing(service, table, key):
    with pytest.raises(NoSuchTable):
        service.open(key)


def test_the_key_for_watching_changes_nothing(service, table, enter):
    watched = service.open(table.watch_key)
    assert table.key not in (watched.key, watched.watch_key)
    for change in (
        lambda: enter(watched, "Ben QD"),
        lambda: service.withdraw(watched, "a"),
        lambda: service.replace_links(watched),
        lambda: service.delete(watched),
    ):
        with pytest.raises(WatchOnly):
            change()
    assert service.open(table.key).log.version == 1


def test_a_request_sent_again_gets_its_first_version_and_the_table_as_it_is_now(table, enter):
    enter(table, "Ben QD", version=1)
    enter(table, "Ann pays Ben 1")
    again = enter(table, "Ben QD", version=1)
    assert (again.version, again.link.log.version) == (2, 3)
    assert stored(table) == ["Ben plays QD", "Ann pays Ben 1"]


@pytest.mark.parametrize(
    ("request_id", "version", "cause"), [("first", 2, "already used"), ("new", 1, "at version 2")]
)
def test_a_reused_id_or_a_stale_version_is_a_conflict(table, enter, request_id, version, cause):
    enter(table, "Ben QD", "first")
    with pytest.raises(Conflict, match=cause):
        enter(table, "Ann pays Ben 1", request_id, version)
    assert stored(table) == ["Ben plays QD"]


def test_a_request_that_loses_a_race_is_decided_again_on_what_won(service, table, enter):
    decided_at = []
    enter(table, "Ben 4D")

    def decide(log):
        decided_at.append(log.version)
        return enter_text(log, "Ann pays Ben 1")

    assert service.act(table, Request("late", None, ""), decide).version == 3
    assert decided_at == [1, 2]


def test_a_refused_request_leaves_its_id_unspent_and_wakes_nobody(table, enter, announced):
    with pytest.raises(Refusal):
        enter(table, "Ben 4D, Cat 4D", "a")
    assert (announced, stored(table)) == ([], [])
    assert enter(table, "Ben 4D", "a").version == 2
    assert announced == [table.table_id]


def test_a_request_that_was_withdrawn_before_it_arrived_is_never_recorded(service, table, enter):
    service.withdraw(table, "a")
    with pytest.raises(Conflict):
        enter(table, TALLY, "a")
    assert stored(table) == []


def test_withdrawing_a_request_twice_undoes_only_that_request(service, table, enter):
    enter(table, "Ann pays Ben 1")
    enter(table, TALLY, "a")
    for _ in range(2):
        service.withdraw(table, "a")
        assert stored(table) == ["Ann pays Ben 1"]


def test_a_request_that_others_have_built_on_cannot_be_withdrawn(service, table, enter):
    enter(table, TALLY, "a")
    enter(table, "Ann pays Ben 1")
    with pytest.raises(Conflict, match="no longer simply be undone"):
        service.withdraw(table, "a")
    assert len(stored(table)) == 2


def test_a_phone_that_opened_a_table_is_shut_out_once_its_links_are_replaced(service, table, enter):
    replaced = service.replace_links(table)
    assert not {table.key, table.watch_key} & {replaced.key, replaced.watch_key}
    with pytest.raises(NoSuchTable):
        enter(table, "Ben QD")
    assert not service.delete(table)
    assert service.open(replaced.key).log.version == 2


def test_versions_leave_out_a_deleted_table(service, table, enter):
    other = service.start(read_book(nazareen()))
    enter(table, "Ben QD")
    assert service.delete(other)
    assert service.versions([table.table_id, other.table_id]) == {table.table_id: 2}


def test_a_damaged_table_is_listed_as_such_beside_the_sound_ones(service, table):
    with writing():
        table_store.create("damaged", "watch", [StoredAction(1, 0.0, "{")])
    assert [type(each) for each in service.open_all()] == [Link, Unopened]


def test_a_log_that_holds_too_many_old_books_is_read_afresh(service, table, enter, monkeypatch):
    enter(table, "Ann pays Ben 1\n" * 20)
    strike = Correct(Scope.ENTRY, None, 0, 1, ())
    for number in range(10):
        service.act(service.open(table.key), Request(str(number), None, ""), lambda _: strike)
    monkeypatch.setattr("companion.service.cache.MAX_REPLAYED", 100)
    reader = Service()
    log = reader.open(table.key).log
    weight = log.weight
    assert reader.open(table.key).log is log
    assert all(map(describe, log.events))
    fresh = reader.open(table.key).log
    assert fresh.weight == weight < log.weight
    assert fresh.book.record() == log.book.record()
