"""A night of rounds, by the API and by the screens."""

import re
import uuid
from itertools import chain

import pytest
from bs4 import BeautifulSoup

from tests.support import FOUR, hearts, nazareen
from tests.web.club import MATCH, NIGHT, Club
from tests.web.table.test_screens import crawl
from tests.web.visitor import Visitor, words

EIGHT = [*FOUR, "Eve", "Fay", "Gus", "Hal"]
DAY = "2026-03-14"
AT_NIGHT = f"/nights/{DAY}"


class RoundsClub(Club):
    def round(self, people=EIGHT, **more):
        body = {"id": uuid.uuid4().hex, "version": self.get()["version"], "game": "hearts"}
        body |= {"people": people, "date": DAY, "rules": "hands=2", **more}
        answer = self.client.post(f"{self.api}/rounds", json=body)
        self.tables += answer.json.get("tables", [])
        return answer

    def play(self, table, hands=2):
        scores = map("{} {}".format, self.tables[table]["players"], (0, 1, 5, 20))
        assert self.enter(table, f"scores: {', '.join(scores)}\n" * hands).status_code == 200

    def night(self):
        return self.client.get(self.api + AT_NIGHT).json

    def follow(self, page, label):
        return follow(self.visitor, self.page(page) if isinstance(page, str) else page, label)

    def to_draw(self, link="Next round", **filled):
        return self.visitor.get(
            self.press(self.follow(AT_NIGHT, link), "Hearts", **filled).location
        )

    def seating(self):
        """The names at each table of the latest round."""
        tables = self.night()["tables"]
        latest = [t["url"].rpartition("/")[2] for t in tables if t["round"] == tables[-1]["round"]]
        return [self.client.get(f"/api/tables/{key}").json["players"] for key in latest]


def follow(visitor, page, label):
    links = BeautifulSoup(page.text, "html.parser").select("a")
    return visitor.get(next(link["href"] for link in links if label in link.text))


def seats_on(page):
    sections = BeautifulSoup(page.text, "html.parser").select(".draw section")
    return [[name.text for name in section.select("bdi")] for section in sections]


@pytest.fixture
def club(visitor):
    club = RoundsClub(visitor)
    club.round()
    return club


def test_a_round_is_made_once_and_ranked_as_it_stands(visitor, database_url, new_app):
    club = RoundsClub(Visitor(new_app()) if database_url else visitor)
    first, again = (club.round(id="a", version=1) for _ in range(2))
    assert (first.status_code, again.status_code, again.json) == (201, 200, first.json)
    assert club.round(id="a", people=FOUR).status_code == club.round(version=1).status_code == 409
    assert club.night()["ranking"] == []
    club.play(0, hands=1)
    best = {"name": club.tables[0]["players"][0], "place": 1, "played": 1, "won": 1}
    assert (club.night()["ranking"][0], len(club.night()["ranking"])) == (best, 4)
    second = club.round(draw="ranked").json
    assert (second["round"], {*second["tables"][0]["players"]}) == (2, {*club.tables[0]["players"]})
    assert club.night()["tables"] == club.get()["tables"]
    assert club.get()["tables"][3]["title"] == "Round 2, table 2"
    assert club.round(date="2026-03-21").json["round"] == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"people": "Ann"},
        {"people": [*EIGHT, 3]},
        {"people": [*EIGHT, "ann"]},
        {"people": [f"New {number}" for number in range(195)]},
        {"game": "snap"},
        {"rules": "hands=0"},
        {"rules": 3},
        {"draw": "swiss"},
        {"date": "Friday"},
    ],
)
def test_a_bad_round_makes_no_table(club, wrong):
    before = club.get()
    assert (club.round(**wrong).status_code, club.get()) == (422, before)


def test_sixteen_are_drawn_swapped_and_started_as_shown(visitor):
    club, names = RoundsClub(visitor, "date: 2026-03-07\n" + MATCH), [f"N{n}" for n in range(12)]
    started = club.press("/new", "Hearts", more="\n".join(names), today=DAY)
    page = visitor.get(started.location)
    [one, *_], [other, *_], _, _ = drawn = seats_on(page)
    assert (sorted(chain(*drawn)), len(club.get()["tables"])) == (sorted(FOUR + names), 1)
    back = club.follow(page, "Back")
    assert sorted(chain(*seats_on(visitor.get(club.press(back, "Hearts").location)))) == sorted(
        FOUR + names
    )
    for name in (one, other):
        form = BeautifulSoup(page.text, "html.parser").find(id="seats")
        query = [(field["name"], field["value"]) for field in form.select("input")]
        page = visitor.get(form["action"], query_string=[*query, ("pick", name)])
    drawn[0][0], drawn[1][0] = other, one
    for _ in range(2):
        club.press(page, "Start round 1")
    assert club.seating() == seats_on(page) == drawn


