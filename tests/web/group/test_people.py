"""Who is who in a group: names, renames, merges and retirement."""

import re

import pytest

from tests.support import FOUR, hearts, nazareen
from tests.web.club import NIGHT, OWED
from tests.web.visitor import Visitor, words


def test_a_name_is_one_person_however_it_is_spelt_and_an_open_match_does_not_count(club):
    club.add(hearts("scores: ANN 15, ben 6, Cat 4, Eve 1", players=["ANN", "ben", "Cat", "Eve"]))
    assert club.get()["people"] == [*FOUR, "Eve"]
    assert [figures["played"] for figures in club.get()["standings"]["hearts"].values()] == [1] * 4


def test_the_limit_on_people_holds_at_the_tables_too(club, monkeypatch):
    monkeypatch.setattr("companion.scoring.groups.decisions.MAX_PEOPLE", 4)
    assert club.add(nazareen(players=[*FOUR, "Eve"])).json["code"] == "over-limit"
    assert club.enter(0, "Eve joins").json["code"] == "over-limit"


def test_people_are_merged_unmerged_and_retired(club):
    club.add(NIGHT.replace("Ben", "Benny"))
    club.press(club.press("/person?name=Benny", "Join them", into="Ben"), "Save it")
    assert (club.get()["people"], club.get()["owed"]["Ben"]) == (FOUR, -12)
    club.press("/history", "Take back")
    club.press("/person?name=Benny", "Retire")
    assert club.get()["owed"]["Benny"] == -6
    assert "Benny" not in club.page("/new").text.split("<main")[1]


def test_retiring_a_name_that_has_just_been_merged_away_retires_nobody(app, club):
    club.add(NIGHT.replace("Ben", "Benny"))
    other = Visitor(app)
    theirs = other.get(club.at + "/person?name=Benny")
    club.press(club.press("/person?name=Benny", "Join them", into="Ben"), "Save it")
    assert "TheirsMine Benny is merged into Ben" in words(other.press(theirs, "Retire"))
    assert "retired" not in words(club.page("/history"))


def test_a_name_that_was_given_up_is_someone_new_even_at_an_older_table(club):
    club.add(nazareen(players=["Eve", *FOUR[1:]]))
    club.enter(0, "Fay joins")
    for old, new in (("Eve", "Eve Smith"), ("Fay", "Fifi")):
        club.press(f"/person?name={old}", "Rename", new_name=new)
    club.enter(0, "Eve joins")
    assert {*club.get()["people"]} == {*FOUR, "Eve Smith", "Fifi", "Eve"}


def owed(club):
    return {name: coins for name, coins in club.get()["owed"].items() if coins}


def rename_at(club, table, player, name, answer=None):
    club.visitor.go_to(f"/t/{club.tables[table]['key']}")
    page = club.visitor.press("/players", "Rename", **{"player": player, "new-name": name})
    assert ("the same person as" in words(page)) == bool(answer)
    if answer:
        club.visitor.press(page, answer)


def merge(club, name, into):
    club.press(club.press(f"/person?name={name}", "Join them", into=into), "Save it")


def test_someone_who_is_unmerged_after_their_name_was_taken_gets_a_number(club):
    merge(club, "Ben", "Ann")
    club.press("/person?name=Cat", "Rename", new_name="Ben")
    club.press("/history", "Take back")
    assert owed(club) == {"Ann": -8, "Ben (2)": -6, "Ben": 19, "Dan": -5}


@pytest.mark.parametrize(
    ("answer", "who"), [("The same person", "Ben"), ("Someone new", "Benjamin")]
)
def test_a_rename_at_one_table_asks_who_that_is_and_undo_puts_it_back(club, answer, who):
    rename_at(club, 0, 1, "Benjamin", answer)
    assert owed(club)[who] == OWED["Ben"]
    club.enter(0, "undo")
    assert (club.get()["people"], owed(club)) == (FOUR, OWED)


def test_a_typo_that_is_mended_at_its_only_table_is_mended_in_the_group(club):
    club.enter(0, "Evv joins, Evv pays Cat 1")
    rename_at(club, 0, 4, "Eve")
    assert club.get()["people"] == [*FOUR, "Eve"]
    club.enter(0, "undo")
    assert club.get()["people"] == [*FOUR, "Evv"]


def test_a_name_that_is_used_again_at_a_table_does_not_bring_its_old_owner(club):
    club.press("/person?name=Dan", "Rename", new_name="Daniel")
    rename_at(club, 0, 3, "Daniel")
    rename_at(club, 0, 1, "Dan", "Someone new")
    assert owed(club) == {"Ann": -8, "Dan": -6, "Cat": 19, "Daniel": -5}


