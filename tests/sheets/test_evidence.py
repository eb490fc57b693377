"""A sheet is read only if its numbers show that it is Hearts, and show how to read it."""

import random
import re

import pytest

from companion import Refusal
from companion.sheets.games.books import flaw_of
from companion.sheets.games.evidence import guess_rules
from companion.sheets.games.parsed import NumberKind, ReadSettings
from companion.sheets.games.reader import NotHearts, TwoReadings, read_sheet
from companion.sheets.grid.tabs import Tab, tabs_in_text
from companion.sheets.layout import search
from companion.sheets.layout.search import Pointed
from tests.sheets.conftest import scored
from tests.sheets.layouts import PEOPLE, as_csv, running, some_hand, some_match, totals_of
from tests.support import FOUR, hearts, quick_then_soak
from tests.web.club import Club
from tests.web.visitor import Visitor

HANDS = [[15, 6, 4, 1], [0, 19, 5, 2], [2, 3, 20, 1]]
GOLF = [["Hole", *FOUR], [1, 3, 4, 5, 4], [2, 5, 3, 6, 7], [3, 4, 4, 7, 6], [4, 3, 2, 4, 5]]


def read(rows, **settings):
    return read_sheet(tabs_in_text(as_csv(rows).decode()), ReadSettings(**settings))


def totals(game):
    return dict(zip(game.names, totals_of([hand.points for hand in game.hands]), strict=True))


def other_table(rng):
    """Golf, a quiz, rummy, standings or prices, in columns, in rows or in long form."""
    low, high = rng.choice([(2, 7), (0, 10), (0, 13), (0, 20), (0, 100), (-20, 20)])
    names, count = PEOPLE[: rng.randint(3, 7)], rng.choice([4, 6, 9, 18, 30])
    numbers = [[rng.randint(low, high) for _ in names] for _ in range(count)]
    numbers = running(numbers) if rng.random() < 0.2 else numbers
    rows = [["Round", *names], *([n, *row] for n, row in enumerate(numbers, 1))]
    long_form = [[row[0], *pair] for row in rows[1:] for pair in zip(names, row[1:], strict=True)]
    turned = list(zip(*rows, strict=True))
    return rng.choice([rows, rows, turned, [["Round", "Name", "Score"], *long_form]])


@pytest.mark.parametrize("seeds", quick_then_soak([range(60), range(60, 2000)], 1))
def test_random_tables_that_are_not_hearts_are_refused(seeds):
    """A few short ones are half hands by chance. Their other rows then stop the import."""
    by_chance = 0
    for seed in seeds:
        try:
            parsed = read(other_table(random.Random(seed)))
        except Refusal as refusal:
            by_chance += not isinstance(refusal, NotHearts)
            continue
        by_chance += 1
        assert any(flaw_of(hand, {}) for hand in parsed.hands), seed
    assert by_chance <= max(1, len(seeds) / 100)


def test_a_lone_block_is_taken_as_written_with_all_its_players(run):
    assert "--as-written" in run(GOLF).stderr
    assert scored(run(GOLF, "--as-written"))["totals"] == {
        "Ann": 15,
        "Ben": 13,
        "Cat": 22,
        "Dan": 22,
    }
    two_blocks = run([*GOLF, [], *GOLF], "--as-written")
    assert "does not look like Hearts" in two_blocks.stderr


def test_half_of_the_rows_must_be_hands():
    slips = [[7, 7, 6, 6], [3, 14, 6, 4], [9, 9, 9, 0]]
    assert len(read([FOUR, *HANDS, *slips]).hands) == 6
    with pytest.raises(NotHearts):
        read([FOUR, *HANDS[:2], *slips])


def test_other_numbers_beside_a_game_are_left_out_with_a_word():
    parsed = read([*GOLF, [], ["Hand", *FOUR], *([n, *hand] for n, hand in enumerate(HANDS, 1))])
    assert [totals(game) for game in parsed.games] == [{"Ann": 17, "Ben": 28, "Cat": 29, "Dan": 4}]
    assert "The numbers at row 2 were left out" in parsed.notes[0]


@pytest.mark.parametrize("seeds", quick_then_soak([range(80), range(80, 2000)], 1))
def test_a_miscount_in_a_short_game_loses_no_player_and_no_hand(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        short = [some_hand(rng, 4) for _ in range(rng.randint(1, 3))]
        rng.choice(short)[rng.randrange(4)] += 1
        parsed = read([FOUR, *HANDS, [], FOUR, *short], numbers=NumberKind.POINTS)
        is_read = [list(hand.points) for hand in parsed.hands] == [*HANDS, *short]
        assert is_read or parsed.notes, seed


def test_the_same_players_may_miscount_most_of_a_short_game():
    assert len(read([FOUR, *HANDS, FOUR, HANDS[0], [7, 7, 6, 6], [3, 14, 6, 4]]).hands) == 6


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (
            [[*FOUR, "Beers", "Minutes", "Snacks"], [*HANDS[0], 4, 12, 7], [*HANDS[1], 8, 15, 9]],
            "“Beers”",
        ),
        ([FOUR, ["Smith", "Jones", "Brown", "Lee"], *HANDS], "and not Ann, Ben"),
        (
            [["Date", *FOUR], *([f"2026-03-1{n // 2}", *h] for n, h in enumerate(HANDS))],
            "new date at row 4",
        ),
        (
            [["#", *FOUR], *([n, *h] for n, h in zip([1, 2, 3, 5, 6, 7], HANDS * 2, strict=True))],
            "jump or repeat at row 5",
        ),
        ([[*FOUR, "Off by"], *([*hand, 0] for hand in HANDS * 2)], "“Off by” as a player"),
    ],
)
def test_what_may_have_been_misread_is_noted(rows, said):
    assert said in " ".join(read(rows).notes)


