"""Restoring tells each table from every other, even from one that began just like it."""

import random
import time
from datetime import date

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, update

from companion.cli import main
from companion.config import Config
from companion.files import read_book
from companion.scoring.groups.actions import NameGroup
from companion.scoring.log.decisions import enter_text
from companion.service.group_writes import adding
from companion.service.moving import pack, unpack
from companion.service.requests import Request
from companion.storage import backup
from companion.storage.copies import Fate
from companion.storage.errors import StorageError
from companion.storage.log_store import table_store
from companion.storage.models import TableLogRow
from companion.web.app_state import state_of
from tests.processes import groups_of, in_app, service_of, transaction
from tests.support import nazareen, quick_then_soak

GAME = "Ann,Ben,Cat,Dan\n15,6,4,1\n0,13,6,7\n"


def enter(app, key, text):
    service = service_of(app)
    table = service.open(key)
    request = Request(str(table.log.version), None, text)
    service.act(table, request, lambda log: enter_text(log, text))


def identical_tables(app, count):
    """A group whose tables all have the same first row, as when a sheet is imported."""
    moves = [adding(read_book(nazareen()), date(2026, 3, 14))] * count
    return groups_of(app).found(NameGroup("Fridays"), moves)


def contents(app):
    """Each table's record and its number in its group, by its key."""
    return {
        table.key: (table.log.book.record(), table.member and table.member.number)
        for table in service_of(app).open_all()
    }


def saved(app, file):
    backup.back_up(state_of(app).config, file)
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


@pytest.mark.parametrize("seed", quick_then_soak(range(20), 2))
def test_identical_tables_stay_apart_whatever_is_done_between_backups(new_app, tmp_path, seed):
    rng, app, other, files = random.Random(seed), new_app(), new_app(tmp_path / "other"), []
    service, groups, group = service_of(app), groups_of(app), identical_tables(app, 5)
    for week in range(5):
        for _ in range(4):
            table, chance = rng.choice(service.open_all()), rng.random()
            if chance < 0.45:
                enter(app, table.key, f"Ann pays Ben {rng.randint(1, 2)}")
            elif chance < 0.75:
                service.replace_links(table)
            elif chance < 0.9:
                group = groups.replace_links(group)
            else:
                groups.remove_table(table, delete=False)
        files.append(saved(app, tmp_path / f"week-{week}"))
        expected = contents(app)
        for target, file in ((other, files[-1]), (other, rng.choice(files)), (app, files[0])):
            fates = backup.restore(target, file)
            assert Fate.DIVERGED not in fates.tables + fates.groups
            assert contents(target) == expected


def test_a_deleted_table_comes_back_though_an_identical_one_is_still_there(app, tmp_path):
    group = identical_tables(app, 2)
    file, gone = saved(app, tmp_path / "saved"), service_of(app).open(group.table_key(2))
    groups_of(app).remove_table(gone, delete=True)
    fates = backup.restore(app, file)
    assert (fates.tables, len(fates.loose)) == ({Fate.RESTORED: 1, Fate.CURRENT: 1}, 1)
    assert contents(app).keys() == {group.table_key(2), group.table_key(3)}


def test_a_copy_of_one_table_is_not_taken_for_an_identical_one(new_app, tmp_path):
    phone, server = new_app(), new_app(tmp_path / "server")
    identical_tables(phone, 2)
    for table in service_of(phone).open_all():
        groups_of(phone).remove_table(table, delete=False)
    for head in in_app(phone, table_store.heads)():
        in_app(server, unpack)(in_app(phone, pack)([], [head]), contents(server).keys())
    assert contents(server) == contents(phone)


def test_both_versions_that_a_copy_left_side_by_side_are_restored(new_app, tmp_path):
    phone, server = new_app(tmp_path / "phone"), new_app()
    key = service_of(phone).start(read_book(nazareen())).key
    for apps_and_entries in ([], [(phone, "Ben QD"), (server, "Ben JC")]):
        for app, text in apps_and_entries:
            enter(app, key, text)
        in_app(server, unpack)(in_app(phone, pack)([], [service_of(phone).open(key).head]), ())
    assert len(before := contents(server)) == 2
    assert backup.restore(server, saved(server, tmp_path / "saved")).tables == {Fate.CURRENT: 2}
    assert contents(server) == before


@pytest.mark.parametrize("replaced_in", ["the backup", "the database"])
def test_a_table_is_known_though_format_1_did_not_note_its_old_key(new_app, tmp_path, replaced_in):
    app, other = new_app(), new_app(tmp_path / "other")
    table = service_of(app).start(read_book(nazareen()))
    backup.restore(other, earlier := saved(app, tmp_path / "earlier"))
    key = service_of(app).replace_links(table).key
    with transaction(app) as session:
        as_format_1 = '{"format":1,"action":"replace-links"}'
        session.execute(update(TableLogRow).filter_by(version=2).values(action=as_format_1))
    later = saved(app, tmp_path / "later")
    target, file = (other, later) if replaced_in == "the backup" else (app, earlier)
    backup.restore(target, file)
    assert contents(target).keys() == {key}


def test_a_backup_that_has_lost_a_log_is_refused_in_words(new_app, tmp_path):
    service_of(app := new_app()).start(read_book(nazareen()))
    with transaction(app) as session:
        session.execute(delete(TableLogRow))
    with pytest.raises(StorageError, match="lost its log"):
        backup.restore(new_app(tmp_path / "other"), saved(app, tmp_path / "saved"))


def test_a_running_server_can_write_between_the_turns_of_a_restore(new_app, tmp_path, monkeypatch):
    identical_tables(new_app(tmp_path / "old"), 20)
    target, server, started = new_app(), service_of(new_app()), []
    monkeypatch.setattr(backup, "TURN_ROWS", 5 * backup.TABLE_AS_ROWS)
    monkeypatch.setattr(
        time, "sleep", lambda _: started.append(server.start(read_book(nazareen())))
    )
    fates = backup.restore(target, Config(tmp_path / "old").sqlite_file)
    assert fates.tables == {Fate.RESTORED: 20}
    assert len(contents(target)) == 20 + len(started) >= 24
