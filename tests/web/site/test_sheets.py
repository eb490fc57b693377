import io
import re

import pytest
from bs4 import BeautifulSoup

from tests.sheets.layouts import SEVEN_PLAYERS, as_csv
from tests.support import FOUR, hearts
from tests.web.club import Club
from tests.web.visitor import words

GAME = [[25, 1, 0, 0], [20, 1, 2, 3], [25, 0, 1, 0], [20, 3, 2, 1], [13, 13, 0, 0]]


@pytest.fixture
def paste(visitor):
    """Pastes some rows, and picks the first group if there is one to pick."""

    def send(rows):
        page = visitor.post("/import", {"text": as_csv(rows, "\t").decode()})
        return visitor.press(page, "") if "Which group" in page.text else page

    return send


def group_at(visitor, response):
    assert response.status_code == 303, words(response)
    return visitor.get(f"/api/groups/{response.location.split('/')[2]}").json


def fields(page, ending):
    return list(dict.fromkeys(re.findall(rf'name="(game-\d+-{ending})"', page.text)))


def test_each_doubt_is_asked_about_before_anything_is_stored(visitor, paste):
    page = paste([["03/04/2026"], FOUR, *GAME[:4], [13, 14, 0, 0]])
    assert "Which day is “03/04/2026”?" in words(page)
    page = visitor.press(visitor.press(page, "3 April"), "Add", **{"called-Ann": "<b>Annie"})
    assert ("1 hand cannot have happened" in words(page), "<b>Annie" in page.text) == (True, False)
    group = group_at(visitor, visitor.press(page, "Add", written="y"))
    assert (group["tables"][0]["date"], group["people"][0]) == ("2026-04-03", "<b>Annie")


def test_a_tie_is_asked_about_with_what_each_answer_gives(visitor, paste):
    page = paste([FOUR, [15, 6, 4, 1], [7, 7, 6, 6]])
    assert "comes to Ann 22, Ben 13, Cat 10 and Dan 7" in words(page)
    assert "Ann 22" in words(visitor.press(page, "Each hand's points"))


def test_what_is_not_hearts_stays_in_the_form_and_can_be_read_anyway(visitor, paste):
    page = paste([["Hole", *FOUR], [1, 3, 4, 5, 4], [2, 5, 3, 6, 7], [3, 4, 4, 7, 6]])
    assert (page.status_code, "does not look like Hearts" in words(page)) == (422, True)
    assert "Hole\tAnn" in page.text
    added = visitor.press(visitor.press(page, "Read it anyway"), "Add 1 game")
    assert "Ben 11, Ann 12, Dan 17, Cat 18" in words(visitor.get(added.location))


def test_a_mistyped_name_is_asked_about(visitor, paste):
    rows = [
        [n, name, p] for n, hand in enumerate(GAME, 1) for name, p in zip(FOUR, hand, strict=True)
    ]
    rows[4][1], rows[9][1] = "Anne", "Benn"
    page = paste([["Hand", "Name", "Score"], *rows])
    assert visitor.press(page, "Correct the sheet").location == "/import"
    for name in ("Ben", "Ann"):
        page = visitor.press(page, f"Yes, count it for {name}")
    assert group_at(visitor, visitor.press(page, "Add 1 game"))["people"] == FOUR


def test_of_two_readings_the_user_points_at_one(visitor, paste):
    page = paste([[*FOUR, "Eve"], *([*hand, hand[0]] for hand in GAME)])
    assert "Where are the names and the scores?" in words(page)

    def point(*cells):
        form = {
            i["name"]: i["value"]
            for i in BeautifulSoup(page.text, "html.parser").select("[type=hidden]")
        }
        return visitor.post("/import/sheet", form | {"cell": [f"0-{r}-{c}" for r, c in cells]})

    names, scores = ([(row, column) for column in range(1, 5)] for row in (0, 1))
    for cells, said in (
        (names, "No score is tapped"),
        (names + scores[1:], "4 names and 3 scores"),
        ([*names, *scores[1:], (2, 1)], "not in one row"),
        (names[:3] + scores[:3], "does not look like Hearts"),
    ):
        assert (said in words(point(*cells)), point(*cells).text.count(" checked")) == (
            True,
            len(cells),
        )
    preview = visitor.press(point(*names, *scores), "Read it again")
    assert group_at(visitor, visitor.press(preview, "Add"))["people"] == [*FOUR[1:], "Eve"]


