"""A restore never confuses two tables, even if their logs begin with the same row."""

import random
import time
from datetime import date
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, event, update

from companion.cli import main
from companion.config import Config
from companion.files import read_book
from companion.scoring.groups.actions import NameGroup
from companion.scoring.log.decisions import enter_text
from companion.service.copies import export_copy, import_copy
from companion.service.group_writes import add_table
from companion.service.logs import Request
from companion.storage.errors import StorageError
from companion.storage.log_store import table_store
from companion.storage.models import CardTable, TableLogRow
from companion.storage.transfer import backup, merge
from companion.storage.transfer.merge import MergeOutcome
from companion.web.core.app_state import app_state
from tests.processes import all_stored, engine_of, groups_of, in_app, tables_of, transaction
from tests.support import nazareen, quick_then_soak

GAME = "Ann,Ben,Cat,Dan\n15,6,4,1\n0,13,6,7\n"


def enter(app, key, text):
    service = tables_of(app)
    table = service.open(key)
    request = Request(str(table.log.version), None, text)
    service.act(table, request, lambda now: enter_text(now.log, text))


def identical_tables(app, count):
    """A group whose tables all have the same first row, as when a sheet is imported."""
    moves = [add_table(read_book(nazareen()), date(2026, 3, 14))] * count
    return groups_of(app).create(NameGroup("Fridays"), moves)


def contents(app):
    """Each table's record and its number in its group, by its key."""
    return {
        table.key: (table.log.book.record(), table.head.number)
        for table in all_stored(tables_of(app))
    }


def saved(app, file):
    backup.back_up(app_state(app).config, file)
    return file


