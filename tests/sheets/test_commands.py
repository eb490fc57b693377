import io
import json
import zipfile
from pathlib import Path

import pytest

from tests.scoring.games.test_worked_games import project
from tests.sheets.conftest import scored
from tests.sheets.layouts import SEVEN_PLAYERS, as_workbook, running
from tests.support import FOUR, hearts

GIVEN = Path(__file__).parent / "given"
HANDS = [[15, 6, 4, 1], [0, 19, 5, 2]]
TOTALS = {"Ann": 15, "Ben": 25, "Cat": 9, "Dan": 3}


@pytest.mark.parametrize("case", json.loads((GIVEN / "expected.json").read_bytes()), ids=str)
def test_the_given_sheets(run, case):
    result = run((GIVEN / case["file"]).read_bytes(), *case["flags"], name=case["file"])
    if case["want"]:
        assert project(scored(result), case["want"]) == case["want"]
    else:
        assert (result.exit_code, case.get("says", "") in result.stderr) == (1, True)


def test_every_slip_is_named_with_its_row_and_cause(run):
    said = run(
        [FOUR, HANDS[0], [7, 7, 6, 6], HANDS[1], [3, 14, 6, 4], [3, "l3", 6, 4], HANDS[0]]
    ).stderr.splitlines()
    assert [line.partition(".csv:")[2] for line in said[:3]] == [
        "3: At row 3: The points cannot be 7, 7, 6, 6: nobody has the 13 points of Q♠.",
        "5: At row 5: The points cannot be 3, 14, 6, 4: they add up to 27, and a hand has 26.",
        "6: At row 6: “l3” is not a whole number.",
    ]


def test_a_tie_between_points_and_totals_is_asked_about(run):
    rows = [FOUR, HANDS[0], [7, 7, 6, 6]]
    assert "--numbers" in run(rows, "--as-written").stderr
    assert scored(run(rows, "--as-written", "--numbers", "points"))["totals"]["Ann"] == 22


@pytest.mark.parametrize(
    "date",
    [
        "2026-03-14",
        "14/03/2026",
        "3/14/26",
        "14 March 2026",
        "Mar 14th, 2026",
        "14.3.2026",
        "46095",
        "2026-03-14 20:15:00",
        "Sat 14-Mar-26",
    ],
)
def test_a_date_in_any_spelling(run, date):
    assert (
        scored(run([["Date", *FOUR], *([date, *hand] for hand in HANDS)]))["date"] == "2026-03-14"
    )


def test_a_date_that_could_be_two_days_is_asked_about(run):
    rows = [["Hearts, 03/04/2026"], FOUR, *HANDS]
    assert "3 April 2026 or 4 March 2026" in run(rows).stderr
    assert scored(run(rows, "--dates", "month-first"))["date"] == "2026-03-04"


def test_totals_that_disagree_are_reported_and_other_figures_left_out(run):
    rows = [
        ["", *FOUR],
        [1, *HANDS[0]],
        [2, *HANDS[1]],
        ["Total", 15, 26, 9, 3],
        ["Average", 7.5, 12.5, 4.5, 2],
    ]
    result = run(rows)
    assert scored(result)["totals"] == TOTALS
    assert "The totals in row 4 disagree: hands give Ben 25, not 26" in result.stderr


@pytest.mark.parametrize(
    "rows",
    [
        [["Ann", "", "Ben", "", "Cat", "", "Dan", ""], ["Pts", "Total"] * 4,
         [15, 15, 6, 6, 4, 4, 1, 1], [0, 15, 19, 25, 5, 9, 2, 3]],
        [[*FOUR, *(f"{name} total" for name in FOUR)],
         HANDS[0] * 2, [*HANDS[1], *TOTALS.values()]],
        [["", *FOUR], ["Total", *TOTALS.values()],
         [1, *HANDS[0]], [2, *HANDS[1]], [3], [4, 0, 0, 0, 0]],
        [["Pass", *FOUR, "Moon", "Sum"], ["left", *HANDS[0], 0, 26], ["right", *HANDS[1], 0, 26]],
    ],
)  # fmt: skip
def test_other_ways_of_keeping_a_sheet(run, rows):
    assert scored(run(rows))["totals"] == TOTALS


def test_subtotals_between_the_hands_do_not_end_the_game(run):
    rows = [FOUR, *HANDS, TOTALS.values(), HANDS[0], [30, 31, 13, 4], HANDS[1], [30, 50, 18, 6]]
    assert len(scored(run(rows))["hands"]) == 4


def test_the_target_is_raised_just_enough_and_other_rules_are_only_suggested(run):
    assert scored(run([FOUR, *[[25, 1, 0, 0]] * 5]))["winners"] == ["Cat", "Dan"]
    with_jack = [FOUR, [15, 6, 4, -9], [-10, 19, 5, 2]]
    assert "try --rules jack-of-diamonds=on" in run(with_jack).stderr
    assert scored(run(with_jack, "--rules", "jack-of-diamonds=on"))["totals"]["Dan"] == -7


def test_a_refused_game_keeps_the_others_out(run, tmp_path):
    assert (
        run([FOUR, *HANDS, ["Ann", "ann", "Cat", "Dan", "x"], *HANDS], command="import").exit_code
        == 1
    )
    assert not (tmp_path / "data").exists()


