"""One slip in a simulated hand, and the mends that are offered. Run with `-s` for the figures."""

from collections import Counter
from itertools import product

import pytest

from companion.scoring.log.slips import MOST_MENDS
from tests.slips import follow

# Few slips cause a foul in Queen Nazareen, so it needs more hands.
QUICK = {"hearts": 20, "nazareen": 400}
LONG = {"hearts": 500, "nazareen": 5000}
FIRST = 10_000  # The odds of the slips were chosen on earlier seeds.
# The quick run has about 40 fouls, so it is allowed more bad luck.
RUNS = [
    pytest.param(QUICK, 0.8, id="quick"),
    pytest.param(LONG, 0.9, id="long", marks=pytest.mark.soak),
]


def hands_with_fouls(counts, game, *how, **more):
    hands = (follow(game, seed, *how, **more) for seed in range(FIRST, FIRST + counts[game]))
    return [hand for hand in hands if hand.old.hand.fouls]


def outcomes(hands):
    """The first offer is one question, such as "Was 9♠ skipped?", with a button for each place."""
    met = Counter(fouled=len(hands))
    for hand in hands:
        found = hand.explanations()
        assert len(found) <= MOST_MENDS
        assert all(len(each.hand.fouls) < len(hand.old.hand.fouls) for each in found)
        first_offer = [each for each in found if each.mend.slip is found[0].mend.slip]
        is_true = [hand.is_true(each) for each in first_offer]
        met["in the first offer"] += any(is_true)
        met["among all the buttons"] += any(map(hand.is_true, found))
        met["its first button"] += is_true[:1] == [True]
        met["buttons"] += len(first_offer)
        met["said before the foul"] += any(each.is_likely for each in found)
    return met


@pytest.mark.parametrize(("counts", "share"), RUNS)
def test_nine_in_ten_slips_that_cause_a_foul_are_mended_by_the_first_offer(counts, share):
    by_game = {game: Counter() for game in counts}
    for game, slip in product(counts, ("dropped", "doubled", "swapped")):
        by_game[game] += (met := outcomes(hands_with_fouls(counts, game, slip)))
        print(game, slip, dict(met))
    total = sum(by_game.values(), Counter())
    assert total["in the first offer"] >= share * total["fouled"]
    assert total["its first button"] >= 0.5 * total["fouled"]
    assert all(
        met["among all the buttons"] >= share * met["fouled"] > 5 for met in by_game.values()
    )


@pytest.mark.soak
@pytest.mark.parametrize(
    ("game", "slip", "to_first_foul"),
    [
        *((game, "mistaken", False) for game in QUICK),
        *(("hearts", slip, True) for slip in ("dropped", "swapped")),
    ],
)
def test_with_less_to_go_on_the_first_offer_is_still_often_right(game, slip, to_first_foul):
    met = outcomes(hands_with_fouls(LONG, game, slip, to_first_foul=to_first_foul))
    print(game, slip, "at the first foul" * to_first_foul, dict(met))
    assert met["in the first offer"] >= 0.4 * met["fouled"] > 0


@pytest.mark.soak
@pytest.mark.parametrize(("game", "cheating"), [("hearts", 0.015), ("nazareen", 0.1)])
def test_a_real_foul_is_seldom_put_after_a_slip(game, cheating):
    met = outcomes(hands_with_fouls(LONG, game, None, cheating))
    print(game, "real fouls", met["fouled"], "after a slip", met["said before the foul"])
    assert met["said before the foul"] <= 0.3 * met["fouled"] > 0
