"""The practice hand, which teaches a game and saves nothing."""

from bs4 import BeautifulSoup

from tests.support import hearts
from tests.web.visitor import words


def cards_in(page):
    buttons = BeautifulSoup(page.text, "html.parser").select(".held button")
    return [button["value"] for button in buttons]


def play(visitor, page, card):
    form = BeautifulSoup(page.text, "html.parser").select_one("form.held")
    played = [field["value"] for field in form.select("[name=played]")]
    return visitor.get(form["action"], query_string={"played": played, "card": card})


def test_a_practice_hand_of_hearts_is_played_to_its_end_and_saves_nothing(visitor):
    page = visitor.get(visitor.create(hearts()).at + "/practice")
    assert "follow suit if you can" in words(play(visitor, page, "QS"))
    for held in range(13, 0, -1):
        assert len(cards_in(page)) == held
        tries = [(page, card) for card in cards_in(page)]
        page = next(after for each in tries if len(cards_in(after := play(visitor, *each))) < held)
    assert "That is the hand" in words(page)
    assert visitor.summary()["version"] == 1