def test_a_sheet_with_two_identical_games_is_restored_over_itself(
    new_app, database_url, tmp_path, monkeypatch
):
    def run(*arguments):
        result = CliRunner().invoke(main, [*arguments, "--data", "data"], catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.csv").write_text(f"{GAME}\n{GAME}")
    first, _ = (link[-22:] for link in run("import", "games.csv").split())
    enter(app := new_app(), first, "scores: Ann 1, Ben 4, Cat 6, Dan 15")
    before = contents(app)
    run("backup", "saved")
    assert "Left 2 tables and 1 group alone: the backup has nothing new" in run("restore", "saved")
    assert contents(app) == before


@pytest.mark.parametrize("seed", quick_then_soak(range(20), 1))
def test_identical_tables_stay_apart_whatever_is_done_between_backups(new_app, tmp_path, seed):
    rng, app, other, files = random.Random(seed), new_app(), new_app(tmp_path / "other"), []
    service, groups, group = tables_of(app), groups_of(app), identical_tables(app, 5)
    for week in range(5):
        for _ in range(4):
            table, chance = rng.choice(all_stored(service)), rng.random()
            if chance < 0.45:
                enter(app, table.key, f"Ann pays Ben {rng.randint(1, 2)}")
            elif chance < 0.75:
                if not table.is_in_group:
                    service.replace_links(table)
            elif chance < 0.9:
                group = groups.replace_links(group)
            else:
                groups.remove_table(table, delete=False)
        files.append(saved(app, tmp_path / f"week-{week}"))
        expected = contents(app)
        for target, file in ((other, files[-1]), (other, rng.choice(files)), (app, files[0])):
            counts = backup.restore(target, file)
            assert MergeOutcome.DIVERGED not in counts.tables + counts.groups
            assert contents(target) == expected


def test_a_deleted_table_comes_back_though_an_identical_one_is_still_there(app, tmp_path):
    group = identical_tables(app, 2)
    file, gone = saved(app, tmp_path / "saved"), tables_of(app).open(group.table_key(2))
    groups_of(app).remove_table(gone, delete=True)
    counts = backup.restore(app, file)
    assert (counts.tables, counts.left_out) == (
        {MergeOutcome.ADDED: 1, MergeOutcome.UP_TO_DATE: 1},
        1,
    )
    assert contents(app).keys() == {group.table_key(2), group.table_key(3)}


def test_a_table_follows_the_backup_into_an_older_group(new_app, tmp_path):
    app, other = new_app(), new_app(tmp_path / "other")
    older, key = identical_tables(app, 0), identical_tables(app, 1).table_key(2)
    backup.restore(other, saved(app, tmp_path / "before"))
    groups_of(app).remove_table(tables_of(app).open(key), delete=False)
    move = add_table(tables_of(app).open(key), date(2026, 3, 14))
    groups_of(app).act(older, None, lambda _: [move])
    assert backup.restore(other, saved(app, tmp_path / "after")).left_out == 0
    assert groups_of(other).open(older.key).table_key(2) == key


def test_a_table_whose_key_is_taken_is_not_restored_but_is_imported(new_app, tmp_path):
    app, other = new_app(), new_app(tmp_path / "other")
    table, unrelated = (tables_of(each).start(read_book(nazareen())) for each in (app, other))
    with transaction(other) as session:
        session.execute(update(CardTable).values(watch_key=table.key))
    counts = backup.restore(other, saved(app, tmp_path / "saved"))
    assert counts.tables == {MergeOutcome.DIVERGED: 1}
    [imported] = in_app(other, import_copy)(in_app(app, export_copy)([], [table.head]), ())
    assert imported.key != table.key
    assert contents(other).keys() == {unrelated.key, imported.key}


def test_a_copy_of_one_table_is_not_taken_for_an_identical_one(new_app, tmp_path):
    phone, server = new_app(), new_app(tmp_path / "server")
    identical_tables(phone, 2)
    for table in all_stored(tables_of(phone)):
        groups_of(phone).remove_table(table, delete=False)
    for head in in_app(phone, table_store.heads)():
        in_app(server, import_copy)(in_app(phone, export_copy)([], [head]), contents(server).keys())
    assert contents(server) == contents(phone)


@pytest.fixture
def side_by_side(new_app, tmp_path):
    """A server with both versions of a table, and their keys.

    The links were replaced before the versions diverged. `before` is a backup with the old links.
    """
    phone, server = new_app(tmp_path / "phone"), new_app()
    table = tables_of(server).start(read_book(nazareen()))
    before = saved(server, tmp_path / "before")
    key = tables_of(server).replace_links(table).key
    backup.restore(phone, saved(server, tmp_path / "replaced"))
    enter(phone, key, "Ben QD")
    enter(server, key, "Ben JC")
    file = in_app(phone, export_copy)([], [tables_of(phone).open(key).head])
    [arrived] = in_app(server, import_copy)(file, ())
    return SimpleNamespace(server=server, keys=(key, arrived.key), before=before)


def test_both_versions_of_a_table_are_restored_over_their_common_past(
    side_by_side, new_app, tmp_path
):
    both, other = saved(side_by_side.server, tmp_path / "both"), new_app(tmp_path / "other")
    assert backup.restore(side_by_side.server, both).tables == {MergeOutcome.UP_TO_DATE: 2}
    backup.restore(other, side_by_side.before)
    assert backup.restore(other, both).tables == {MergeOutcome.ADDED: 2}
    assert contents(other) == contents(side_by_side.server)


def test_restoring_one_version_does_not_revive_the_replaced_link_of_the_other(
    side_by_side, tmp_path
):
    server, (first, second) = side_by_side.server, side_by_side.keys
    service, both = tables_of(server), saved(server, tmp_path / "both")
    service.delete(service.open(first))
    replaced = service.replace_links(service.open(second)).key
    backup.restore(server, both)
    assert contents(server).keys() == {first, replaced}


def test_a_file_is_not_doubled_once_only_its_own_version_is_left(new_app, tmp_path):
    phone, server = new_app(tmp_path / "phone"), new_app()
    table = tables_of(server).start(read_book(nazareen()))
    backup.restore(phone, saved(server, tmp_path / "saved"))
    enter(phone, table.key, "Ben QD")
    enter(server, table.key, "Ben JC")
    file = in_app(phone, export_copy)([], [tables_of(phone).open(table.key).head])
    [arrived] = in_app(server, import_copy)(file, ())
    tables_of(server).delete(table)
    in_app(server, import_copy)(file, [arrived.key])
    assert contents(server).keys() == {arrived.key}


def test_restoring_what_is_there_already_locks_nothing(new_app, database_url, tmp_path):
    """A restore could otherwise deadlock with someone who is adding a table to a group."""
    identical_tables(app := new_app(), 2)
    file, statements = saved(app, tmp_path / "saved"), []
    event.listen(engine_of(app), "before_cursor_execute", lambda *sent: statements.append(sent[2]))
    assert backup.restore(app, file).tables == {MergeOutcome.UP_TO_DATE: 2}
    assert statements
    assert [statement for statement in statements if "UPDATE" in statement] == []


def test_a_table_that_lost_its_last_row_is_mended(app, tmp_path):
    key = tables_of(app).start(read_book(nazareen())).key
    enter(app, key, "Ben QD")
    file = saved(app, tmp_path / "saved")
    with transaction(app) as session:
        session.execute(delete(TableLogRow).filter_by(version=2))
    backup.restore(app, file)
    enter(app, key, "stop")
    assert contents(app)[key][0].endswith("Ben plays QD\nstop\n")


@pytest.mark.parametrize("replaced_in", ["the backup", "the database"])
def test_a_table_is_known_though_format_1_did_not_note_its_old_key(new_app, tmp_path, replaced_in):
    app, other = new_app(), new_app(tmp_path / "other")
    table = tables_of(app).start(read_book(nazareen()))
    backup.restore(other, earlier := saved(app, tmp_path / "earlier"))
    key = tables_of(app).replace_links(table).key
    with transaction(app) as session:
        as_format_1 = '{"format":1,"action":"replace-links"}'
        session.execute(update(TableLogRow).filter_by(version=2).values(action=as_format_1))
    later = saved(app, tmp_path / "later")
    target, file = (other, later) if replaced_in == "the backup" else (app, earlier)
    backup.restore(target, file)
    assert contents(target).keys() == {key}


def test_a_backup_that_has_lost_a_log_is_refused_in_words(new_app, tmp_path):
    tables_of(app := new_app()).start(read_book(nazareen()))
    with transaction(app) as session:
        session.execute(delete(TableLogRow))
    with pytest.raises(StorageError, match="lost its log"):
        backup.restore(new_app(tmp_path / "other"), saved(app, tmp_path / "saved"))


def test_a_running_server_can_write_between_the_batches_of_a_restore(
    new_app, tmp_path, monkeypatch
):
    identical_tables(new_app(tmp_path / "old"), 20)
    target, server, started = new_app(), tables_of(new_app()), []
    monkeypatch.setattr(merge, "BATCH_ROWS", 5 * merge.TABLE_AS_ROWS)
    monkeypatch.setattr(
        time, "sleep", lambda _: started.append(server.start(read_book(nazareen())))
    )
    counts = backup.restore(target, Config(tmp_path / "old").sqlite_file)
    assert counts.tables == {MergeOutcome.ADDED: 20}
    assert len(contents(target)) == 20 + len(started) >= 24
