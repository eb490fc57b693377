import re

import pytest

from tests.sheets.layouts import SEVEN_PLAYERS, as_csv
from tests.support import FOUR, hearts
from tests.web.visitor import words

GAME = [[25, 1, 0, 0], [20, 1, 2, 3], [25, 0, 1, 0], [20, 3, 2, 1], [13, 13, 0, 0]]


@pytest.fixture
def paste(visitor):
    return lambda rows: visitor.post("/import", {"text": as_csv(rows, "\t").decode()})


def group_at(visitor, response):
    assert response.status_code == 303, words(response)
    return visitor.get(f"/api/groups/{response.location.split('/')[2]}").json


def test_each_doubt_is_asked_about_before_anything_is_stored(visitor, paste):
    page = paste([["03/04/2026"], FOUR, *GAME[:4], [13, 14, 0, 0]])
    page = visitor.press(page, "Add")
    assert "Say whether the dates have the day first" in words(page)
    page = visitor.press(page, "Add", dates="day-first")
    assert "Look it over" in words(page)
    page = visitor.press(page, "Add", **{"called-Ann": "<b>Annie"})
    assert ("1 hand cannot have happened" in words(page), "<b>Annie" in page.text) == (True, False)
    group = group_at(visitor, visitor.press(page, "Add", written="y"))
    assert (group["tables"][0]["date"], group["people"][0]) == ("2026-04-03", "<b>Annie")


def test_a_sheet_sent_twice_or_brought_again_adds_nothing_twice(visitor, paste):
    page = paste([FOUR, *GAME])
    first, second = (visitor.press(page, "Add") for _ in range(2))
    again = paste([FOUR, *GAME, FOUR, *GAME[::-1]])
    assert "It is in the group already" in words(again)
    last = visitor.press(again, "Add 1 game")
    assert first.location == second.location == last.location
    assert len(group_at(visitor, last)["tables"]) == 2


def test_too_many_players_are_refused(visitor, paste):
    page = visitor.press(paste(SEVEN_PLAYERS), "Add")
    assert "Hearts is for 3 to 6 players, not 7" in words(page)


def test_guesses_can_be_changed(visitor, paste):
    page = paste([[*FOUR, "Gran"], *GAME[:2], [], *GAME[2:]])
    assert "1 game of Hearts" in words(page)
    page = visitor.press(page, "Read it again", split="gaps", playing="Gran")
    assert ("2 games of Hearts" in words(page), "Gran 0" in words(page)) == (True, True)


def test_house_rules_are_guessed_from_the_scores(visitor, paste):
    page = paste([FOUR, [15, 6, 4, -9], [-10, 19, 5, 2], [-26, 0, -10, 0], [0, -36, 0, 0]])
    url = group_at(visitor, visitor.press(page, "Add"))["tables"][0]["url"]
    assert (
        "slam=choose, deck=52, jack-of-diamonds=on" in visitor.get(url + "/files/record.txt").text
    )


def test_a_refused_record_shows_its_bad_line(visitor):
    page = visitor.post("/import", {"text": hearts("Ann 2C\nBen plays <b>the fool")})
    assert "<kbd>Ben plays &lt;b&gt;the fool</kbd>" in page.text


def test_a_form_whose_sheet_is_broken_is_refused(visitor):
    assert visitor.post("/import/sheet", {"sheet": "abc"}).status_code == 422


def test_a_longer_sheet_keeps_the_names_that_its_people_were_given(visitor, paste):
    first = visitor.press(paste([FOUR, *GAME[:3]]), "Add", **{"called-Ann": "Annie"})
    person = visitor.get(f"/g/{first.location.split('/')[2]}/person?name=Ben")
    visitor.press(person, "Rename", new_name="Benjamin")
    again = paste([FOUR, *GAME, ["Ben", "Ann", "Eve", "Dan"], *GAME[::-1]])
    assert "New to this group: Eve." in words(again)
    group = group_at(visitor, visitor.press(again, "Add 2 games"))
    assert sorted(group["people"]) == ["Annie", "Benjamin", "Cat", "Dan", "Eve"]


def test_a_game_that_went_on_in_both_places_is_said_to_differ(visitor, paste):
    url = group_at(visitor, visitor.press(paste([FOUR, *GAME[:3]]), "Add"))["tables"][0]["url"]
    entry = {"text": "scores: Ann 0, Ben 13, Cat 13, Dan 0", "version": 1, "id": "one"}
    assert (
        visitor.client.post(f"/api/tables/{url.rpartition('/')[2]}/entries", json=entry).status_code
        < 300
    )
    assert "changed both in the sheet and in the group" in words(paste([FOUR, *GAME]))


def test_a_file_past_the_limit_gets_a_remedy_for_each_kind(visitor):
    assert "companion import FILE" in words(visitor.post("/import", {"text": "1" * 3 * 2**20}))


def test_a_longer_sheet_with_the_same_slip_keeps_its_correction(visitor, paste):
    rows = [FOUR, *GAME[:3], [7, 7, 6, 6]]
    page = paste(rows)
    fields = re.findall(r'name="(correct-[\d-]+)"', page.text)
    visitor.press(page, "Add", **dict(zip(fields, ["7", "13", "0", "6"], strict=True)))
    url = group_at(visitor, visitor.press(paste([*rows, GAME[4]]), "Add"))["tables"][0]["url"]
    hands = visitor.get(f"/api/tables/{url.rpartition('/')[2]}").json["hands"]
    assert [list(hand["scores"].values()) for hand in hands[3:]] == [[7, 13, 0, 6], GAME[4]]


def test_a_short_game_with_a_slip_put_right_is_not_doubled(visitor, paste):
    visitor.press(paste([["2026-03-14"], FOUR, *GAME[:3]]), "Add")
    again = paste([["2026-03-14"], FOUR, [1, 25, 0, 0], *GAME[1:]])
    assert len(group_at(visitor, visitor.press(again, "Add"))["tables"]) == 1


def test_a_game_can_be_left_out_or_given_a_date(visitor, paste):
    page = paste([FOUR, *GAME, FOUR, *GAME[::-1]])
    page = visitor.press(page, "Read it again", **{"game-0-wanted": "", "game-1-day": "2026-03-14"})
    group = group_at(visitor, visitor.press(page, "Add 1 game"))
    assert [table["date"] for table in group["tables"]] == ["2026-03-14"]


def test_other_games_void_the_ticks_but_keep_corrections_and_names(visitor, paste):
    page = paste([FOUR, *GAME[:2], [], *GAME[2:4], [13, 14, 0, 0]])
    bens_points = re.findall(r'name="(correct-[\d-]+)"', page.text)[1]
    typed = {bens_points: "13", "called-Ann": "Annie", "game-0-wanted": ""}
    page = visitor.press(page, "Read it again", split="gaps", **typed)
    assert "Corrected." in words(page)
    assert "Annie" in group_at(visitor, visitor.press(page, "Add 2 games"))["people"]
