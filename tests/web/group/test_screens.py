"""A group's tables, nights, standings and links."""

from tests.support import FOUR, nazareen
from tests.web.club import MATCH, NIGHT, OWED, Club
from tests.web.table.test_screens import crawl
from tests.web.visitor import Visitor, words


def test_a_group_as_json(club):
    group = club.get()
    assert (group["name"], group["people"], group["owed"]) == ("Fridays", FOUR, OWED)
    assert [(t["game"], t["date"], t["url"]) for t in group["tables"]] == [
        ("hearts", "2026-03-07", club.tables[1]["url"]),
        ("queen-nazareen", "2026-03-14", club.tables[0]["url"]),
    ]
    assert group["standings"]["hearts"]["Dan"] == {"played": 1, "won": 1, "places": 1}
    assert group["standings"]["queen-nazareen"]["Cat"] == {"played": 1, "won": 1, "coins": 19}
    narrow = club.get("?to=2026-03-07")
    assert (narrow["standings"]["queen-nazareen"], narrow["owed"]) == ({}, OWED)
    assert club.get("?from=March")["code"] == "bad-date"


def test_a_change_at_a_table_reaches_the_group_and_its_version_in_any_process(club, new_app):
    other = new_app().test_client()
    before = other.get(club.api).json
    club.enter(0, "Ben pays Cat 6")
    after = other.get(club.api).json
    assert (after["owed"]["Ben"], after["version"] > before["version"]) == (0, True)


def test_every_screen_opens_names_stay_text_and_a_watcher_gets_no_key_to_score(app, visitor):
    odd = "<script>x</script>/?&'"
    club = Club(visitor, NIGHT.replace("Ben", f'"{odd}"'), MATCH, name="<script>{{7*7}}")
    club.pay(odd, "Cat", 2)
    keys = [club.made["key"], *(table["key"] for table in club.tables)]
    watcher, watched = Visitor(app), f"/g/{club.made['watch_key']}"
    seen = crawl(watcher, watched) | crawl(watcher, f"/t/{club.tables[0]['watch_key']}")
    seen["api"] = watcher.get(f"/api/groups/{club.made['watch_key']}")
    assert [key for key in keys for page in seen.values() if key in page.text] == []
    for path, page in (seen | crawl(visitor, club.at) | {"/": visitor.get("/")}).items():
        assert page.status_code == 200, path
        assert page.mimetype != "text/html" or "<script>" not in page.text, path
    rules = [r for r in app.url_map.iter_rules() if "POST" in r.methods and "/g" in r.rule[:6]]
    paths = [
        rule.rule.replace("<key>", club.made["watch_key"]) for rule in rules if "<key>" in rule.rule
    ]
    assert {watcher.post(path).status_code for path in paths} == {403}


def test_play_again_makes_a_group_that_keeps_the_debts_the_rules_and_whoever_left(visitor):
    body = "tally: Ann 1, Ben 0, Cat 2, Dan 3, Eve 1\nEve leaves"
    visitor.create("coin: 10p\n" + nazareen(body, "kiss=on", [*FOUR, "Eve"]))
    visitor.go_to(visitor.press("/again", "Play Hearts").location)
    assert "Earlier debts carry over 4 payments to go" in visitor.read()
    visitor.go_to(visitor.press("/again", "Play Queen Nazareen").location)
    assert "kiss=on" in visitor.record()
    assert "Eve pays Ben 10p" in visitor.read("/settle")
    assert "Your groups Ann and friends" in words(visitor.get("/"))
    group = visitor.get(visitor.at + "/group").request.path
    started = visitor.press(visitor.get(f"{group}/new"), "Start Queen")
    visitor.go_to(visitor.get(started.location).request.path)
    assert visitor.summary()["players"] == [*FOUR, "Eve"]


def test_two_phones_that_start_one_night_make_one_table(app, club):
    other = Visitor(app)
    mine, theirs = club.page("/new"), other.get(club.at + "/new")
    seats = {"seat-Ann": 2, "seat-Ben": 1, "new-0": "Eve"}
    first = club.press(mine, "Start Hearts", **seats).location
    assert other.press(theirs, "Start Hearts", **seats).location == first
    assert "got in first" in words(other.press(theirs, "Start Queen"))
    club.visitor.go_to(club.visitor.get(first).request.path)
    assert "players: Ben, Ann, Cat, Dan, Eve" in club.visitor.record()
    assert "target=10," in club.visitor.record()
    assert len(club.get()["tables"]) == 3


def test_a_refused_night_keeps_what_was_typed(club):
    refused = club.press("/new", "Start Hearts", **{"new-0": "ann"})
    assert "Two players would be called ann" in words(refused)
    assert 'value="ann"' in refused.text


def test_an_earlier_table_is_matched_to_people_and_taking_it_out_says_what_changes(club):
    visitor = club.visitor.create(NIGHT.replace("Ben", "Benny"))
    stale = visitor.get(visitor.at + "/settle")
    club.press(f"/add?table=http://laptop{visitor.at}/scores", "Add", **{"is-Benny": "Ben"})
    assert club.get()["owed"] == {name: 2 * coins for name, coins in OWED.items()}
    visitor.press(stale, "Ann pays Cat")
    assert visitor.summary()["owed"]["Ann"] == -8
    assert "Ben owes 12 coins, and then owes 6 coins" in visitor.read("/settings")
    visitor.press("/settings", "take it out")
    assert (club.get()["owed"], "Benny pays Cat" in visitor.read("/settle")) == (OWED, True)


def test_the_night_the_season_and_a_person(club):
    club.add("date: 2026-03-14\n" + MATCH)
    assert "Dan won the night" in words(club.page("/nights/2026-03-14"))
    person = words(club.page("/person?name=Dan"))
    assert "Games won2Hands2Average points a hand1.0" in person
    assert "Cat201" in person
    csv = club.page("/standings/hearts.csv?from=2026-03-10").text.splitlines()
    assert csv[1] == '"Dan",1,1,1,1.0,0,0,100,1.0'


def test_deleting_a_group_deletes_its_tables(club):
    assert "Ann pays Cat 8" in words(club.page("/settings"))
    club.press("/settings", "delete it for good")
    assert club.client.get(f"/api/tables/{club.tables[0]['key']}").status_code == 404
    assert "No group has this link" in club.get()["error"]


def test_a_newcomer_starts_a_group_from_the_home_page_and_a_second_tap_makes_no_other(visitor):
    assert "Start a group" in words(visitor.get("/"))
    form = visitor.get("/new-group")
    assert visitor.press(form, "Make the group", name=" ").status_code == 422
    first, second = (visitor.press(form, "Make the group", name="Fridays") for _ in range(2))
    assert first.location == second.location
    assert "Who is here?" in words(visitor.get(first.location))
    assert words(visitor.get("/")).count("Fridays") == 1
