from datetime import date

import pytest

from companion import Refusal
from companion.files import read_book
from companion.scoring.groups.actions import NameGroup
from companion.scoring.groups.debts import Debts
from companion.scoring.log.decisions import enter_text
from companion.scoring.money.settlement import Payment
from companion.service.group_writes import adding
from companion.service.keys import NoSuchGroup, NoSuchTable, WatchOnly
from companion.service.requests import Conflict, Request
from companion.storage import members
from companion.storage.errors import StorageError
from tests.support import TALLY, hearts, nazareen

DAY, FRIDAYS = date(2026, 3, 14), NameGroup("Fridays")


def move(record):
    return adding(read_book(record), DAY)


def pay(group):
    return Debts(group).pay(Payment(3, 1, 1))


@pytest.fixture
def group(groups):
    return groups.found(FRIDAYS, [move("coin: 10p\n" + nazareen(TALLY))])


@pytest.fixture
def table(service, group):
    return service.open(group.table_key(2))


def test_founding_twice_with_one_secret_makes_one_group(service, groups):
    first, second = (groups.found(FRIDAYS, [move(hearts())], b"secret") for _ in range(2))
    assert first == second
    assert (len([*groups.open_all()]), len([*service.open_all()])) == (1, 1)


def test_the_key_for_watching_changes_nothing_and_leads_only_to_watching(groups, group, table):
    watched = groups.open(group.watch_key)
    assert watched.table_key(2) == table.watch_key
    for change in (
        lambda: groups.act(watched, None, pay),
        lambda: groups.replace_links(watched),
        lambda: groups.delete(watched),
    ):
        with pytest.raises(WatchOnly):
            change()


def test_a_request_is_recorded_once_and_a_stale_one_not_at_all(groups, group):
    request = Request("a", group.head.version, "pay")
    assert [groups.act(group, request, pay).version for _ in range(2)] == [3, 3]
    for other in (request._replace(content="other"), request._replace(id="b")):
        with pytest.raises(Conflict):
            groups.act(group, other, pay)
    assert groups.open(group.key).head.version == 3


def test_an_entry_at_a_table_moves_its_group_on_and_wakes_both(
    service, groups, group, table, announced
):
    service.act(table, Request("a", None, ""), lambda log: enter_text(log, TALLY))
    assert announced == [table.table_id, -group.head.id]
    assert service.versions(announced) == {table.table_id: 2, -group.head.id: 3}
    assert groups.open(group.key).group.scorecards[2] != group.group.scorecards[2]


def test_a_decision_is_made_again_if_a_table_changed_meanwhile(service, groups, group, table):
    decided_at = []

    def decide(now):
        decided_at.append(now.version)
        service.act(table, Request("once", None, ""), lambda log: enter_text(log, TALLY))
        return pay(now)

    assert groups.act(group, None, decide).version == 4
    assert decided_at == [2, 3]


def test_one_refused_table_keeps_all_the_others_out(service, groups, group):
    with pytest.raises(Refusal):
        groups.act(group, None, lambda _: [move(hearts()), move("coin: 20p\n" + nazareen())])
    assert len([*service.open_all()]) == 1


def test_a_failure_halfway_stores_nothing(service, groups, group, monkeypatch, announced):
    def fail(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(members, "add", fail)
    with pytest.raises(StorageError, match="disk is full"):
        groups.start_table(group, read_book(hearts()), DAY)
    assert (groups.open(group.key).head, len([*service.open_all()])) == (group.head, 1)
    assert announced == []


@pytest.mark.parametrize("arrives", ["before", "after"])
def test_a_withdrawn_payment_does_not_stand_whenever_it_arrives(groups, group, arrives):
    request = Request("a", None, "pay")
    if arrives == "before":
        groups.act(group, request, pay)
    groups.withdraw(group, "a")
    if arrives == "after":
        with pytest.raises(Conflict):
            groups.act(group, request, pay)
    assert Debts(groups.open(group.key).group).settlement.due == Debts(group.group).settlement.due


def test_two_phones_that_keep_one_table_make_one_group(service, groups):
    table = service.start(read_book(hearts()))
    first, second = (groups.keep(table, FRIDAYS) for _ in range(2))
    assert first.member == second.member
    assert len([*groups.open_all()]) == 1


def test_two_phones_that_play_again_at_once_go_to_one_table(service, groups):
    table = service.start(read_book(hearts()))
    first = groups.play_again(table, read_book(hearts()), 1, FRIDAYS)
    second = groups.play_again(table, read_book(nazareen()), 1, FRIDAYS)
    assert first.key == second.key
    assert service.next_table(service.open(table.watch_key)).key == first.watch_key


def test_a_tables_scorer_only_watches_the_group_unless_they_have_its_key(groups, group, table):
    assert groups.of_table(table).key == group.watch_key
    assert groups.of_table(table, [group.key]).key == group.key


def test_replacing_a_groups_links_shuts_out_those_who_had_it_or_its_tables_open(
    service, groups, group, table
):
    replaced = groups.replace_links(group)
    for key in (table.key, table.watch_key):
        with pytest.raises(NoSuchTable):
            service.open(key)
    with pytest.raises(NoSuchGroup):
        groups.delete(group)
    assert service.open(replaced.table_key(2)).table_id == table.table_id


def test_a_table_is_deleted_only_through_its_group_which_keeps_the_coins_value(
    service, groups, group, table
):
    assert not service.delete(table)
    groups.remove_table(table, delete=True)
    assert [*service.open_all()] == []
    assert groups.open(group.key).group.coin == group.group.coin is not None


def test_deleting_a_group_takes_a_table_that_joined_after_it_was_opened(
    service, groups, group, announced
):
    alone, late = (
        service.start(read_book(hearts())),
        groups.start_table(group, read_book(hearts()), DAY),
    )
    announced.clear()
    groups.delete(group)
    assert [table.key for table in service.open_all()] == [alone.key]
    assert {-group.head.id, late.table_id} < {*announced}
