"""A sheet is changed and imported again, and no game is doubled."""

import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.processes import all_stored, groups_of
from tests.sheets.layouts import PEOPLE, SHAPES, running, some_hand, some_match, totals_of
from tests.support import FOUR, quick_then_soak

HANDS = [[15, 6, 4, 1], [0, 19, 5, 2]]
GAME = [*HANDS, [13, 13, 0, 0], [1, 2, 3, 20]]


@pytest.fixture
def stored(run, new_app):
    """The totals of each game in the only group."""

    def games():
        [opened] = all_stored(groups_of(new_app(Path(run.data))))
        group = opened.group
        return [{group.names[p]: row.total for p, row in member.rows} for member in group.tables]

    return games


def respell(rng, games, game):
    old = rng.choice(game[0])
    for names, _ in rng.choice([games, [game]]):
        names[:] = [name + "ie" if name == old else name for name in names]


def insert_hand(rng, games, game):
    game[1].insert(rng.randint(0, len(game[1])), some_hand(rng, len(game[0])))


def remove_hand(rng, games, game):
    if len(game[1]) > 2:
        del game[1][rng.randrange(len(game[1]))]


def change_hand(rng, games, game):
    game[1][rng.randrange(len(game[1]))] = some_hand(rng, len(game[0]))


def swap_hands(rng, games, game):
    at = rng.randrange(len(game[1]) - 1)
    game[1][at : at + 2] = game[1][at : at + 2][::-1]


def move_column(rng, games, game):
    for row in (game[0], *game[1]):
        row.append(row.pop(0))


def move_game(rng, games, game):
    """This changes the dates too."""
    games.append(games.pop(0))


EDITS = [respell, insert_hand, remove_hand, change_hand, swap_hands, move_column, move_game]


@pytest.mark.parametrize("seed", quick_then_soak(range(420), 7))
def test_one_ordinary_edit_leaves_as_many_games(run, stored, seed):
    rng, edit = random.Random(seed), EDITS[seed % len(EDITS)]
    shape = rng.choice([s for s in SHAPES if s.__name__ != "one_heading"])
    usual, write = rng.sample(PEOPLE, 4), rng.choice([list, running])
    tables = [
        rng.choice([usual, rng.sample(PEOPLE, rng.randint(3, 6))]) for _ in range(rng.randint(1, 4))
    ]
    games = [
        ([*names], some_match(rng, names, 0)[: rng.choice([2, 2, 3, 99, 99])]) for names in tables
    ]
    first = run(shape(random.Random(seed), games, write), command="import")
    assert first.exit_code == 0, first.stderr
    assert len(stored()) == len(games)
    edit(rng, games, rng.choice(games))
    rows = shape(random.Random(seed), games, write)
    again = run(rows, command="import")
    assert len(stored()) == len(games), again.stderr
    if again.exit_code:
        assert "may be the game of" in again.stderr
        again = run(rows, "--if-unsure", "replace", command="import")
    totals = sorted(sorted(game.values()) for game in stored())
    if "fewer hands" not in again.stderr:
        assert totals == sorted(sorted(totals_of(hands)) for _, hands in games)
    assert "Added 0 games" in run(rows, command="import").stderr


def test_a_new_season_of_the_same_people_is_not_taken_for_the_old(run, stored):
    rng = random.Random(1)
    for _ in range(2):
        rows = [row for _ in range(15) for row in (FOUR, *some_match(rng, FOUR, 0))]
        assert "Added 15 games" in run(rows, "--group", "Ours", command="import").stderr
    assert len(stored()) == 30


def test_a_respelled_name_stays_the_same_person(run, stored):
    run([FOUR, *GAME], command="import")
    names = ["Anne", *FOUR[1:]]
    said = run([names, *GAME, names, *GAME[::-1]], command="import").stderr
    assert ("“Anne” is the group's Ann" in said, [list(game) for game in stored()]) == (
        True,
        [FOUR] * 2,
    )


@pytest.mark.parametrize(
    "later", [[FOUR, *GAME[::-1]], [["Eve", *FOUR[1:]], *GAME], [FOUR, GAME[0], *GAME[2:]]]
)
def test_sorted_hands_a_substitute_or_an_older_sheet_are_asked_about(run, stored, later):
    run([FOUR, GAME[0], *GAME[2:]], command="import")
    assert "Added 1 game" in run([FOUR, *GAME], command="import").stderr
    assert "may be the game of" in run(later, command="import").stderr
    assert stored() == [dict(zip(FOUR, totals_of(GAME), strict=True))]


def test_strangers_who_share_one_hand_are_another_game(run):
    run([FOUR, [0, 26, 26, 26], HANDS[0]], command="import")
    assert not run([PEOPLE[3:], [0, 26, 26, 26], HANDS[1]], command="import").exit_code


def test_a_game_is_given_to_another_of_the_groups_people_only_when_asked(run, stored):
    other = [["Eve", *FOUR[1:]], *GAME[::-1]]
    run([FOUR, *GAME, *other], command="import")
    refused = run([other[0], *GAME, *other], command="import")
    assert (refused.exit_code, "Game 1, at row 2, may be" in refused.stderr) == (1, True)


@pytest.mark.parametrize("is_cut", [True, False])
def test_a_game_cut_in_two_or_run_together_is_asked_about(run, stored, is_cut):
    more = [[2, 3, 20, 1], [5, 0, 7, 14], [1, 16, 3, 6]]
    first, second = [[FOUR, *GAME, *more], [FOUR, *GAME, FOUR, *more]][:: 1 if is_cut else -1]
    run(first, command="import")
    assert run(second, command="import").exit_code == 1
    run(second, "--if-unsure", "replace", command="import")
    assert sum(sum(game.values()) for game in stored()) == 7 * 26


def test_importing_again_adds_nothing_twice_and_brings_a_game_up_to_date(run):
    first = [FOUR, *HANDS, *HANDS, [], ["Game 2"], FOUR, *HANDS[::-1], HANDS[0]]
    links = run(first, command="import").stdout.split()
    again = run(first, command="import")
    assert (again.stdout.split(), "Added 0 games" in again.stderr, len(links)) == (links, True, 2)
    grown = run([*first, HANDS[0], FOUR, [13, 13, 0, 0]], command="import")
    assert (grown.stdout.split()[0], "Added 2 games" in grown.stderr) == (links[0], True)


def test_a_slip_put_right_or_a_new_date_replaces_the_game(run):
    run([FOUR, *GAME[:3], [1, 2, 3, 21]], "--as-written", command="import")
    for rows in ([FOUR, *GAME], [["2026-03-14"], FOUR, *GAME]):
        assert "Added 1 game" in run(rows, command="import").stderr
    listed = CliRunner().invoke(main, ["tables", "--data", run.data]).stdout
    assert "a group of 1 table" in listed
