"""A table or a group goes from one Companion to another as one file."""

import gzip
import json
import random
import re
from functools import reduce
from operator import getitem

import pytest

from companion.reports.groups import group_json
from companion.service.copies import export_copy, import_copy
from companion.storage.log_store import table_store
from tests.processes import InApp, groups_of, in_app
from tests.seasons import Season
from tests.support import nazareen, quick_then_soak
from tests.web.club import MATCH, NIGHT, OWED, Club
from tests.web.site.conftest import bring
from tests.web.visitor import Visitor, words


@pytest.fixture
def visitor(new_app, tmp_path):
    return Visitor(new_app(tmp_path / "phone"))


def edited(file, change):
    data = json.loads(gzip.decompress(file))
    change(data)
    return gzip.compress(json.dumps(data).encode())


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
def test_a_later_copy_adds_what_is_new_and_an_earlier_one_nothing(visitor, home):
    club = Club(visitor, NIGHT, MATCH)
    first = club.page("/copy").data
    assert "It is new here" in words(bring(home, first))
    club.pay("Ben", "Cat", 6)
    club.enter(0, "tally: Ann 0, Ben 1, Cat 1, Dan 1")
    club.add(NIGHT)
    later = club.page("/copy").data
    said = [words(bring(home, file)) for file in (later, later, first)]
    assert ["has been added" in said[0], *("here already" in s for s in said[1:])] == [True] * 3
    moved = home.get(club.api).json
    assert moved == club.get() | {"version": moved["version"]}
    history = f"/t/{club.tables[0]['key']}/history"
    assert words(home.get(history)) == words(visitor.get(history))


def test_a_table_moves_alone_and_is_still_known_under_new_links(visitor, home):
    visitor.create(NIGHT)
    bring(home, visitor.get(visitor.at + "/copy").data)
    visitor.go_to(visitor.post(visitor.at + "/links").location.removesuffix("/invite"))
    visitor.tap(text="Ben pays Cat 6")
    assert "has been added" in words(bring(home, visitor.get(visitor.at + "/copy").data))
    assert len(InApp(home.client.application, table_store).heads()) == 1
    assert home.get(f"/api/tables/{visitor.table['key']}").json["owed"]["Ben"] == 0


@pytest.mark.parametrize("claim", ["key", "watch_key"])
def test_a_file_neither_changes_nor_reveals_a_table_whose_scoring_key_it_lacks(
    visitor, home, claim
):
    visitor.create(NIGHT)
    bring(home, visitor.get(visitor.at + "/copy").data)
    key, watch_key = visitor.table["key"], visitor.table["watch_key"]
    before = home.get(f"/api/tables/{watch_key}").json
    visitor.tap(text="Ben pays Cat 6")
    keys = {"key": "a" * 22, "watch_key": "b" * 22, claim: watch_key}
    forged = edited(
        visitor.get(visitor.at + "/copy").data, lambda data: data["tables"][0].update(keys)
    )
    stranger = Visitor(home.client.application)
    asked = bring(home, forged)  # Not even its owner's browser lets it change the table.
    assert ("Use the backup" in words(asked), "Put them together" in words(asked)) == (False, False)
    assert "both are kept" in words(home.press(asked, "Keep both"))
    assert key not in bring(stranger, forged).text + stranger.get("/").text
    assert (
        home.get(f"/api/tables/{watch_key}").json == home.get(f"/api/tables/{key}").json == before
    )
    assert stranger.get(f"/t/{watch_key}/copy").status_code == 403
    assert stranger.get("/copy").status_code == 404


def test_a_damaged_file_is_refused_whole(visitor, home):
    file = Club(visitor, NIGHT, nazareen()).page("/copy").data

    def last_row(text):
        return lambda data: data["groups"][0]["tables"][1]["log"].append([2, 1.0, text])

    changes = [
        last_row("{}"),
        last_row('{"format":2,"action":"rename","player":0,"name":"a\\nb"}'),
        lambda data: data.update(companion=99),
        lambda data: data["groups"][0]["tables"][0].update(number=77),
        lambda data: data["groups"][0]["log"].reverse(),
        lambda data: data["tables"].append(data["groups"][0]["tables"][0]),
    ]
    for bad in (file[:-9], gzip.compress(b" " * 2**26 + b" "), *(edited(file, c) for c in changes)):
        assert bring(home, bad).status_code == 422
    assert InApp(home.client.application, table_store).heads() == []


