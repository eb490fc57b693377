"""What each kind of link can reach, before and after the links are replaced."""

import re
from typing import NamedTuple

import pytest

from tests.processes import all_stored, groups_of, tables_of
from tests.support import TALLY, nazareen, quick_then_soak
from tests.web.visitor import Visitor, words

EVERYTHING = {
    f"{use} {what}" for use in ("score", "watch") for what in ("group", "first", "second")
}
WATCHING = {"watch group", "watch first", "watch second"}
REACHES = {
    "score group": EVERYTHING,
    "watch group": WATCHING,
    "score first": WATCHING | {"score first", "score second"},
    "watch first": WATCHING,
    "score second": WATCHING | {"score second"},
    "watch second": WATCHING,
}


class Evening(NamedTuple):
    """A host's phone, which has started a table and played again."""

    app: object
    host: Visitor

    @property
    def links(self):
        [group], tables = all_stored(groups_of(self.app)), all_stored(tables_of(self.app))
        places = zip(("g", "t", "t"), ("group", "first", "second"), (group, *tables), strict=True)
        return {
            f"{use} {name}": f"/{kind}/{key}"
            for kind, name, opened in places
            for use, key in (("score", opened.key), ("watch", opened.watch_key))
        }

    def reached_by(self, phone, *start):
        """The present links that a phone finds from its home page and the links that it has."""
        waiting, seen, text = ["/", *start], set(), ""
        while waiting:
            if (path := waiting.pop()) not in seen and "practice" not in path:
                seen.add(path)
                page = phone.get(path)
                html = page.text if page.mimetype == "text/html" else ""
                text += page.request.path + html
                found = re.findall(r'href="(/[tg]/[^"#&]*)"', html)
                waiting += [
                    path for path in found if not re.search("/(hands|rules|person|balance)", path)
                ]
        return {name for name, link in self.links.items() if link in text}


@pytest.fixture
def evening(app, visitor):
    visitor.create(nazareen(TALLY)).get(visitor.at)
    visitor.press("/again", "Play Queen Nazareen")
    return Evening(app, visitor)


@pytest.mark.parametrize("replaced_at", quick_then_soak(["score first", "score group"], 1))
@pytest.mark.parametrize("link", REACHES)
def test_a_link_reaches_what_it_says_and_nothing_once_it_is_replaced(evening, link, replaced_at):
    guest, old = Visitor(evening.app), evening.links
    assert evening.reached_by(guest, old[link]) == REACHES[link]
    evening.host.post(old[replaced_at] + "/links")
    assert evening.reached_by(guest, *old.values()) == set()
    apis = (
        path.replace("/t/", "/api/tables/").replace("/g/", "/api/groups/") for path in old.values()
    )
    assert {phone.get(api).status_code for api in apis for phone in (guest, evening.host)} == {404}


def test_the_new_links_reach_what_the_old_ones_did(evening):
    evening.host.post(evening.links["score second"] + "/links")
    for name in ("score first", "watch first"):
        assert evening.reached_by(Visitor(evening.app), evening.links[name]) == REACHES[name]


def test_a_guest_who_scores_can_neither_delete_the_group_nor_lock_its_owner_out(evening):
    guest, links = Visitor(evening.app), evening.links
    group = guest.get(links["score first"] + "/group").request.path
    assert "use a phone that keeps score in" in words(guest.get(links["score first"] + "/invite"))
    attempts = (
        f"{group}/delete",
        f"{group}/links",
        *(links["score first"] + path for path in ("/links", "/leave-group", "/delete")),
    )
    assert [guest.post(path).status_code for path in attempts] == [403] * 5
    assert evening.links == links


@pytest.mark.parametrize("form", [("/group", {"name": "Fridays"}), ("/again", {"game": "hearts"})])
def test_only_the_phone_that_made_a_group_scores_in_it_even_if_its_answer_was_lost(
    app, visitor, form
):
    other, path = Visitor(app), visitor.create(nazareen(TALLY)).at + form[0]
    cookie = visitor.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    visitor.post(path, form[1])
    visitor.client.set_cookie(cookie.key, cookie.value)
    for phone in (other, visitor):
        phone.post(path, form[1])
    [group] = all_stored(groups_of(app))
    assert [group.key in phone.get("/").text for phone in (visitor, other)] == [True, False]


@pytest.mark.parametrize("is_answer_lost", [False, True])
def test_the_phone_that_replaced_the_links_never_lands_on_not_found(evening, is_answer_lost):
    host, old = evening.host, evening.links
    host.get(old["score second"])
    cookie = host.client.get_cookie(evening.app.config["SESSION_COOKIE_NAME"])
    for _ in range(2):
        assert host.get(host.post(old["score first"] + "/links").location).status_code == 200
    if is_answer_lost:
        host.client.set_cookie(cookie.key, cookie.value)
    home, new = host.get("/").text, evening.links
    assert (new["score group"] in home, new["score second"] in home) == (True, True)
    for name, link in old.items():
        assert host.get(f"{link}/history").request.path == f"{new[name]}/history"
        assert host.get(f"{link}/history", headers={"HX-Request": "true"}).status_code == 200
    assert host.get(old["score first"] + "/next").request.path == new["score second"]
