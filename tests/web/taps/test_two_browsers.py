"""The same form, sent twice or from two browsers, does its job once."""

from bs4 import BeautifulSoup

from tests.support import FOUR, TALLY, hearts, nazareen
from tests.web.visitor import Visitor, words


def beside(visitor, app):
    """Another browser at the same table."""
    other = Visitor(app)
    other.go_to(visitor.at)
    return other


def test_start_sent_twice_makes_one_table(visitor):
    page = visitor.get("/new/hearts")
    seats = {f"seat-{seat}": name for seat, name in enumerate(FOUR)}
    first, second = (visitor.press(page, "Start", **seats).location for _ in range(2))
    assert first.startswith("/t/")
    assert second == first


def test_play_again_from_two_browsers_makes_one_table_that_a_third_can_join(app, visitor):
    visitor.create(hearts("scores: Ann 23, Ben 2, Cat 1, Dan 0", "target=20"))
    pages = {each: each.get(each.at) for each in (visitor, beside(visitor, app))}
    started = {
        each.get(each.press(page, "Play again").location).request.path
        for each, page in pages.items()
    }
    late = beside(visitor, app)
    assert "Go to it" in late.read()
    assert started == {late.get(late.at + "/next").request.path} != {visitor.at}


def test_a_payment_ticked_in_two_browsers_stays_paid(app, visitor):
    visitor.create(nazareen(TALLY))
    pages = {each: each.get(each.at + "/settle") for each in (visitor, beside(visitor, app))}
    _, slower = (each.press(page, "Ann") for each, page in pages.items())
    assert "has already saved" in words(slower)
    assert len(BeautifulSoup(slower.text, "html.parser").select(".paid")) == 1
    assert visitor.record().count("pays") == 1


def test_a_correction_to_a_hand_that_has_gone_is_asked_about(app, visitor):
    visitor.create(nazareen())
    other = beside(visitor, app)
    other.tap(text=TALLY)
    preview = visitor.press("/hands/1?view=more", "Check the change", form="dealer", player="2")
    other.tap(text="undo")
    visitor.client.environ_base["HTTP_HX_REQUEST"] = "true"
    reply = visitor.press(preview, "Save correction")
    assert (reply.headers["Tap-Outcome"], visitor.summary()["hands"]) == ("asked", [])
