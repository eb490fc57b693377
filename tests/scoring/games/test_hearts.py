import random
from itertools import product

import pytest

from companion import Refusal, score
from companion.reports.games import reporter_of
from companion.scoring.games.hearts.match import in_danger
from companion.scoring.games.hearts.tricks import doubtful_promise
from tests.simulator import hearts_deal
from tests.support import FOUR, fouls, hearts, log_of, refusal, scored, totals, verdicts

BIG_HAND = "scores: Ann 25, Ben 0, Cat 0, Dan 1\n"


def test_a_heart_on_the_first_trick_makes_two_promises():
    assert fouls(hearts("Ann 2C 5H KC 3C\nBen shows 9C")) == [
        ("Ben", "revoke", "5H", "9C"),
        ("Ben", "first-trick-penalty", "5H", "9C"),
    ]


def test_a_card_shown_before_the_play_proves_the_foul():
    assert fouls(hearts("Ann 2C\nBen shows 9C 4C\nBen 5D")) == [("Ben", "revoke", "5D", "9C")]


def test_a_card_shown_and_then_played_was_no_longer_held():
    assert fouls(hearts("Ann 2C\nBen shows 9C\nBen 9C KC 3C\nCat 4C 5C 6C 5D")) == []


def test_the_ace_of_hearts_led_early_is_a_hearts_lead_only():
    record = hearts("Ann 2C 5C KC 3C\nCat AH\nCat shows AS 4D")
    assert fouls(record) == [("Cat", "hearts-lead", "AH", "4D")]


def test_a_challenge_is_unproven_once_a_tally_ends_the_hand():
    record = hearts("Ann 2C 5C KC 3C\nAnn challenges Ben\n")
    assert verdicts(record) == [("rejected", "clean")]
    assert verdicts(record + BIG_HAND) == [("unproven", "cards-unseen")]


def test_a_fine_counts_only_once_the_hand_is_finished():
    assert totals(hearts("Ann 2C\nBen fined 5")) == [0, 0, 0, 0]
    assert totals(hearts("Ann 2C\nBen fined 5\n" + BIG_HAND)) == [25, 5, 0, 1]


def test_each_who_forfeits_scores_every_point_and_the_jack_is_forgotten():
    record = "tally: Ann 9 QS JD, Ben 0 last, Cat 0, Dan 0\nBen forfeits, Cat forfeits, Cat fined 1"
    assert totals(hearts(record, "deck=36, jack-of-diamonds=on")) == [0, 15, 16, 0]


def test_a_new_target_applies_at_once():
    assert scored(hearts(BIG_HAND * 2 + "rules: target=50"))["winners"] == ["Ben", "Cat"]
    assert not scored(hearts(BIG_HAND * 4 + "rules: tie=play-on"))["finished"]


def test_the_last_hand_can_be_ruled_on_after_the_match_has_ended():
    assert scored(hearts(BIG_HAND * 4 + "Ann challenges Ben, Ben fined 1"))["winners"] == ["Cat"]


@pytest.mark.parametrize("rules", ["slam=give", "slam=subtract", "jack-of-diamonds=on"])
def test_scores_are_accepted_exactly_when_some_tally_gives_them(rules):
    rules += ", deck=36"
    marks = ["QS", "last", *(["JD"] if "jack" in rules else [])]
    possible = set()
    for takers, (ann, ben) in product(product(range(4), repeat=len(marks)), [(9, 0), (4, 5)]):
        rows = (
            f"{name} {n} {' '.join(m for m, t in zip(marks, takers, strict=True) if t == seat)}"
            for seat, (name, n) in enumerate(zip(FOUR, (ann, ben, 0, 0), strict=True))
        )
        possible.add(tuple(score(hearts("tally: " + ", ".join(rows), rules))["totals"].values()))
    for points in possible:
        line = "scores: " + ", ".join(map("{} {}".format, FOUR, points))
        assert tuple(totals(hearts(line, rules))) == points
        with pytest.raises(Refusal):
            score(hearts(line.replace(f"Ann {points[0]}", f"Ann {points[0] + 1}"), rules))


