import io
import random

import pytest
from openpyxl import Workbook
from openpyxl.worksheet.filters import CustomFilter, CustomFilters, FilterColumn

from companion import Refusal
from companion.sheets.games.books import flaw_of
from companion.sheets.games.parsed import ReadSettings
from companion.sheets.games.reader import read_sheet
from companion.sheets.grid.tabs import tabs_in_file, tabs_in_text
from tests.sheets.layouts import PEOPLE, SHAPES, as_csv, as_workbook, running, some_match
from tests.support import quick_then_soak


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("numbers", ["points", "totals"])
@pytest.mark.parametrize("seeds", quick_then_soak([range(4), range(4, 10)], 1))
def test_random_matches_read_back_from_every_shape(shape, numbers, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        tables = [rng.sample(PEOPLE, rng.randint(3, 6)) for _ in range(rng.randint(1, 4))]
        games = [(names, some_match(rng, names)) for names in tables]
        zero, spell = rng.choice([0, None, "-"]), rng.choice([int, float])

        def write(hands, zero=zero, spell=spell):
            rows = running(hands) if numbers == "totals" else hands
            return [[spell(number) if number else zero for number in row] for row in rows]

        rows = shape(rng, games, write)
        saved = [
            rng.choice(",;\t"),
            rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
            rng.choice(["\n", "\r\n", "\r"]),
        ]
        file = (
            ("a.csv", as_csv(rows, *saved))
            if seed % 5
            else ("a.xlsx", as_workbook(Snacks=[["Ann", 3]], Hearts=rows))
        )
        reading = read_sheet(tabs_in_file(*file), ReadSettings())
        assert not reading.is_tied, seed
        assert len(reading.games) == len(games), seed
        for game, (names, hands) in zip(reading.games, games, strict=True):
            found = [
                {n: p for n, p in zip(game.names, h.points, strict=True) if p} for h in game.hands
            ]
            assert found == [{n: p for n, p in zip(names, h, strict=True) if p} for h in hands], (
                seed
            )
            assert game.notes == [], seed
            slips = [bool(flaw_of(hand, {})) for hand in game.hands]
            assert slips == [sum(hand) not in (26, 26 * len(names) - 26) for hand in hands], seed


def test_a_workbook_with_a_text_filter_is_read():
    book, file = Workbook(), io.BytesIO()
    for row in (["Ann", "Ben", "Cat", "Dan"], [15, 6, 4, 1]):
        book.active.append(row)
    book.active.auto_filter.ref = "A1:D2"
    begins_with_a = CustomFilters([CustomFilter(operator="equal", val="A*")])
    book.active.auto_filter.filterColumn.append(FilterColumn(0, customFilters=begins_with_a))
    book.save(file)
    [game] = read_sheet(tabs_in_file("a.xlsx", file.getvalue()), ReadSettings()).games
    assert [list(hand.points) for hand in game.hands] == [[15, 6, 4, 1]]


def test_any_grid_gives_games_or_a_refusal():
    rng = random.Random(1)
    cells = [
        "",
        "",
        "0",
        "13",
        "13",
        "26",
        "1",
        "-",
        "-26",
        "Ann",
        "Ben",
        "Cat",
        "Total",
        "Game",
        "1/2/03",
        "2.5",
    ]
    outcomes = set()
    for _ in range(400):
        rows = [rng.choices(cells, k=rng.randint(0, 7)) for _ in range(rng.randint(0, 9))]
        try:
            outcomes.add(
                bool(read_sheet(tabs_in_text(as_csv(rows).decode()), ReadSettings()).games)
            )
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert outcomes == {True, "no-scores", "ambiguous"}