@pytest.mark.parametrize(("answer", "is_finished"), [("Finish it now", True), ("Leave it", False)])
def test_the_next_round_asks_about_a_table_that_has_not_finished(club, answer, is_finished):
    club.play(0)
    club.play(1, hands=1)
    club.enter(1, "dealt")
    page, leader = club.to_draw(**{"new-0": "Ida"}), club.tables[1]["players"][0]
    assert words(page).count("still at table 2") == 4
    asked = club.press(page, "Start round 2")
    assert f"{leader} wins after 1 hand, without hand 2" in words(asked)
    assert len(club.night()["tables"]) == 2
    club.press(asked, answer)
    assert club.client.get(f"/api/tables/{club.tables[1]['key']}").json["finished"] is is_finished
    assert (leader in club.get()["standings"]["hearts"]) is is_finished
    assert club.seating() == seats_on(page)


def test_a_second_organisers_draw_replaces_only_a_round_with_no_hand(club):
    club.play(0)
    club.play(1)
    mine, theirs, late = club.to_draw(), *(club.to_draw(**{"new-0": name}) for name in "XY")
    club.press(mine, "Start round 2")
    club.press(club.press(theirs, "Start round 2"), "Use this draw")
    assert club.seating()[2:] == seats_on(theirs)
    assert words(club.page(AT_NIGHT + "?show=tables")).count("Table 1") == 2
    assert "Round 2 was drawn again" in words(club.visitor.get(club.night()["tables"][2]["url"]))
    club.visitor.go_to("/t/" + club.night()["tables"][2]["url"].rpartition("/")[2])
    assert "Was this hand played at this one?" in words(club.visitor.tap(text="dealt"))
    club.visitor.go_to("/t/" + club.night()["tables"][-1]["url"].rpartition("/")[2])
    club.visitor.enter("dealt")
    assert "Round 2 is under way" in words(club.press(late, "Start round 2"))


@pytest.mark.parametrize("kind", ["key", "watch_key"])
def test_a_phone_follows_its_owner_with_the_kind_of_link_that_it_had(app, club, kind):
    phone, name = Visitor(app), club.tables[0]["players"][2]
    page = phone.get(f"/t/{club.tables[0][kind]}")
    club.round()
    asked = follow(phone, phone.get(page.request.path), "Go to it")
    assert follow(Visitor(app), asked, "Shared").request.path == f"/t/{club.tables[2][kind]}"
    arrived = follow(phone, asked, name)
    club.round()
    club.round()
    for page, tables in ((arrived, club.tables[2:4]), (None, club.tables[6:])):
        page = page or follow(phone, phone.get(arrived.request.path), "Go to it")
        [theirs] = [table for table in tables if name in table["players"]]
        assert page.request.path == f"/t/{theirs[kind]}"
        assert f"Table {tables.index(theirs) + 1}. Deal" in words(page)


def test_from_the_nights_page_a_phone_scores_only_where_it_has_the_right(app, club):
    phone, watched = Visitor(app), f"/g/{club.made['watch_key']}{AT_NIGHT}?show=names"
    phone.get(f"/t/{club.tables[0]['key']}")
    club.round()
    for name in EIGHT:
        [theirs] = [table for table in club.tables[2:] if name in table["players"]]
        (other := Visitor(app)).get(f"/t/{club.tables[0]['key']}")
        kind = "key" if name in club.tables[0]["players"] else "watch_key"
        assert follow(other, other.get(watched), name).request.path == f"/t/{theirs[kind]}"
        follow(other, other.get(watched), EIGHT[EIGHT.index(name) - 1])  # Looking up a friend.
        assert f"{name}: table" in words(other.get(watched))
    assert "Next round" not in words(phone.get(watched))


def test_a_leaver_and_the_big_screen_of_a_table_that_is_gone_go_to_the_night(app, club):
    club.play(1)
    club.round(club.tables[0]["players"])
    phone, old, night = Visitor(app), club.tables[1], f"/g/{club.made['watch_key']}{AT_NIGHT}"
    assert phone.get(f"/t/{old['key']}/next?me=0").request.path == night
    assert "data-goes-to" in phone.get(f"/t/{old['watch_key']}/tv").text
    assert phone.get(f"/t/{old['watch_key']}/next?tv=1").request.path == f"{night}/tv"


