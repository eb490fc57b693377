import random
import re
from pathlib import Path

import pytest

from companion import Refusal
from companion.english.interpreter import LONGEST_SENTENCE, interpret
from companion.english.topics.scene import Unclear
from companion.scoring.log.decisions import enter_text
from tests.english.cases import SETS, cases_in, check_question, has_meaning, verdict_on
from tests.evenings import evening
from tests.support import TALLY, hearts, log_of, nazareen, quick_then_soak


@pytest.mark.parametrize(
    ("name", "step", "share"),
    [
        ("given", 1, 0.97),
        ("tuning", 1, 0.95),
        ("given-talk", 1, 0.95),
        ("given-heard", 1, 0.7),
        ("tuning-ending", 1, 0.5),
        ("tuning-talk", 7, 0.8),
        pytest.param("tuning-talk", 1, 0.85, marks=pytest.mark.soak),
    ],
)
def test_known_sentences_are_understood_or_asked_about_and_never_mistaken(name, step, share):
    cases = cases_in(SETS / f"{name}.jsonl")[::step]
    verdicts = [verdict_on(case).name for case in cases]
    assert [c["said"] for c, v in zip(cases, verdicts, strict=True) if v == "wrong"] == []
    assert verdicts.count("right") >= share * sum(map(has_meaning, cases))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("tries", quick_then_soak([1, 5], 1))
def test_any_text_gives_a_question_or_entries_that_the_rules_accept(seed, tries):
    rng = random.Random(seed)
    said = [
        c["said"] for name in ("tuning", "tuning-talk") for c in cases_in(SETS / f"{name}.jsonl")
    ]
    odd = ["\0", "\ud800", "²", "٣", "9" * 40, "-", '"', "'", "#", "🂡", "İ", "\n", ":", "1.5", "ß"]
    accepted = 0
    for _, log, _ in evening(seed):
        names = log.table.names
        for _ in range(tries):
            words = rng.choice(said).split()
            words = [rng.choice(names) if w.istitle() and rng.random() < 0.8 else w for w in words]
            for _ in range(rng.choice([0, 0, 1, 3])):
                at = rng.randrange(len(words) + 1)
                words[at : at + rng.randrange(2)] = [rng.choice([*odd, *rng.choice(said).split()])]
            text = " ".join(words)[:LONGEST_SENTENCE]
            try:
                entries = interpret(log, text, rng.choice([None, *range(len(names))]))
            except Unclear as question:
                check_question(question, log)
            else:
                log.apply(enter_text(log, entries))
                accepted += 1
    assert accepted > tries


@pytest.mark.parametrize(
    "wrap", ["{}?", "what if {}", "did {}", "I wish {}", "maybe {}", "{}, only joking", "if {}"]
)
def test_a_question_or_a_what_if_is_never_an_entry(wrap):
    cases = cases_in(SETS / "given.jsonl")[::2]
    for case in (case for case in cases if not re.search("[.!] ", case["said"])):
        asked = case | {"said": wrap.format(case["said"]), "means": None}
        assert verdict_on(asked).name == "asked", asked["said"]


def test_talk_is_not_taken_for_a_newcomers_name():
    log = log_of(nazareen())
    assert interpret(log, "ok Eve joins", None) == "Eve joins"
    assert interpret(log, "Mary Jo joins", None) == "Mary Jo joins"
    with pytest.raises(Unclear):
        interpret(log, "maybe Eve joins", None)


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="at most 300 characters"):
        interpret(log_of(hearts()), "Ann shot the moon" + " really" * 50, None)


@pytest.mark.parametrize(
    ("money", "coins"),
    [
        ("50p", 5),
        ("£1", 10),
        ("two quid", 20),
        ("£0.30", 3),
        ("a pound", 10),
        ("one pound fifty", 15),
    ],
)
def test_money_is_turned_into_coins_or_asked_about(money, coins):
    said = f"Dan paid Cat {money}"
    assert interpret(log_of("coin: 10p\n" + nazareen()), said, None) == f"Dan pays Cat {coins}"
    for record in (nazareen(), "coin: 7p\n" + nazareen()):
        with pytest.raises(Unclear, match="how many coins"):
            interpret(log_of(record), said, None)


def test_a_currency_whose_code_ends_in_s_is_turned_into_coins():
    log = log_of("coin: 10 KES\n" + nazareen(TALLY))
    assert interpret(log, "Ben paid Cat twenty shillings", None) == "Ben pays Cat 2"


def test_someone_who_is_not_here_is_not_taken_for_someone_who_is():
    with pytest.raises(Unclear):
        interpret(log_of(nazareen(players=["Ann", "Cat", "Dan", "Eve"])), "Ben paid Cat six", None)


MANUAL = (Path(__file__).parents[2] / "docs" / "sentences.md").read_text("utf-8")
TABLES = [
    hearts(),
    hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1"),
    nazareen(),
    nazareen("Ben plays 6C"),
    nazareen("Ann collects QD\n" + TALLY),
    "coin: 10p\n" + nazareen("tally: Ann 0, Ben 4, Cat 3, Dan 2"),
]


@pytest.mark.parametrize(
    "said",
    [s for row in MANUAL.splitlines() if row[:1] == "|" for s in re.findall('"(.+?)"', row)],
)
def test_each_example_in_the_manual_is_understood_at_some_table(said):
    understood = []
    for record in TABLES:
        try:
            understood.append(interpret(log_of(record), said, 0))
        except Unclear as question:
            understood += [choice for choice in question.choices if choice.corrects]
    assert understood
