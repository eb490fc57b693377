"""Random matches, and the shapes in which people write them down."""

import csv
import io
from datetime import date, timedelta
from itertools import zip_longest

from openpyxl import Workbook

PEOPLE = ["Ann", "Ben", "Zoë", "Mary Jo", "Dan", "Eve", "Gran"]
SEVEN_PLAYERS = [
    PEOPLE,
    [13, 13, 0, 0, 0, 0, 0],
    [0, 0, 13, 13, 0, 0, 0],
    [0, 0, 0, 0, 0, 13, 13],
    [8, 1, 1, 1, 1, 1, 2],  # Only the 36-card deck gives these points.
    [13, "oops", 0, 0, 0, 0, 1],
]


def some_hand(rng, size):
    if rng.random() < 0.08:
        return rng.sample([0, *[26] * (size - 1)], size)
    points = [0] * size
    for worth in (13, 4, 4, 2, 1, 1, 1):
        points[rng.randrange(size)] += worth
    return points if max(points) < 26 else some_hand(rng, size)


def some_match(rng, names, slips=0.1):
    """Its hands, of which the first two are right."""
    hands = []
    while max(totals_of(hands), default=0) < 100:
        hands.append(some_hand(rng, len(names)))
        if len(hands) > 2 and rng.random() < slips:
            hands[-1][rng.randrange(len(names))] += rng.choice([1, 2])
    return hands


def totals_of(hands):
    return [sum(column) for column in zip(*hands, strict=True)]


def running(hands):
    return [totals_of(hands[:count]) for count in range(1, len(hands) + 1)]


def day_of(game):
    return date(2026, 3, 13) + timedelta(weeks=game)


def stacked(rng, games, write):
    """A column for each player, under a row of names for each game."""
    rows, has_check, has_numbers, has_totals = [], *(rng.random() < 0.5 for _ in range(3))
    for number, (names, hands) in enumerate(games):
        rows += [
            [f"Game {number + 1}, {day_of(number)}"],
            [*["Round"] * has_numbers, *names, *["Check"] * has_check],
        ]
        for count, (cells, hand) in enumerate(zip(write(hands), hands, strict=True), 1):
            rows.append([*[count] * has_numbers, *cells, *[sum(hand)] * has_check])
        rows += [[*["Total"] * has_numbers, *totals_of(hands)]] * has_totals + [[]]
    return rows


def one_heading(rng, games, write):
    """A column for everyone in the family, and games told apart in one of several ways."""
    way = rng.choice(["game", "hand", "date"])
    rows = [["Our games"], [], [way.title(), *PEOPLE, "Notes"]]
    for number, (names, hands) in enumerate(games):
        for count, cells in enumerate(write(hands), 1):
            mark = {"game": number + 1, "hand": count, "date": day_of(number)}[way]
            by_name = dict(zip(names, cells, strict=True))
            rows.append([mark, *map(by_name.get, PEOPLE), rng.choice(["", "", "ouch"])])
    return rows


def side_by_side(rng, games, write):
    blocks = [
        [[*names, None], *([*cells, None] for cells in write(hands))] for names, hands in games
    ]
    return [
        [
            cell
            for part, block in zip(parts, blocks, strict=True)
            for cell in part or [None] * len(block[0])
        ]
        for parts in zip_longest(*blocks)
    ]


def players_in_rows(rng, games, write):
    rows = []
    for names, hands in games:
        rows.append(["Player", *range(1, len(hands) + 1), "Total"])
        by_player = zip(names, zip(*write(hands), strict=True), totals_of(hands), strict=True)
        rows += [[name, *cells, total] for name, cells, total in by_player] + [[]]
    return rows


def long_form(rng, games, write):
    rows = [
        [
            day_of(number),
            number + 1,
            count,
            "NESWXY"[seat],
            name,
            cells[seat] or 0,
            rng.randrange(2),
        ]
        for number, (names, hands) in enumerate(games)
        for count, cells in enumerate(write(hands), 1)
        for seat, name in enumerate(names)
    ]
    if rng.random() < 0.5:
        rows.sort(key=lambda row: (row[1], row[3]))
    headings = rng.choice(["date game hand seat player score moon", "a b c d e f g"])
    return [headings.split(), *rows]


SHAPES = [stacked, one_heading, side_by_side, players_in_rows, long_form]


def as_csv(rows, separator=",", encoding="utf-8", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(**tabs):
    book, file = Workbook(), io.BytesIO()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()
