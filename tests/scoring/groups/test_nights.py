"""Draws and rankings, on groups that are kept in memory."""

import math
import random
from collections import Counter
from datetime import date
from fractions import Fraction
from itertools import combinations

import pytest

from companion import Refusal
from companion.files import read_book
from companion.reports.nights import tie_break
from companion.scoring.basics.options import with_defaults
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.actions import GroupEvent, NameGroup
from companion.scoring.groups.draws import table_sizes
from companion.scoring.groups.group import Group
from companion.scoring.groups.nights import night_of
from companion.scoring.groups.rounds import MIX, RANKED, Round
from companion.scoring.groups.seasons import ranks, standings
from companion.service.group_writes import add_table, group_after
from companion.service.nights import start_round
from tests.evenings import some_result
from tests.support import hearts, quick_then_soak

DAY = date(2026, 3, 14)
HEARTS, NAZAREEN = GAMES["hearts"], GAMES["queen-nazareen"]
EMPTY = Group(1, [GroupEvent(1, 0, NameGroup("Club"))], {})


def people(count):
    return [f"P{number}" for number in range(count)]


def draw(group, names, how=MIX, seed=0, game=HEARTS):
    number = night_of(group, DAY).last_round + 1
    planned = Round.checked(game, with_defaults(game.options, {}), DAY, number, names)
    return planned.drawn(group, how, seed)


def played(group, drawn, rng=None):
    """The group after a round, with up to three random hands at each table, and those books."""
    changes = start_round(group, drawn)
    for at, change in enumerate(changes):
        book = change.table
        for _ in range(rng.randrange(4) if rng else 0):
            book = book.enter_text([(1, some_result(rng, book.table, range(len(book.names))))])
        changes[at] = change._replace(table=book)
    return group_after(group, changes), [change.table for change in changes]


def pairs(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def with_tables(*records):
    return group_after(EMPTY, [add_table(read_book(record), DAY) for record in records])


@pytest.mark.parametrize("count", [16, 20, 24])
@pytest.mark.parametrize("seeds", quick_then_soak([range(10), range(10, 500)], 1))
def test_nobody_meets_twice_in_three_mixed_rounds(count, seeds):
    for seed in seeds:
        group, tables = EMPTY, []
        for _ in range(3):
            drawn = draw(group, people(count), seed=seed)
            group, tables = played(group, drawn)[0], tables + drawn.tables
        assert max(pairs(tables).values()) == 1


def test_where_some_must_meet_again_as_few_as_possible_do():
    first = draw(EMPTY, people(8))
    second = draw(played(EMPTY, first)[0], people(8))
    assert len(pairs(first.tables).keys() & pairs(second.tables).keys()) == 4


def test_the_number_of_tables_for_3_to_200_people():
    for count in range(3, 201):
        quarter = math.ceil(Fraction(count, 4) - Fraction(1, 2))
        for game, tables in ((HEARTS, 1 if count <= 6 else quarter), (NAZAREEN, -(-count // 10))):
            sizes = table_sizes(game, count)
            assert (len(sizes), sum(sizes)) == (tables, count)
            assert max(sizes) - min(sizes) <= 1
            assert {*sizes} <= {*game.seats} or count < game.seats[0]


def plain_ranking(books):
    """The rules, as directly as they can be written: each name's place, games and wins."""
    rows = {}
    for book in (book for book in books if book.table.hands):
        is_hearts = book.game is HEARTS
        for name, total in zip(book.names, book.table.totals, strict=True):
            leads = [(other - total) * (1 if is_hearts else -1) for other in book.table.totals]
            leads.remove(0)
            hands = len(book.table.hands) * is_hearts
            rows.setdefault(name, []).append((leads, total * is_hearts, hands))

    def merit(name):
        leads = [lead for table, _, _ in rows[name] for lead in table]
        beaten = sum(1 if lead > 0 else Fraction(1, 2) if lead == 0 else 0 for lead in leads)
        points, hands = (sum(row[column] for row in rows[name]) for column in (1, 2))
        won = sum(min(table) >= 0 for table, _, _ in rows[name])
        return won, Fraction(beaten) / len(leads), -Fraction(points, hands or 1)

    merits = {name: merit(name) for name in rows}
    return {
        name: (1 + sum(other > own for other in merits.values()), len(rows[name]), own[0])
        for name, own in merits.items()
    }


@pytest.mark.parametrize(
    "counts", quick_then_soak([[*range(3, 19), 41, 200], range(19, 120), range(120, 200)], 1)
)
def test_draws_and_rankings_on_random_nights(counts):
    for count in counts:
        rng, group, books, ranking = random.Random(count), EMPTY, [], {}
        for number in (1, 2, 3):
            here = rng.sample(people(count), count if number == 2 else max(count - 2, 3))
            game = NAZAREEN if len(here) > 3 and rng.random() < 0.3 else HEARTS
            how = rng.choice([MIX, RANKED])
            drawn = draw(group, here, how, count, game)
            assert drawn == draw(group, here, how, count, game)
            assert (sorted(drawn.names), drawn.number) == (sorted(here), number)
            if how == RANKED:
                places = [[ranking.get(n, [999])[0] for n in table] for table in drawn.tables]
                assert all(max(one) <= min(other) for one, other in combinations(places, 2))
            elif count > 40 and game is HEARTS:
                assert not pairs(drawn.tables).keys() & pairs(book.names for book in books).keys()
            group, new = played(group, drawn, rng)
            books += new
            lines = night_of(group, DAY).ranking
            ranking = {group.names[line.person]: (line.place, *line[2:4]) for line in lines}
            assert ranking == plain_ranking(books)
            assert [line.place for line in lines] == sorted(line.place for line in lines)


@pytest.mark.parametrize(
    ("names", "rules", "code"),
    [
        (people(2), {}, "player-count"),
        (people(201), {}, "over-limit"),
        ([*people(9), "p1"], {}, "name-taken"),
        ([*people(9), " "], {}, "name-empty"),
        (people(9), {"deck": "36"}, "player-count"),
    ],
)
def test_a_round_that_cannot_be_played_is_refused(names, rules, code):
    with pytest.raises(Refusal) as refused:
        Round.checked(HEARTS, with_defaults(HEARTS.options, rules), DAY, 1, names)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("second", "line"),
    [
        (
            "Eve 20, Fay 6, Gus 0, Hal 0",
            "Dan is level with Gus on wins, and ahead with more players",
        ),
        (
            "Eve 15, Fay 6, Gus 5, Hal 0",
            "Hal is level with Dan on wins, and ahead with fewer points",
        ),
    ],
)
def test_the_highest_tie_is_explained(second, line):
    group = with_tables(
        hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1"),
        hearts(f"scores: {second}", players=["Eve", "Fay", "Gus", "Hal"]),
    )
    assert tie_break(group, night_of(group, DAY)).startswith(line)


def test_the_season_breaks_a_tie_in_wins_by_place():
    group = with_tables(
        hearts("scores: Ann 0, Ben 1, Cat 5, Dan 20", "hands=1"),
        hearts("scores: Ann 20, Ben 0, Cat 5, Dan 1", "hands=1"),
        hearts("scores: Ann 0, Ben 20, Cat 5, Dan 1"),
    )
    ranked = standings(group.tables, HEARTS)
    assert [(group.names[p], c["places"]) for p, c in ranked.items()] == [
        ("Ben", 3),
        ("Ann", 5),
        ("Cat", 6),
        ("Dan", 6),
    ]
    assert ranks(ranked, HEARTS) == [1, 2, 3, 3]
