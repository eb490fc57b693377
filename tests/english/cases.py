"""Sentences with their meanings. All are model-written and model-labelled."""

import json
import time
from pathlib import Path

from companion import Refusal
from companion.english.interpreter import interpret
from companion.reports.summary import summary
from companion.scoring.log.decisions import enter_text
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


def verdict_on(case, strictly=False):
    """Right, wrong, missed or rightly asked about; what was answered; and the seconds it took."""
    log = log_of(case["table"])
    if case["means"] == "redo":
        log = log.apply(enter_text(log, "undo"))
    speaker = case["speaker"] and log.table.names.index(case["speaker"])
    start = time.perf_counter()
    try:
        text = case["said"] if strictly else interpret(log, case["said"], speaker)
        seconds, found = time.perf_counter() - start, outcome(log, text)
    except Refusal as question:
        return "missed" if case["means"] else "asked", str(question), time.perf_counter() - start
    return (
        "right" if case["means"] and found == outcome(log, case["means"]) else "wrong",
        text,
        seconds,
    )