@pytest.mark.parametrize(
    ("body", "rules", "words"),
    [
        ("2C", "", "Say who leads"),
        ("tally: Ann 3 QS, Ben 6, Cat 4, Dan 1", "", "14 hearts"),
        ("tally: Ann 2, Ben 6, Cat 4, Dan 1", "", "who took Q♠"),
        ("tally: Ann 2 QS JD, Ben 6, Cat 4, Dan 1", "", "J♦ does not count"),
        ("tally: Ann 2 QS, Ben 6, Cat 1, Dan 0", "deck=36", "the last trick"),
        ("tally: Ann 14 QS, Ben -1, Cat 0, Dan 0", "", "fewer than 0"),
        ("tally: Ann 2 QS, Ben 6, Cat 5", "", "no number for Dan"),
        ("tally: Ann 2 QS, Ann 6, Cat 4, Dan 1", "", "named twice"),
        ("Ann 2C, Ben forfeits, Ben forfeits", "", "already forfeited"),
        ("Ann 2C, Cat shows 5C, Ben 5C", "", "Cat showed 5♣"),
        ("Ann 2C, Ann shows 2C", "", "already played"),
        ("Ann 2C, Ann challenges Ann", "", "themselves"),
        ("Ann 2C, Ben fined 0", "", "1 or more"),
        ("Ann 2C, hand 2", "", "still open"),
        ("Ann 2C, Ben deals", "", "still open"),
        ("hand 2", "", "hand 1, not 2"),
        ("Ben forfeits", "", "No hand has begun"),
        (BIG_HAND * 2 + "void hand 1", "", "Only the latest"),
        ("hand\nrules: deck=36", "", "cannot change"),
        ("Eve joins", "", "not an entry"),
        ("dealt, dealt", "", "still open"),
        ("dealt\nwritten: Ann 1, Ben 1, Cat 1, Dan 1", "", "still open"),
        ("tally: Ann 13 QS, Ben 0, Cat 0, Dan 0\nAnn subtracts", "", "has no choice"),
        ("scores: Ann -26, Ben 0, Cat 0, Dan 0\nAnn subtracts", "slam=choose", "left to take off"),
        ("", "target=10001", "1 to 10000"),
    ],
)
def test_the_impossible_is_refused_in_the_players_words(body, rules, words):
    assert words in str(refusal(hearts(body, rules)))


def test_the_short_deck_is_for_four():
    refused = refusal(hearts(rules="deck=36", players=FOUR[:3]))
    assert (refused.line, refused.code) == (3, "player-count")


def test_an_entry_never_runs_across_two_hands():
    plays = hearts_deal(random.Random(1), FOUR, {}).plays
    cards = " ".join(card for _, card in plays)
    assert "own entry" in str(refusal(hearts(f"{plays[0][0]} {cards} 2C")))


@pytest.mark.parametrize(("rules", "offered"), [({}, True), ({"deck": "36"}, False)])
def test_a_hand_may_finish_early_once_all_that_counts_is_taken(rules, offered):
    chances = []
    for seed in range(30):
        deal = hearts_deal(random.Random(seed), FOUR, rules)
        all_but_a_trick = "\n".join(f"{name} {card}" for name, card in deal.plays[:-4])
        hand = log_of(hearts(all_but_a_trick, "deck=36" if rules else "")).table.open_hand
        last_is_empty = not any(card[-1] == "H" or card == "QS" for _, card in deal.plays[-4:])
        assert hand.can_finish_early == (offered and last_is_empty)
        chances.append(last_is_empty)
    assert any(chances)


def test_an_early_heart_gets_a_quiet_note_but_a_discard_does_not():
    def note(body):
        log = log_of(hearts(body))
        return reporter_of(log.book).play_warning(doubtful_promise(log.table.open_hand))

    assert "first trick" in note("Ann 2C 5H")
    assert "may lead 4♥ now only" in note("Ann 2C 5C KC 3C, 4H")
    assert doubtful_promise(log_of(hearts("Ann 2C 5D")).table.open_hand) is None


@pytest.mark.parametrize(
    ("rules", "warned"),
    [
        ("target=51", [0]),
        ("target=52", []),
        ("target=50, slam=subtract", [0]),
        ("target=51, slam=subtract", []),
    ],
)
def test_the_warning_comes_when_one_hand_could_reach_the_target(rules, warned):
    assert in_danger(log_of(hearts(BIG_HAND, rules)).table) == warned


@pytest.mark.parametrize(
    ("entries", "passes"),
    [
        ("next pass none\n{0}{0}", ["none", "left"]),
        ("{0}next pass is left\n{0}{0}", ["left", "left", "right"]),
        ("next pass across\n{0}void hand 1\n{0}", ["across"]),
        ("{0}next pass none\nvoid hand 1\n{0}", ["left"]),
    ],
)
def test_the_cycle_of_passes_goes_on_from_one_that_is_named(entries, passes):
    hands = scored(hearts(entries.format("scores: Ann 15, Ben 6, Cat 4, Dan 1\n")))["hands"]
    assert [hand["pass"] for hand in hands] == passes


def test_a_pass_is_named_between_hands_and_must_suit_the_players():
    assert refusal(hearts("Ann 2C, next pass left")).code == "hand-open"
    assert refusal(hearts("next pass across", players="ABC")).code == "no-such-pass"
    assert "next pass right" in str(refusal(hearts("next pass sideways")))


def test_a_player_may_still_be_called_next_pass():
    record = hearts("next pass 2C, next pass forfeits", players=["Next pass", "Next", "Left"])
    assert totals(record) == [26, 0, 0]
