"""Two outside judges: a simulator that knows the cards and cheats, and OpenSpiel."""

import random
import re
from collections import Counter

import pytest

from companion import score
from companion.scoring.games.registry import GAMES
from tests.simulator import hearts_deal, nazareen_deal
from tests.support import FOUR, hearts, nazareen, quick_then_soak

HEARTS_OPTIONS = {
    "deck": ["52", "36"],
    "slam": ["give", "subtract", "choose"],
    "jack-of-diamonds": ["off", "on"],
    "ace-ban": ["second-trick", "always", "off"],
    "first-trick-points": ["off", "on"],
    "tie": ["share", "play-on"],
    "queen-breaks-hearts": ["off", "on"],
}


def told_in_part(rng, deal):
    """A hand that may break off, with cards shown at any time, and its provable fouls."""
    count = rng.choice([len(deal.plays), rng.randint(1, len(deal.plays))])
    unplayed = [*deal.plays, *((name, card) for name, held in deal.held.items() for card in held)]
    lines, seen = [], []
    for play in deal.plays[:count]:
        unplayed.remove(play)
        lines.append("{} plays {}".format(*play))
        seen.append(play)
        if unplayed and rng.random() < 0.15:
            seen.append(rng.choice(unplayed))
            lines.append("{} shows {}".format(*seen[-1]))
    cards = [card for _, card in deal.plays[:count]]
    provable = [
        (name, rule, card, proofs[0])
        for name, rule, card, held in deal.offences
        # A false stop is committed only when the next run is led.
        if card in (cards[:-1] if rule == "withheld" else cards)
        and (proofs := [c for who, c in seen if who == name and c in held])
    ]
    return "\n".join(lines), provable, count == len(deal.plays)


def judge(record, provable, scores):
    result = score(record)
    found = [(f["player"], f["rule"], f["card"], f["proof"]) for f in result["fouls"]]
    assert sorted(found) == sorted(provable), record
    assert scores is None or result["totals"] == scores, record
    return [rule for _, rule, _, _ in found] or ["none"]


@pytest.mark.parametrize("size", [3, 4, 5, 6])
@pytest.mark.parametrize(
    ("hands", "fewest_of_a_kind"), [(150, 2), pytest.param(500, 11, marks=pytest.mark.soak)]
)
def test_every_provable_foul_in_hearts_is_reported_and_honest_play_never_is(
    size, hands, fewest_of_a_kind
):
    rng, met, slams = random.Random(1674), Counter(), Counter()
    names = [*FOUR, "Eve", "Fay"][:size]
    for _ in range(hands):
        options = {name: rng.choice(values) for name, values in HEARTS_OPTIONS.items()}
        options["deck"] = options["deck"] if size == 4 else "52"
        shooter = rng.choice([None, None, rng.choice(names)])
        deal = hearts_deal(rng, names, options, rng.choice([0, 0.05, 0.4]), shooter)
        body, provable, whole = told_in_part(rng, deal)
        if whole and deal.slam_taker:
            slams[options["slam"]] += 1
            body += f"\n{deal.slam_taker} subtracts" * (options["slam"] == "choose")
        rules = ", ".join(map("=".join, options.items()))
        met.update(judge(hearts(body, rules, names), provable, deal.scores if whole else None))
        on_paper = "scores: " + ", ".join(map("{0[0]} {0[1]}".format, deal.scores.items()))
        assert score(hearts(on_paper, rules, names))["totals"] == deal.scores
    assert met.keys() == {"none", "revoke", "first-trick-penalty", "hearts-lead", "ace-lead"}
    assert min(met.values()) >= fewest_of_a_kind
    assert slams.keys() == {"give", "subtract", "choose"}


def test_the_simulator_tries_every_option():
    assert {
        option.name: sorted(option.choices, key=HEARTS_OPTIONS[option.name].index)
        for option in GAMES["hearts"].options
        if not option.numbers
    } == HEARTS_OPTIONS


@pytest.mark.parametrize("hands", quick_then_soak([300, 1000], 1))
def test_every_provable_false_stop_is_reported_and_honest_play_never_is(hands):
    rng, met = random.Random(1674), Counter()
    for _ in range(hands):
        names = [f"Player {letter}" for letter in "KLMNOPQRUV"[: rng.randint(4, 10)]]
        deal = nazareen_deal(rng, names, names[1], cheating=rng.choice([0, 0.2, 0.5]))
        body, provable, whole = told_in_part(rng, deal)
        options = {o.name: rng.choice([*o.choices]) for o in GAMES["queen-nazareen"].options}
        if options["missed-payments"] == "on":
            body = re.sub(r"(.+) plays (QD|JC)", r"\g<0>, \1 claims \2", body)
        rules = ", ".join(map("=".join, options.items()))
        met.update(judge(nazareen(body, rules, names), provable, deal.scores if whole else None))
    assert min(met["none"], met["withheld"]) > hands // 10


@pytest.mark.parametrize("jack", [False, True])
@pytest.mark.parametrize("deals", quick_then_soak([40, 150], 1))
def test_deals_played_by_openspiel_get_its_points_and_no_fouls(jack, deals):
    pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed on this system")
    game = pyspiel.load_game("hearts", {"qs_breaks_hearts": False, "jd_bonus": jack})
    rng, rules = random.Random(52), f"ace-ban=off, jack-of-diamonds={'on' if jack else 'off'}"
    for _ in range(deals):
        state, moves = game.new_initial_state(), []
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())
            if not state.is_chance_node():
                moves.append(
                    f"{FOUR[state.current_player()]} plays {state.action_to_string(action)}"
                )
            state.apply_action(action)
        result = score(hearts("\n".join(moves[-52:]), rules))  # The rest are passed cards.
        assert result["fouls"] == []
        assert list(result["totals"].values()) == [26 - points for points in state.returns()]
