"""What people counted, as the entry that says it."""

import random

import pytest

from companion import Refusal
from companion.scoring.games.hearts.counting import Count
from companion.scoring.log.decisions import enter
from tests.simulator import hearts_deal
from tests.support import FOUR, body, hearts, log_of


def entered(count, rules=""):
    log = log_of(hearts(rules=rules))
    return log.apply(enter(log, *count.entries(log.table.current_hand())))


@pytest.mark.parametrize(
    ("count", "rules", "line"),
    [
        (Count({0: 15, 1: 6, 2: 4}), "", "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"),
        (Count({0: 2, 1: 6, 2: 4}, {"QS": 0}), "", "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"),
        (Count({0: 13, 1: 13}), "", "scores: Ann 13, Ben 13, Cat 0, Dan 0"),
        (Count({2: 26}), "", "tally: Ann 0, Ben 0, Cat 13 QS, Dan 0"),
        (Count({0: 0, 1: 26, 2: 26, 3: 26}), "", "scores: Ann 0, Ben 26, Cat 26, Dan 26"),
        (
            Count({0: 15, 1: -4, 2: 4, 3: 1}),
            "jack-of-diamonds=on",
            "scores: Ann 15, Ben -4, Cat 4, Dan 1",
        ),
    ],
)
def test_a_count_is_a_tally_where_it_is_certain_and_points_where_not(count, rules, line):
    assert body(entered(count, rules)) == [line]


@pytest.mark.parametrize(
    ("count", "rules", "words"),
    [
        (Count({0: 15, 1: 6}), "", "all the players but one"),
        (Count({0: 7, 1: 7, 2: 6}), "", "nobody has the 13 points"),
        (Count({0: 15, 1: 6, 2: 4}), "jack-of-diamonds=on", "who took J♦"),
    ],
)
def test_a_count_that_lacks_something_says_what(count, rules, words):
    with pytest.raises(Refusal, match=words):
        entered(count, rules)


@pytest.mark.parametrize("deck", ["52", "36"])
def test_the_count_of_any_hand_gives_its_scores_again(deck):
    rng, rules = random.Random(11), f"deck={deck}, jack-of-diamonds=on, slam=choose"
    for _ in range(60):
        deal = hearts_deal(rng, FOUR, {"deck": deck}, shooter=rng.choice([None, "Cat"]))
        cards = "\n".join(map("{0[0]} {0[1]}".format, deal.plays))
        choice = f"\n{deal.slam_taker} subtracts" if deal.slam_taker and rng.random() < 0.5 else ""
        table = log_of(hearts(cards + choice, rules)).table
        assert entered(Count.of(table.hands.last), rules).table.totals == table.totals
