"""The tables and groups that a browser's cookie remembers."""

from tests.support import nazareen
from tests.web.visitor import words


def test_a_cookie_from_an_earlier_release_still_lists_everything(visitor, club):
    key = visitor.create("title: Kitchen\n" + nazareen()).table["key"]
    with visitor.client.session_transaction() as session:
        session["tables"], session["groups"] = [[key, 2]], [club.made["key"]]
    home = words(visitor.get("/"))
    assert ("Kitchen" in home, "Fridays" in home) == (True, True)
    assert 'value="2" aria-pressed="true"' in visitor.get(f"/t/{key}/menu").text


def test_only_the_newest_groups_are_remembered(visitor):
    for number in range(14):
        made = visitor.client.post("/api/groups", json={"name": f"Club {number:02}"}).json
        visitor.get(f"/g/{made['key']}")
    home = words(visitor.get("/"))
    assert [number for number in range(14) if f"Club {number:02}" in home] == [*range(2, 14)]
