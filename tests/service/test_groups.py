from datetime import date
from operator import attrgetter

import pytest

from companion import Refusal
from companion.files import read_book
from companion.scoring.groups.actions import NameGroup
from companion.scoring.groups.debts import Debts
from companion.scoring.log.decisions import enter_text
from companion.scoring.money.settlement import Payment
from companion.service.errors import NoSuchGroup, NoSuchTable, RequestConflict, WatchOnly
from companion.service.group_writes import GroupChange, add_table
from companion.service.logs import Request
from companion.service.services import Services, current_versions
from companion.storage import members
from companion.storage.errors import StorageError
from tests.processes import InApp, all_stored
from tests.seasons import Season
from tests.service.conftest import too_late
from tests.support import TALLY, hearts, nazareen, quick_then_soak

DAY, FRIDAYS = date(2026, 3, 14), NameGroup("Fridays")


def move(record):
    return add_table(read_book(record), DAY)


def pay(opened):
    return [GroupChange(Debts(opened.group).pay(Payment(3, 1, 1), DAY))]


@pytest.fixture
def group(groups):
    return groups.create(FRIDAYS, [move("coin: 10p\n" + nazareen(TALLY))])


@pytest.fixture
def table(tables, group):
    return tables.open(group.table_key(2))


def test_founding_twice_with_one_secret_makes_one_group(tables, groups):
    first, second = (groups.create(FRIDAYS, [move(hearts())], b"secret") for _ in range(2))
    assert first == second
    assert (len(all_stored(groups)), len(all_stored(tables))) == (1, 1)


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
        with pytest.raises(RequestConflict):
            groups.act(group, other, pay)
    assert groups.open(group.key).head.version == 3


def test_an_entry_at_a_table_moves_its_group_on_and_wakes_both(
    tables, groups, group, table, announced
):
    tables.act(table, Request("a", None, ""), lambda now: enter_text(now.log, TALLY))
    assert announced == [group.channel, table.channel]
    assert current_versions(announced) == {table.head.id: 2, -group.head.id: 3}
    assert groups.open(group.key).group.scorecards[2] != group.group.scorecards[2]


def test_a_decision_is_made_again_if_a_table_changed_meanwhile(tables, groups, group, table):
    decided_at = []

    def decide(now):
        decided_at.append(now.head.version)
        tables.act(table, Request("once", None, ""), lambda now: enter_text(now.log, TALLY))
        return pay(now)

    assert groups.act(group, None, decide).version == 4
    assert decided_at == [2, 3]


def test_one_refused_table_keeps_all_the_others_out(tables, groups, group):
    with pytest.raises(Refusal):
        groups.act(group, None, lambda _: [move(hearts()), move("coin: 20p\n" + nazareen())])
    assert len(all_stored(tables)) == 1


def test_a_failure_halfway_stores_nothing(tables, groups, group, monkeypatch, announced):
    def fail(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(members, "add", fail)
    with pytest.raises(StorageError, match="disk is full"):
        groups.start_table(group, read_book(hearts()), DAY)
    assert (groups.open(group.key).head, len(all_stored(tables))) == (group.head, 1)
    assert announced == []


@pytest.mark.parametrize("arrives", ["before", "after"])
def test_a_withdrawn_payment_does_not_stand_whenever_it_arrives(groups, group, arrives):
    request = Request("a", None, "pay")
    if arrives == "before":
        groups.act(group, request, pay)
    groups.withdraw(group, "a", too_late)
    if arrives == "after":
        with pytest.raises(RequestConflict):
            groups.act(group, request, pay)
    assert Debts(groups.open(group.key).group).settlement.due == Debts(group.group).settlement.due


def test_two_phones_that_keep_one_table_make_one_group(tables, groups):
    table = tables.start(read_book(hearts()))
    first, second = (groups.create_from_table(table, FRIDAYS) for _ in range(2))
    assert first.is_in_group
    assert (first.head.group_id, first.head.number) == (second.head.group_id, second.head.number)
    assert len(all_stored(groups)) == 1


def test_two_phones_that_play_again_at_once_go_to_one_table(tables, groups):
    table = tables.start(read_book(hearts()))
    first = groups.play_again(table, read_book(hearts()), 1, FRIDAYS)
    second = groups.play_again(table, read_book(nazareen()), 1, FRIDAYS)
    assert first.key == second.key
    assert groups.next_table(tables.open(table.watch_key)).key == first.watch_key


def test_a_tables_scorer_only_watches_the_group_unless_they_have_its_key(groups, group, table):
    assert groups.of_table(table).key == group.watch_key
    assert groups.of_table(table, [group.key]).key == group.key


def test_replacing_a_groups_links_shuts_out_those_who_had_it_or_its_tables_open(
    tables, groups, group, table
):
    replaced = groups.replace_links(group)
    for key in (table.key, table.watch_key):
        with pytest.raises(NoSuchTable):
            tables.open(key)
    with pytest.raises(NoSuchGroup):
        groups.delete(group)
    assert tables.open(replaced.table_key(2)).head.id == table.head.id


def test_a_table_is_deleted_only_through_its_group_which_keeps_the_coins_value(
    tables, groups, group, table
):
    assert not tables.delete(table)
    groups.remove_table(table, delete=True)
    assert all_stored(tables) == []
    assert groups.open(group.key).group.coin == group.group.coin is not None


def test_deleting_a_group_takes_a_table_that_joined_after_it_was_opened(
    tables, groups, group, announced
):
    alone, late = (
        tables.start(read_book(hearts())),
        groups.start_table(group, read_book(hearts()), DAY),
    )
    announced.clear()
    groups.delete(group)
    assert [table.key for table in all_stored(tables)] == [alone.key]
    assert {-group.head.id, late.head.id} < {*announced}


@pytest.mark.parametrize("seed", quick_then_soak(range(6), 1))
def test_the_cached_group_is_always_the_group_that_is_stored(new_app, seed):
    """A write updates the cache in memory, and a read fetches only the newer rows."""
    season = Season(app := new_app(), seed)
    for step, act in enumerate(season.play(80)):
        if step == 79:
            season.key = season.groups.replace_links(season.link).key
        cached, stored = season.link, InApp(app, Services().groups).open(season.key)
        for part in ("head", "tables", "group.events", "group.scorecards", "group.version"):
            assert attrgetter(part)(cached) == attrgetter(part)(stored), (act, part)