def leaves(value, path=()):
    inside = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else None
    )
    if inside is None:
        return [path]
    return [leaf for key, each in inside for leaf in leaves(each, (*path, key))]


@pytest.mark.parametrize("seed", quick_then_soak(range(12), 1))
def test_a_file_with_one_wild_value_is_refused_or_opens(visitor, home, seed):
    club, rng = Club(visitor, "coin: 5p\n" + NIGHT, MATCH), random.Random(seed)
    club.settle_for("Ann", "Dan")
    club.pay("Ann", "Cat", 6)
    for text in ("Ben pays Cat 3", "Eve joins", "Ben fined 2", "Dan pays Cat 1", "undo"):
        club.enter(0, text)
    club.set_coin("10p")
    file = club.page("/copy").data

    def spoil(data):
        group = data["groups"][0]
        row = rng.choice([row for log in (group, *group["tables"]) for row in log["log"]])
        *path, last = rng.choice(leaves(action := json.loads(row[2])))
        inner = reduce(getitem, path, action)
        is_text = isinstance(inner[last], str)
        inner[last] = rng.choice(
            ["", "x" * 5000, "\ud800", "1e-999999"] if is_text else [10**30, -5, 0, 999_999]
        )
        row[2] = json.dumps(action)

    for _ in range(25):
        if bring(home, edited(file, spoil)).status_code != 422:
            pages = [club.api, *(club.at + screen for screen in ("", "/settle", "/history"))]
            pages += (f"/t/{t['key']}{screen}" for t in club.tables for screen in ("", "/history"))
            assert {home.get(page).status_code for page in pages} == {200}
            groups = groups_of(home.client.application)
            groups.delete(groups.open(club.made["key"]))


@pytest.mark.parametrize("where", ["group", "table", "undone"])
def test_a_payment_past_the_limit_is_refused_wherever_it_is(visitor, home, where):
    club = Club(visitor, NIGHT)
    club.pay("Ben", "Cat", 777) if where == "group" else club.enter(0, "Ben pays Cat 777")
    if where == "undone":
        club.enter(0, "undo")
    for amount in (b"1000001", b"1" + b"0" * 30):
        text = re.sub(rb"(?<=[:,])777(?=[],}])", amount, gzip.decompress(club.page("/copy").data))
        assert "above 1,000,000" in words(bring(home, gzip.compress(text)))


@pytest.mark.parametrize("seed", quick_then_soak(range(3), 1))
def test_a_group_that_goes_to_and_fro_is_always_the_same_on_both_sides(new_app, tmp_path, seed):
    here, there = (new_app(tmp_path / side) for side in "ab")
    season = Season(here, seed)
    for _ in range(6):
        list(season.play(25))
        sent = season.link
        [arrived] = in_app(there, import_copy)(in_app(here, export_copy)([sent.head], []), ())
        assert (arrived.key, arrived.other_key) == (season.key, "")
        got = groups_of(there).open(season.key).group
        assert group_json(got, got.tables, str) == group_json(
            sent.group, sent.group.tables, str
        ) | {"version": got.version}
        here, there = there, here
        season.move_to(here)


def test_a_table_deleted_from_a_group_comes_back_on_its_own(visitor):
    club = Club(visitor, NIGHT, NIGHT)
    file, path = club.page("/copy").data, f"/t/{club.tables[1]['key']}"
    visitor.post(path + "/delete")
    assert "back as a game on its own" in words(bring(visitor, file))
    assert (visitor.get(path).status_code, club.get()["owed"]) == (200, OWED)


def test_a_group_is_still_known_under_new_links(visitor, home):
    club = Club(visitor, NIGHT)
    bring(home, club.page("/copy").data)
    key = club.press("/invite", "make new links").location.split("/")[2]
    assert "has been added" in words(bring(home, visitor.get(f"/g/{key}/copy").data))
    assert [home.get(path).status_code for path in (club.api, f"/api/groups/{key}")] == [404, 200]
    assert len(InApp(home.client.application, table_store).heads()) == 1
