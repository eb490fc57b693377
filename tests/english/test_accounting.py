"""No word is passed over if it could change what a sentence means."""

import random

import pytest

from companion.english.interpreter import interpret
from companion.english.topics.scene import Unclear
from tests.english.cases import SETS, cases_in, table_of, verdict_on
from tests.support import TALLY, hearts, log_of, nazareen, quick_then_soak

KNOWN = [
    case
    for name in ("given", "tuning", "given-talk", "tuning-talk")
    for case in cases_in(SETS / f"{name}.jsonl")
    if case["means"] and "joins" not in case["means"]  # Any word can be a newcomer's name.
]
SEEDS = quick_then_soak(range(20), 1)


def with_word(case, word, rng):
    words = case["said"].split()
    words.insert(rng.randrange(len(words) + 1), word)
    return case | {"said": " ".join(words)}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_unknown_word_anywhere_never_gives_different_entries(seed):
    rng = random.Random(seed)
    cases = [with_word(case, "zorply", rng) for case in rng.sample(KNOWN, 150)]
    assert [case["said"] for case in cases if verdict_on(case).name == "wrong"] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_an_unknown_word_before_an_amount_that_nothing_checks_is_left_over(seed):
    rng = random.Random(seed)
    plain = [c for c in KNOWN if "nazareen" in c["table"] and c["means"].startswith("tally")]
    for case in rng.sample([c for c in plain if c["said"][-1] in "12345"], 20):
        log, speaker = table_of(case)
        with pytest.raises(Unclear):
            interpret(log, f"{case['said'][:-1]}zorply {case['said'][-1]}", speaker)


@pytest.mark.parametrize(
    ("record", "said", "left_over"),
    [
        (nazareen(TALLY), "Ben paid Cat Umpteen 3", ("Umpteen",)),
        (nazareen(TALLY), "Ben supposedly paid Cat 3", ("supposedly",)),
        (nazareen(), "Cat out, Ben shed 2, Ann 1, Dan 3", ("shed",)),
        (nazareen(), "Ben almost played the queen", ("almost",)),
        (hearts(), "Ben 16, Cat a smidgen of the rest", ("smidgen",)),
        (hearts(), "Ben dodged the queen and took 3 hearts, Cat 10 hearts", ("dodged",)),
        (hearts(), "Ben 20, Cat 6, I think", ("I think",)),
    ],
)
def test_a_word_that_may_matter_is_named_and_the_reading_is_only_a_choice(record, said, left_over):
    with pytest.raises(Unclear, match=left_over[0]) as raised:
        interpret(log_of(record), said, 0)
    assert (raised.value.left_over, len(raised.value.choices)) == (left_over, 1)


@pytest.mark.parametrize(
    ("said", "is_taken"),
    [
        ("before I put the kettle on, Ann 2, Ben 16, Cat the rest", True),
        ("Ann 2, Ben 16, Dan grumbling, Cat the rest", False),
        ("Ann 2, Ben 16, Dan grumbling, Cat 8", True),
        ("Ann 2, Ben a dismal 16, Cat the rest", False),
        ("Ann 2, Ben a dismal 16, Cat 8", True),
    ],
)
def test_numbers_that_add_up_excuse_more_talk_than_a_remainder_does(said, is_taken):
    means = "scores: Ann 2, Ben 16, Cat 8, Dan 0"
    case = {"table": hearts(), "speaker": "Ann", "said": said, "means": means}
    assert verdict_on(case).name == ("right" if is_taken else "missed")