def test_taking_back_a_merge_gives_nothing_to_whoever_had_the_name_meanwhile(club):
    merge(club, "Ann", "Ben")
    club.add(nazareen())
    club.press("/person?name=Ann", "Rename", new_name="Zoe")
    club.press("/history", "Take back")
    assert (owed(club), club.get()["owed"]["Zoe"]) == (OWED, 0)


def test_someone_who_is_renamed_while_their_seat_is_undone_is_still_one_person(club):
    club.add(hearts(players=["Eve", *FOUR[1:]]))
    club.enter(0, "Eve joins\ntally: Ann 1, Ben 1, Cat 1, Dan 1, Eve 0")
    club.enter(0, "undo")
    club.press("/person?name=Eve", "Rename", new_name="Eva")
    club.enter(0, "redo")
    assert (sorted(club.get()["people"]), owed(club)["Eva"]) == ([*FOUR, "Eva"], 4)


def test_a_table_that_is_taken_out_and_added_back_remembers_who_was_who(club):
    club.enter(0, "Eve joins, Eve pays Cat 1")
    for old, new in (("Eve", "Eva"), ("Ann", "Annie"), ("Ben", "Ann")):
        club.press(f"/person?name={old}", "Rename", new_name=new)
    club.press("/person?name=Dan", "Retire")
    before, visitor = owed(club), club.visitor
    visitor.go_to(f"/t/{club.tables[0]['key']}")
    visitor.press("/settings", "take it out")
    rename_at(club, 0, 2, "Kitty")
    form = club.page(f"/add?table={club.tables[0]['key']}")
    assert "Eva, as before" in words(form)
    club.press(form, "Add")
    assert (owed(club), "Dan (retired)" in words(club.page("/people"))) == (before, True)


@pytest.mark.parametrize(("ticked", "seated"), [({}, FOUR), ({"back-4": "on"}, [*FOUR, "Eve"])])
def test_play_again_asks_before_it_seats_the_retired(club, ticked, seated):
    visitor = club.visitor
    visitor.go_to(f"/t/{club.add(nazareen(players=[*FOUR, 'Eve'])).json['key']}")
    club.press("/person?name=Eve", "Retire")
    asked = visitor.get(visitor.post(visitor.at + "/again", {"game": "hearts"}).location)
    assert "Eve has retired" in words(asked)
    visitor.go_to(visitor.press(asked, "Play Hearts", **ticked).location)
    assert visitor.summary()["players"] == seated


@pytest.mark.parametrize(("answer", "new"), [("same person", []), ("Someone new", ["Zoe"])])
def test_a_newcomer_with_a_known_name_but_no_accents_is_asked_about(club, answer, new):
    club.add(nazareen(players=[*FOUR, "Zoë"]))
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    asked = club.visitor.press(club.visitor.tap(text="Zoe joins"), answer)
    club.visitor.press(asked, "plays hand")
    assert len(club.visitor.summary()["players"]) == 5
    assert sorted(club.get()["people"]) == sorted([*FOUR, "Zoë", *new])


def test_undo_and_redo_after_a_table_is_added_back_keep_each_seat_its_persons(club):
    club.add(hearts(players=["Eve", *FOUR[1:]]))
    club.enter(0, "Eve joins, Eve pays Cat 1")
    club.enter(0, "undo")
    club.press("/person?name=Eve", "Rename", new_name="Eva")
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    club.visitor.press("/settings", "take it out")
    club.press(f"/add?table={club.tables[0]['key']}", "Add")
    club.enter(0, "redo")
    assert (sorted(club.get()["people"]), owed(club)["Eva"]) == ([*FOUR, "Eva"], 1)


def test_a_table_that_is_added_back_is_not_taken_for_tonights_game(club):
    first, second = (club.add(nazareen(title)).json for title in ("", "Ann deals"))
    club.visitor.go_to(f"/t/{first['key']}")
    club.visitor.press("/settings", "take it out")
    club.press(f"/add?table={first['key']}", "Add")
    link = re.search(r'id="in-play" href="([^"]+)"', club.page().text)[1]
    assert club.visitor.get(link).request.path == f"/t/{second['key']}"


def test_a_table_says_which_names_the_group_has_changed_and_asks_before_it_mixes_them_up(club):
    for old, new in (("Dan", "Daniel"), ("Ben", "Dan")):
        club.press(f"/person?name={old}", "Rename", new_name=new)
    (visitor := club.visitor).go_to(f"/t/{club.tables[0]['key']}")
    for screen in ("/scores", "/players"):
        assert "In the group, Ben is Dan and Dan is Daniel." in visitor.read(screen)
    assert "this is “Daniel pays Cat 1 coin”" in words(visitor.tap(text="Dan pays Cat 1"))
    assert "Daniel is at this game already, as Dan" in words(visitor.tap(text="Daniel joins"))