def test_the_group_is_chosen_first_and_the_end_says_what_was_added(visitor, paste):
    Club(visitor, name="Other")
    first = visitor.post("/import", {"text": as_csv([FOUR, *GAME[:3]]).decode()})
    visitor.press(visitor.press(first, "A new group"), "Add", name="Ours")
    Club(visitor, name="Newest")
    page = visitor.post("/import", {"text": as_csv([FOUR, *GAME, FOUR, *GAME[::-1]]).decode()})
    assert "Ours It seems to have 1 of these already" in words(page)
    page = visitor.press(page, "Ours")
    ends = [words(visitor.get(visitor.press(page, "Save").location)) for _ in range(2)]
    assert ends[0] == ends[1]
    assert "Ours Added 2 games In place of 1 other version" in ends[0]


@pytest.mark.parametrize(
    ("choice", "totals"), [("replace", [44]), ("skip", [45]), ("add", [45, 44])]
)
def test_a_game_that_may_be_there_already_is_asked_about(visitor, paste, choice, totals):
    visitor.press(paste([FOUR, *GAME[:2]]), "Add")
    page = visitor.press(paste([FOUR, GAME[0], [19, 2, 2, 3]]), "Save")
    assert "The group may have game 1 already" in words(page)
    group = group_at(visitor, visitor.press(page, "Save", **{fields(page, "choice")[0]: choice}))
    tables = (visitor.get(f"/api/tables/{t['url'].rpartition('/')[2]}") for t in group["tables"])
    assert [table.json["totals"]["Ann"] for table in tables] == totals


def test_a_hand_entered_during_the_preview_is_not_replaced_unseen(visitor, paste):
    url = group_at(visitor, visitor.press(paste([FOUR, *GAME[:3]]), "Add"))["tables"][0]["url"]
    page = paste([FOUR, *GAME])
    visitor.go_to("/t/" + url.rpartition("/")[2])
    visitor.enter("scores: Ann 0, Ben 13, Cat 13, Dan 0")
    assert "Nothing was added" in words(visitor.get(visitor.press(page, "Save").location))
    assert visitor.summary()["totals"]["Cat"] == 16


def test_new_links_are_no_change_to_a_game(visitor, paste):
    at = "/g/" + visitor.press(paste([FOUR, *GAME[:3]]), "Add").location.split("/")[2]
    visitor.get(visitor.press(visitor.get(at + "/invite"), "make new links").location)
    assert "The sheet has changed since" in words(paste([FOUR, *GAME]))


def test_a_photo_is_named(visitor):
    page = visitor.post("/import", {"file": (io.BytesIO(b"\xff\xd8\xff\xe0"), "IMG_1.jpg")})
    assert "This is a photo" in words(page)


def test_a_sheet_sent_twice_or_brought_again_adds_nothing_twice(visitor, paste):
    page = paste([FOUR, *GAME])
    first, second = (visitor.press(page, "Add") for _ in range(2))
    again = paste([FOUR, *GAME, FOUR, *GAME[::-1]])
    assert "It is in the group already" in words(again)
    last = visitor.press(again, "Add 1 game")
    assert first.location == second.location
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
    group = group_at(visitor, visitor.press(again, "Save"))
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
    url = group_at(visitor, visitor.press(paste([*rows, GAME[4]]), "Save"))["tables"][0]["url"]
    hands = visitor.get(f"/api/tables/{url.rpartition('/')[2]}").json["hands"]
    assert [list(hand["scores"].values()) for hand in hands[3:]] == [[7, 13, 0, 6], GAME[4]]


def test_a_short_game_with_a_slip_put_right_is_not_doubled(visitor, paste):
    visitor.press(paste([["2026-03-14"], FOUR, *GAME[:3]]), "Add")
    again = paste([["2026-03-14"], FOUR, [1, 25, 0, 0], *GAME[1:]])
    assert len(group_at(visitor, visitor.press(again, "Save"))["tables"]) == 1


def test_a_game_can_be_left_out_or_given_a_date(visitor, paste):
    page = paste([FOUR, *GAME, FOUR, *GAME[::-1]])
    typed = {fields(page, "wanted")[0]: "", fields(page, "day")[1]: "2026-03-14"}
    page = visitor.press(page, "Read it again", **typed, **{"option-target": "50"})
    group = group_at(visitor, visitor.press(page, "Add 1 game"))
    assert [table["date"] for table in group["tables"]] == ["2026-03-14"]


def test_other_games_void_the_ticks_but_keep_corrections_and_names(visitor, paste):
    page = paste([FOUR, *GAME[:2], [], *GAME[2:4], [13, 14, 0, 0]])
    bens_points = re.findall(r'name="(correct-[\d-]+)"', page.text)[1]
    typed = {bens_points: "13", "called-Ann": "Annie", fields(page, "wanted")[0]: ""}
    page = visitor.press(page, "Read it again", split="gaps", **typed)
    assert "Corrected." in words(page)
    assert "Annie" in group_at(visitor, visitor.press(page, "Add 2 games"))["people"]
