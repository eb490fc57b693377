"""Sentences with their meanings. All are model-written and model-labelled."""

import json
import time
from pathlib import Path
from typing import NamedTuple

from companion import Refusal
from companion.english.interpreter import interpret
from companion.english.topics.scene import Unclear
from companion.reports.summary import summary
from companion.scoring.log.decisions import enter_text
from companion.scoring.log.drafts import OldHand
from companion.scoring.table.entry import Play
from tests.support import log_of

SETS = Path(__file__).parent / "sentences"


def cases_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def outcome(log, text):
    """The summary, and the entries but for those that can say one thing in two ways."""
    book = log.apply(enter_text(log, text)).book
    entries = [line.entry for line in book.lines_from(0)]
    cards = [hand.evidence.recorded for hand in book.table.hands]
    others = [
        e for e in entries if not isinstance(e, Play) and e.kind not in ("stop", "tally", "scores")
    ]
    return summary(book), cards, others


class Verdict(NamedTuple):
    """How a sentence fared: right, wrong, missed, or rightly asked about."""

    name: str
    answer: str
    seconds: float
    """The processor time that it took."""
    was_a_button: bool = False
    """Whether the meaning of a missed sentence was one of the choices."""


def has_meaning(case):
    return bool(case["means"] or case.get("should_be"))


def table_of(case):
    """A case's log, and its speaker."""
    log = log_of(case["table"])
    if case["means"] == "redo":
        log = log.apply(enter_text(log, "undo"))
    return log, case["speaker"] and log.table.names.index(case["speaker"])


def corrected_scores(log, number, text):
    """A recorded hand's scores if its result were these entries, leaving out special cards."""
    old = OldHand(log.book, number)
    book = log.book.rewind(old.start)
    for entry in old.read(text).entries:
        book = book if entry.kind in ("collects", "misses") else book.enter(entry)
    return book.table.latest_hand().scores


def is_meant(case, log, choice):
    """Whether a choice has the outcome that a case is labelled with."""
    if choice.corrects is None:
        return bool(case["means"]) and outcome(log, choice.entries) == outcome(log, case["means"])
    return choice.corrects == case.get("corrects") and (
        corrected_scores(log, choice.corrects, choice.entries)
        == corrected_scores(log, choice.corrects, case["should_be"])
    )


def check_question(question, log):
    """Assert that a question has answers, and that each is distinct and can be entered."""
    assert str(question).endswith("?") == bool(question.choices), question
    assert len({(c.entries, c.corrects) for c in question.choices}) == len(question.choices) <= 10
    for choice in question.choices:
        if choice.corrects is None:
            log.apply(enter_text(log, choice.entries))
        else:
            corrected_scores(log, choice.corrects, choice.entries)


def verdict_on(case, strictly=False):
    """Judge a sentence. A correction is right if its first choice is, and wrong as entries."""
    log, speaker = table_of(case)
    start = time.process_time()
    try:
        text = case["said"] if strictly else interpret(log, case["said"], speaker)
        seconds, found = time.process_time() - start, outcome(log, text)
    except Refusal as question:
        seconds = time.process_time() - start
        choices = question.choices if isinstance(question, Unclear) else ()
        meant = [is_meant(case, log, choice) for choice in choices]
        answer = f"{question} {[(choice.corrects, choice.entries) for choice in choices[:2]]}"
        if case.get("should_be") and meant[:1] == [True]:
            return Verdict("right", answer, seconds)
        return Verdict("missed" if has_meaning(case) else "asked", answer, seconds, any(meant))
    is_right = case["means"] and found == outcome(log, case["means"])
    return Verdict("right" if is_right else "wrong", text, seconds)
