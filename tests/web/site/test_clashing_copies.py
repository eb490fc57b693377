"""A copy is brought in after both it and the stored group or table have gone on."""

import copy
import io
import random
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from companion import Refusal
from companion.reports.groups import group_json, money_words
from companion.scoring.log.actions import ChangeSettings
from companion.scoring.money.coin import read_coin
from companion.service.copies import export_copy, import_copy
from companion.service.copy_versions import versions_of
from companion.storage.transfer.clashes import Keep
from companion.web.site import copies
from tests.processes import all_stored, groups_of, in_app, tables_of
from tests.seasons import Season
from tests.support import quick_then_soak
from tests.web.club import NIGHT, OWED, Club
from tests.web.site.conftest import bring
from tests.web.visitor import Visitor, text_of, words

HAND = "tally: Ann 0, Ben 1, Cat 1, Dan 1"


@pytest.fixture
def visitor(new_app, tmp_path):
    return Visitor(new_app(tmp_path / "phone"))


@pytest.fixture
def sides(visitor, home):
    """One group of two tables, at the phone and at home."""
    club = Club(visitor, NIGHT, NIGHT)
    bring(home, club.page("/copy").data)
    at_home = copy.copy(club)
    at_home.visitor, at_home.client = home, home.client
    return club, at_home


def owed_to_ann(side):
    groups = all_stored(groups_of(side.client.application))
    return {g.group.name: group_json(g.group, [], str)["owed"]["Ann"] for g in groups}


@pytest.mark.parametrize(
    ("answer", "owed"),
    [
        ("Keep both", {"Fridays": -6, "Fridays (copy)": -7}),
        ("Keep the one here", {"Fridays": -6}),
        ("Use the backup's", {"Fridays": -7}),
    ],
)
def test_a_debt_paid_on_both_sides_is_never_paid_twice(sides, home, answer, owed):
    club, at_home = sides
    club.enter(0, "Ann pays Cat 9")
    at_home.pay("Ann", "Cat", 10)
    version, page = at_home.get()["version"], bring(home, club.page("/copy").data)
    assert "Put them together" not in words(page)
    assert "• Ann pays Cat 10" in words(page)
    assert "Ann pays Cat 9" in words(page)
    assert owed_to_ann(home) == {"Fridays": -6}
    for _ in range(2):
        assert home.agree(home.press(page, answer)).status_code == 200
        assert owed_to_ann(home) == owed
    assert at_home.get()["version"] >= version


def test_news_at_different_tables_can_be_put_together(sides, home):
    club, at_home = sides
    club.enter(0, HAND)
    at_home.enter(1, HAND)
    page = bring(home, club.page("/copy").data)
    figures = BeautifulSoup(page.text, "html.parser").select(".compared tr")
    assert [text_of(str(cell)) for cell in figures[1].select("th, td")] == [
        "Ann",
        "−13",
        "−13",
        "−10",
    ]
    assert "put together" in words(home.press(page, "Put them together"))
    assert owed_to_ann(home) == {"Fridays": 2 * OWED["Ann"] + 6}


def test_an_answer_counts_only_for_what_was_shown(sides, home):
    club, at_home = sides
    club.enter(0, HAND)
    at_home.enter(1, HAND)
    page = bring(home, club.page("/copy").data)
    at_home.enter(1, HAND)
    assert "What should be kept?" in words(home.press(page, "Use the backup's"))
    assert owed_to_ann(home) == {"Fridays": -10}


def test_two_coin_values_are_never_put_together(sides, home):
    for number, (side, coin) in enumerate(zip(sides, ("5p", "10p"), strict=True)):
        table = tables_of(side.client.application).open(side.tables[number]["key"])
        action = ChangeSettings("", read_coin(coin), False, table.log.now.header.day)
        tables_of(side.client.application).act(table, None, lambda _, action=action: action)
    said = words(bring(home, sides[0].page("/copy").data))
    assert ("a coin would be worth" in said, "Put them together" in said) == (True, False)


@pytest.mark.parametrize("deleting", [0, 1])
@pytest.mark.parametrize("is_hand_first", [True, False])
def test_a_hand_at_a_table_that_the_other_side_deleted_is_asked_about(
    sides, home, deleting, is_hand_first
):
    acts = [
        lambda: sides[deleting].visitor.post(f"/t/{sides[0].tables[1]['key']}/delete"),
        lambda: sides[1 - deleting].enter(1, HAND),
    ]
    for act in acts[:: -1 if is_hand_first else 1]:
        act()
    assert "What should be kept?" in words(bring(home, sides[0].page("/copy").data))


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
def test_a_tables_version_grows_when_the_backups_is_used_and_later_ones_still_fit(sides, home):
    club, at_home = sides
    club.enter(0, "Ben fined 1")
    versions = [at_home.enter(0, HAND).json["version"] for _ in range(3)][-1:]
    confirming = home.press(bring(home, club.page("/copy").data), "Use the backup's")
    assert "Choose a file" in words(home.press(confirming, "Go back"))
    home.agree(confirming)
    for _ in range(3):
        versions.append(home.get(f"/api/tables/{club.tables[0]['key']}").json["version"])
        assert at_home.get()["owed"] == club.get()["owed"]
        club.enter(0, HAND)
        assert "has been added" in words(bring(home, club.page("/copy").data))
    assert versions == sorted(set(versions))


