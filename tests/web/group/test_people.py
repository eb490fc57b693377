"""Who is who in a group: names, renames, merges and retirement."""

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


def test_a_merge_stays_once_its_name_has_gone_to_someone_else(club):
    club.press(club.press("/person?name=Ben", "Join them", into="Ann"), "Save it")
    club.press("/person?name=Cat", "Rename", new_name="Ben")
    assert "two people would share" in words(club.press("/history", "Take back"))


def test_a_rename_at_one_table_asks_before_it_splits_a_person(club):
    visitor, new = club.visitor, {"player": "1", "new-name": "Benjamin"}
    visitor.go_to(f"/t/{club.tables[0]['key']}")
    question = visitor.press("/players", "Rename", **new)
    assert "Benjamin, someone new, and no longer for Ben" in words(question)
    assert club.get()["people"] == FOUR
    visitor.press(question, "Count it for")
    assert club.get()["owed"]["Benjamin"] == OWED["Ben"]


@pytest.mark.parametrize(("answer", "new"), [("same person", []), ("Someone new", ["Zoe"])])
def test_a_newcomer_with_a_known_name_but_no_accents_is_asked_about(club, answer, new):
    club.add(nazareen(players=[*FOUR, "Zoë"]))
    club.visitor.go_to(f"/t/{club.tables[0]['key']}")
    asked = club.visitor.press(club.visitor.tap(text="Zoe joins"), answer)
    club.visitor.press(asked, "plays hand")
    assert len(club.visitor.summary()["players"]) == 5
    assert sorted(club.get()["people"]) == sorted([*FOUR, "Zoë", *new])