def test_what_is_past_a_limit_or_no_workbook_is_refused_by_name(run):
    bomb = io.BytesIO(as_workbook(Hearts=[FOUR, *HANDS]))
    with zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler", b" " * 21 * 2**20)
    assert "at most 20 megabytes" in run(bomb.getvalue(), name="a.xlsx").stderr
    assert "not a workbook" in run(b"Ann,Ben", name="a.xlsx").stderr
    assert "Save it as .xlsx" in run(b"\xd0\xcf", name="a.xls").stderr
    assert "100,000 rows" in run(b"1\n" * 100_001).stderr
    assert "2,000 games" in run([FOUR, HANDS[0]] * 2001).stderr


def test_a_record_is_still_read_whatever_its_file_is_called(run):
    assert (
        scored(run(hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1").encode()))["totals"]["Ann"] == 15
    )


GAME = [*HANDS, [13, 13, 0, 0], [1, 2, 3, 20]]


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ([["#", *FOUR], [1, *HANDS[0]], [2, "", "moon"], [3, *HANDS[1]]], "“moon” is not"),
        ([FOUR, *HANDS, ["23 Q", "", 3], HANDS[0]], "“23 Q” is not"),
        ([FOUR, [13, 5, 4, 5], [10, 10, 3, 3]], "does not look like Hearts"),
        ([FOUR, *GAME, [], ["Eve", "Fay", "Gus"], [13, 9, 5]], "at row 8 were left out"),
        ([["Dealer", "Max", "Summer", "Cat"], ["Cat", 13, 13, 0], ["Max", 13, 14, 0]], "13, 14, 0"),
        ([FOUR, *GAME, HANDS[0], [], FOUR[::-1], *running(GAME[::-1])], "at row 9 were left out"),
        ([FOUR, [7, 17, 2, 0], [26, 26, 26, 0], [26, 26, 28, 0], *HANDS], "26, 26, 28, 0"),
        ([["", *FOUR], [1, *HANDS[0]], ["Revoke", "", "", 10], [2, *HANDS[1]]], "0, 0, 10, 0"),
        ([["", *FOUR], [1, *HANDS[0]], ["Cheek", "", "", 10], [2, *HANDS[1]]], "row 3 was left"),
        ([FOUR, *[[25, 1, 0, 0]] * 4, [], ["", "", "Gran"], *GAME], "row 7 was left out"),
        ([FOUR, *[[25, 1, 0, 0]] * 2, [], *[[1, 25, 0, 0]] * 2], "the break or new date at row 5"),
        ([FOUR, ["15 Q", 6, 4, 1], [0, "19 Q", 5, 2], ["13 Q", 13, 0, 0]], "“15 Q”, in row 2"),
        ([FOUR, ["15/15", "6/6", "4/4", "1/1"], ["0/15", "19/25", "5/9", "2/3"]], "“15/15”"),
    ],
)
def test_no_hand_is_dropped_without_a_word(run, rows, named):
    assert named in run(rows, "--numbers", "points", command="import").stderr


@pytest.mark.parametrize(
    "rows",
    [
        [FOUR, ["North", "East", "South", "West"], *HANDS],
        [FOUR, ["(red)", "(blue)", "(green)", "(pink)"], *HANDS],
        [FOUR, HANDS[0], ["oh", "no", "not", "again"], HANDS[1]],
        [["#", *FOUR], [1, *HANDS[0]], ["#", *FOUR], [2, *HANDS[1]]],
        ["p1 p2 p3 p4 s1 s2 s3 s4".split(), *([*FOUR, *hand] for hand in HANDS)],
    ],
)
def test_the_players_names_are_told_from_other_words(run, rows):
    assert scored(run(rows))["totals"] == TOTALS


@pytest.mark.parametrize(
    ("between", "names"),
    [
        ([["Place", "2nd", "1st", "4th", "3rd"]], FOUR),
        ([["Result", "L", "W", "L", "L"]], FOUR),
        ([[], ["", "Mum", "Dad", "Gran"]], ["Mum", "Dad", "Gran", "Player 4"]),
        ([[], ["", "Sam", "Sam", "Joe", "Amy"], ["", "B", "K"]], ["Sam B", "Sam K", "Joe", "Amy"]),
    ],
)
def test_who_plays_the_next_game(run, between, names):
    hands = [[number, *hand] for number, hand in enumerate(GAME * 2, 1)]
    rows = [["", *FOUR], *hands, *between, *hands[:3]]
    assert list(scored(run(rows, "--game", "2"))["totals"]) == names


def test_a_date_under_a_game_is_its_own_and_a_time_is_no_year(run):
    rows = [FOUR, *HANDS, ["Played 1 March 2024"], [], ["8 Mar 19:30"], FOUR, *GAME]
    assert [scored(run(rows, "--game", n))["date"] for n in "12"] == ["2024-03-01", None]


@pytest.mark.parametrize("flags", [[], ["--as-written"], ["--rules", "deck=36"]])
def test_too_many_players_are_refused_whatever_is_wrong_with_their_hands(run, flags):
    refusal = "At row 2: Hearts is for 3 to 6 players, not 7. Leave someone out."
    assert refusal in run(SEVEN_PLAYERS, *flags).stderr