def test_our_own_standings_are_not_hearts(new_app, run):
    visitor = Visitor(new_app())
    matches = (
        hearts(f"scores: Ann {a}, Ben {b}, Cat {c}, Dan {d}", "target=10") for a, b, c, d in HANDS
    )
    page = Club(visitor, *matches).page("/season")
    standings = visitor.get(re.search(r'href="([^"]+\.csv[^"]*)"', page.text)[1]).data
    assert "does not look like Hearts" in run(standings).stderr


def test_scores_typed_with_spaces_and_a_dealer_beside_each_name():
    assert (
        len(read_sheet(tabs_in_text("Ann Ben  Cat Dan\n15 6 4 1\n0 19 5 2"), ReadSettings()).hands)
        == 2
    )
    rows = [["Round", "Dealer", "Person", "Pts"]] + [
        [number, FOUR[number], name, points]
        for number, hand in enumerate([*HANDS, [26, 0, 26, 26]])
        for name, points in zip(FOUR, hand, strict=True)
    ]
    assert read(rows).games[0].names == tuple(FOUR)


def test_one_row_is_no_ground_for_a_house_rule():
    moons = [[-26, 0, 0, 0], [0, -26, 0, 0]]
    assert guess_rules(read([FOUR, *HANDS, moons[0]]).hands, {}) == {}
    assert guess_rules(read([FOUR, *HANDS, *moons]).hands, {}) == {"slam": "choose"}
    with pytest.raises(NotHearts):
        read([FOUR, [2, 1, 12, 1]])


@pytest.mark.parametrize("is_turned", [False, True])
@pytest.mark.parametrize("flags", [[], ["--as-written"]])
def test_final_totals_are_named(run, is_turned, flags):
    rng = random.Random(1)
    games = [[f"2026-03-0{n}", *totals_of(some_match(rng, FOUR, 0))] for n in range(1, 6)]
    rows = [["Date", *FOUR], *games]
    assert (
        "final totals" in run(list(zip(*rows, strict=True)) if is_turned else rows, *flags).stderr
    )


@pytest.mark.parametrize("write", [list, running])
@pytest.mark.parametrize("row", range(1, 13))
def test_a_mistyped_name_is_reported_in_any_row(write, row):
    rows = [["Hand", "Seat", "Name", "Score"]] + [
        [number, seat, name, points]
        for number, hand in enumerate(write(HANDS), 1)
        for seat, name, points in zip("NESW", FOUR, hand, strict=True)
    ]
    usual, rows[row][2] = rows[row][2], rows[row][2] + "e"
    odd = read(rows).games[0].odd_name
    assert (odd.typed, odd.usual, odd.rows) == (usual + "e", usual, [row + 1])


def test_a_column_that_is_the_same_through_a_hand_is_no_part_of_its_number():
    rows = [["match", "deal", "name", "points", "kind of deal"]] + [
        [
            game,
            f"{number}.0" if name == "Ben" else number,
            name,
            points,
            ["left", "right", "across"][number - 1],
        ]
        for game in (1, 2)
        for number, hand in enumerate(HANDS, 1)
        for name, points in zip(FOUR, hand, strict=True)
    ]
    assert [len(game.hands) for game in read(rows).games] == [3, 3]


def test_two_readings_are_settled_by_pointing(run):
    rows = [["Runde", "Von", "An", "Punkte"]] + [
        [number, FOUR[seat - number], FOUR[seat], points]
        for number, hand in enumerate(HANDS, 1)
        for seat, points in enumerate(hand)
    ]
    with pytest.raises(TwoReadings):
        read(rows)
    assert "Two sets of cells" in run(rows).stderr
    [game] = read(rows, pointed=Pointed(0, ((1, 2),), ((1, 3),))).games
    assert totals(game) == {"Ann": 17, "Ben": 28, "Cat": 29, "Dan": 4}


@pytest.mark.parametrize("is_turned", [False, True])
def test_pointing_picks_the_columns_or_the_rows(is_turned):
    rows = [[*FOUR, "Eve"], *([*hand, hand[0]] for hand in HANDS)]
    pointed = Pointed(0, *(tuple((row, column) for column in range(1, 5)) for row in (0, 1)))
    if is_turned:
        rows, pointed = list(zip(*rows, strict=True)), pointed.transposed()
    with pytest.raises(TwoReadings):
        read(rows)
    [game] = read(rows, pointed=pointed).games
    assert totals(game) == {"Ben": 28, "Cat": 29, "Dan": 4, "Eve": 17}


@pytest.mark.parametrize("written", ["1.5E+01", "1,50E+01", "1.5e1", "15.00"])
def test_a_number_in_any_notation(written):
    [game] = read([FOUR, [written, 6, 4, 1], ["0.0E+00", 19, 5, 2]]).games
    assert totals(game) == {"Ann": 15, "Ben": 25, "Cat": 9, "Dan": 3}


def test_the_work_on_a_sheet_is_limited_over_all_its_tabs(monkeypatch):
    rng = random.Random(1)
    tab = Tab("", [FOUR, *([*map(str, some_hand(rng, 4))] for _ in range(20))])
    monkeypatch.setattr(search, "MOST_STEPS", 20_000)
    assert read_sheet([tab], ReadSettings()).games
    with pytest.raises(Refusal, match="too much in it"):
        read_sheet([tab] * 20, ReadSettings())


def test_a_game_that_never_ends_is_refused_in_plain_words(run):
    assert "goes on for 500 hands" in run([FOUR, *[[25, 1, 0, 0]] * 500]).stderr