def test_a_marked_copy_knows_its_own_backup_and_is_asked_about_once_it_has_changed(sides, home):
    club, at_home = sides
    club.enter(0, HAND)
    at_home.enter(1, HAND)
    home.press(bring(home, club.page("/copy").data), "Keep both")
    marked = all_stored(groups_of(home.client.application))[-1]
    assert "here already" in words(bring(home, home.get(f"/g/{marked.key}/copy").data))
    home.go_to(f"/t/{marked.table_key(max(marked.tables))}")
    home.enter(HAND)
    club.visitor.post(f"/t/{club.tables[1]['key']}/delete")
    home.press(bring(home, club.page("/copy").data), "Keep both")
    assert list(owed_to_ann(home)) == ["Fridays", "Fridays (copy)", "Fridays (copy) (copy)"]
    assert len(home.summary()["hands"]) == 2


def test_later_copies_bring_the_marked_one_up_to_date_unasked(sides, home):
    club, at_home = sides
    club.enter(1, HAND)
    at_home.enter(0, HAND)
    home.press(bring(home, club.page("/copy").data), "Keep both")
    for go_on in (lambda: club.enter(0, HAND), lambda: club.pay("Ann", "Cat", 1), lambda: None):
        go_on()
        assert "both are kept" in words(bring(home, club.page("/copy").data))
        assert owed_to_ann(home) == {"Fridays": -13, "Fridays (copy)": club.get()["owed"]["Ann"]}


def test_a_table_on_its_own_is_asked_about_and_marked(visitor, home):
    visitor.create("title: Ours\n" + NIGHT)
    bring(home, visitor.get(visitor.at + "/copy").data)
    home.go_to(visitor.at)
    home.enter("Ben pays Cat 6")
    visitor.enter(HAND)
    home.press(bring(home, visitor.get(visitor.at + "/copy").data), "Keep both")
    visitor.enter(HAND)
    bring(home, visitor.get(visitor.at + "/copy").data)
    books = [table.log.book for table in all_stored(tables_of(home.client.application))]
    assert [(b.header.title, len(b.table.hands)) for b in books] == [
        ("Ours", 1),
        ("Ours (copy)", 3),
    ]


def test_a_file_too_large_to_carry_is_chosen_again(sides, home, monkeypatch):
    monkeypatch.setattr(copies, "LARGEST_CARRIED", 10)
    for number, side in enumerate(sides):
        side.enter(number, HAND)
    page = bring(home, file := sides[0].page("/copy").data)
    assert "put together" in words(
        home.press(page, "Put them together", file=(io.BytesIO(file), "a"))
    )


@pytest.mark.parametrize("seed", quick_then_soak(range(200), 3))
def test_whatever_is_kept_is_what_was_shown(new_app, tmp_path, seed):
    here, there = (new_app(tmp_path / side) for side in "ab")
    season, rng, asked = Season(there, seed), random.Random(seed), []
    list(season.play(20))

    def file():
        return in_app(there, export_copy)([groups_of(there).open(season.key).head], [])

    def state(app, key=season.key):
        group = groups_of(app).open(key).group
        return group_json(group, group.tables, str) | {"version": 0}

    def decide(clash):
        asked.append((versions := versions_of(clash), rng.choice(versions.choices)))
        return asked[0][1]

    in_app(here, import_copy)(file(), ())
    for app in rng.sample([here, there], 2):
        season.move_to(app)
        for act in rng.choices(
            [season.enter, season.start, season.pay, season.remove], [12, 1, 1, 1], k=2
        ):
            with suppress(Refusal, IndexError, ValueError):
                act()
    before, sent = state(here), state(there)
    arrived = in_app(here, import_copy)(file(), (), decide)[0]
    if not asked:
        assert state(here) in (before, sent)
        return
    [(versions, kept)] = asked
    if kept is Keep.TOGETHER:
        group = groups_of(here).open(season.key).group
        owed = {name: money_words(group).gain(n) for name, n in state(here)["owed"].items()}
        assert owed == versions.figures.get(kept, owed)
    else:
        assert state(here) == (sent if kept is Keep.COPY else before)
    if kept is Keep.BOTH:
        assert state(here, arrived.key)["owed"] == sent["owed"]
