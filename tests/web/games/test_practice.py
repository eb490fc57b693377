"""The practice hand, which teaches a game and saves nothing."""

import pytest
from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

from tests.support import hearts
from tests.web.visitor import words


def cards_in(page):
    buttons = BeautifulSoup(page.text, "html.parser").select(".held button")
    return [button["value"] for button in buttons]


def play(visitor, page, card):
    form = BeautifulSoup(page.text, "html.parser").select_one("form.panel")
    state = [(field["name"], field["value"]) for field in form.select("input")]
    return visitor.get(form["action"], query_string=MultiDict([*state, ("card", card)]))


def coins_in(page):
    tiles = BeautifulSoup(page.text, "html.parser").select(".tile")
    return [coins.text for tile in tiles for coins in tile.select(".coins")]


def test_a_practice_hand_of_hearts_is_played_to_its_end_and_saves_nothing(visitor):
    page = visitor.get(visitor.create(hearts()).at + "/practice")
    assert "follow suit if you can" in words(play(visitor, page, "QS"))
    said = ""
    for held in range(13, 0, -1):
        assert len(cards_in(page)) == held
        tries = [(page, card) for card in cards_in(page)]
        page = next(after for each in tries if len(cards_in(after := play(visitor, *each))) < held)
        said += words(page)
    assert "That is the hand" in words(page)
    assert said.count("queen of spades costs 13.") == 1
    assert "Each heart costs 1 point." in said
    assert visitor.summary()["version"] == 1


def test_the_guided_hand_goes_a_card_at_a_time_and_shows_every_coin_move(visitor):
    page, said, moves = visitor.get("/practice/queen-nazareen"), [], []
    assert sorted(cards_in(page)) == ["2H", "4H", "4S", "KD", "QD"]
    while cards_in(page):
        tries = [play(visitor, page, card) for card in ("", *cards_in(page))]
        [page] = [
            after for after in tries if "for later" not in words(after) and after.text != page.text
        ]
        said.append(words(page))
        moves += [coins_in(page)] if coins_in(page) else []
    lessons = ["That is a stop", "Knave Knocker", "Queen Nazareen!", "King always stops", "are out"]
    places = [next(n for n, text in enumerate(said) if lesson in text) for lesson in lessons]
    assert places == sorted(places)
    assert moves == [
        ["gets 6", "pays 2", "pays 2", "pays 2"],
        ["pays 3", "gets 9", "pays 3", "pays 3"],
        ["pays 3", "gets 8", "pays 2", "pays 3"],
    ]


@pytest.mark.parametrize("query", ["step=-4", "step=999&card=", "step=x&card=nonsense"])
def test_the_guided_hand_takes_any_address(visitor, query):
    assert visitor.get(f"/practice/queen-nazareen?{query}").status_code == 200


def test_the_rules_of_queen_nazareen_say_what_a_newcomer_must_know(visitor):
    rules = words(visitor.get("/rules/queen-nazareen"))
    needed = ["in the same suit", "in a different suit", "needs coins", "make a better game"]
    assert [fact for fact in needed if fact not in rules] == []
