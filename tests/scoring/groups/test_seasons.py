from collections import Counter
from datetime import date

import pytest

from companion.files import read_book
from companion.reports.group_history import describe
from companion.reports.groups import group_json
from companion.scoring.groups.actions import NameGroup
from companion.service.group_writes import add_table
from companion.storage.transfer.backup import back_up, restore
from companion.web.core.app_state import app_state
from tests.processes import groups_of, tables_of
from tests.seasons import Season
from tests.support import nazareen, quick_then_soak


def account(link):
    return group_json(link.group, link.group.tables, str)


@pytest.mark.parametrize("seed", quick_then_soak(range(6), 1))
def test_a_groups_list_clears_its_debts_whatever_is_done(new_app, seed):
    season, version = Season(new_app(), seed), 0
    for act in season.play(150):
        group = account(season.link)
        left, by = Counter(), season.link.group.settled_by
        for person, name in enumerate(group["people"]):
            left[group["people"][by.get(person, person)]] += group["owed"][name]
        for line in group["settlement"]:
            left.update({line["from"]: line["coins"], line["to"]: -line["coins"]})
        assert not any(left.values()), act
        assert group["version"] >= version
        version = group["version"]
    assert all(describe(season.link.group, event) for event in season.link.group.events)
    assert account(groups_of(new_app()).open(season.key)) == group


def test_scorecards_of_an_older_method_are_worked_out_again(new_app, monkeypatch):
    season = Season(new_app(), 1)
    list(season.play(60))
    monkeypatch.setattr("companion.scoring.formats.stored_groups.SCORECARD_VERSION", 0)
    assert account(groups_of(new_app()).open(season.key)) == account(season.link)


def test_a_later_backup_brings_a_group_up_to_date(new_app, database_url, tmp_path, monkeypatch):
    app = new_app()
    season = Season(app, 2)
    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    other = new_app(tmp_path / "other")
    for week in range(3):
        list(season.play(30))
        back_up(app_state(app).config, tmp_path / f"{week}.sqlite3")
        for earlier in (week, week, 0):
            restore(other, tmp_path / f"{earlier}.sqlite3")
        copy, original = account(groups_of(other).open(season.key)), account(season.link)
        assert copy == original | {"version": copy["version"]}


def test_a_table_that_moved_to_an_older_group_is_restored_there(new_app, tmp_path):
    app, other = new_app(), new_app(tmp_path / "other")
    groups, book = groups_of(app), read_book(nazareen("Cat collects QD"))
    first, second = (groups.create(NameGroup(name)) for name in "AB")
    table = groups.start_table(second, book, date(2026, 3, 14))
    for week in range(2):
        back_up(app_state(app).config, tmp_path / f"{week}.sqlite3")
        restore(other, tmp_path / f"{week}.sqlite3")
        groups.remove_table(table, delete=False)
        move = add_table(tables_of(app).open(table.key), date(2026, 3, 14))
        groups.act(first, None, lambda _, move=move: [move])
    assert [len(groups_of(other).open(group.key).tables) for group in (first, second)] == [1, 0]