def test_a_phone_that_was_shut_out_cannot_follow_to_a_round(app, club):
    old = club.tables[0]["key"]
    club.round()
    club.visitor.post(f"/t/{old}/leave-group")
    club.at = club.visitor.post(f"{club.at}/links").location.removesuffix("/invite")
    club.press(f"/add?table={old}", "Add")
    assert Visitor(app).get(f"/t/{old}/next?me=0").request.path.startswith("/g/")


def test_a_table_that_is_given_tonights_date_leads_to_no_round_and_displaces_none(app, club):
    club.round()
    club.round(date="2026-03-21")
    phone = Visitor(app)
    for table in (0, 2):
        phone.go_to(f"/t/{club.tables[table]['key']}")
        phone.press("/settings", "Save", day="2026-03-21")
        reached = {phone.get(f"{phone.at}/next-round/go?me={p}").request.path for p in range(4)}
        assert not reached & {f"/t/{tonights['key']}" for tonights in club.tables[4:]}
    night = words(club.page("/nights/2026-03-21?show=tables"))
    assert (night.count("Table "), "Other games" in night) == (2, True)


def test_a_match_that_was_left_open_is_asked_about_at_the_end(club):
    club.play(0, hands=1)
    club.round()
    club.play(2)
    club.play(3)
    club.press(club.press(AT_NIGHT, "Finish the night"), "Finish it now")
    assert club.get()["standings"]["hearts"][club.tables[0]["players"][0]]["played"] == 2


def test_a_game_on_the_side_goes_on_without_one_player(club):
    side = club.add(f"date: {DAY}\n" + nazareen(players=["Ann", "W", "X", "Y", "Z"])).json
    club.round()
    assert "has begun" not in words(club.visitor.get(side["url"]))


def test_finishing_the_night_asks_again_if_another_round_has_begun(visitor):
    club = RoundsClub(visitor)
    club.round(game="queen-nazareen", rules="")
    asked = club.press(AT_NIGHT, "Finish the night")
    club.round(game="queen-nazareen", rules="")
    assert "Was round 2 the last?" in words(visitor.agree(asked))


def test_the_night_has_winners_once_it_is_finished_and_another_round_reopens_it(club):
    club.play(0)
    club.play(1)
    leaders = " and ".join(table["players"][0] for table in club.tables)
    assert f"{leaders} lead Round 1 is finished" in words(club.page(AT_NIGHT))
    club.visitor.agree(club.press(AT_NIGHT, "Finish the night"))
    page = club.page(AT_NIGHT)
    assert f"{leaders} shared the night" in words(page)
    assert (page.text.count("data-share"), "Next round" in page.text) == (1, False)
    club.press(club.to_draw("Add a round"), "Start round 2")
    assert "Round 2: 2 tables playing" in words(club.page())


def test_every_screen_opens_names_stay_text_and_a_watcher_gets_no_key_to_score(app, club):
    club.play(0)
    club.round([*EIGHT[1:], "<script>x</script>&'"])
    keys = [club.made["key"], *(table["key"] for table in club.tables)]
    watched = crawl(Visitor(app), f"/g/{club.made['watch_key']}")
    assert [key for key in keys for page in watched.values() if key in page.text] == []
    assert any(path.endswith("/tv") for path in watched)
    for path, page in (
        watched | {"draw": club.to_draw(), "codes": club.page(AT_NIGHT + "/codes")}
    ).items():
        assert (page.status_code, "<script>" in page.text and "html" in page.mimetype) == (
            200,
            False,
        ), path


def test_each_table_has_its_own_code(club, monkeypatch):
    monkeypatch.setattr("companion.server.host._qr_code", str)
    for query, kind in (("", "key"), ("?to=watch", "watch_key")):
        with monkeypatch.context() as patch:
            patch.setattr("companion.server.host._is_reachable", bool)
            page = club.page(f"{AT_NIGHT}/codes{query}").text
        assert re.findall(r"/t/(\w+)", page) == [table[kind] for table in club.tables]


def test_a_family_sees_none_of_the_clubs_controls(visitor):
    family = Club(visitor, NIGHT, MATCH, hearts())
    pages = crawl(visitor, family.at) | crawl(visitor, f"/t/{family.tables[1]['key']}")
    found = (
        r"(?i)\b(?:next|a) round\b|round \d|draw tables|find me|finish the night|still (?:at|pl)"
    )
    assert [path for path, page in pages.items() if re.search(found, words(page))] == []
