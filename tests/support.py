"""Short ways to write a game in a test."""

from dataclasses import replace
from pathlib import Path

import pytest

from companion import Refusal, score
from companion.files import read_book
from companion.reports.summary import summary
from companion.scoring.log.actions import Start
from companion.scoring.log.decisions import enter_text
from companion.scoring.log.fold import Log

RECORDS = Path(__file__).parent / "records"
GOOD_RECORDS = sorted(RECORDS.glob("*.txt"))
RELEASED = sorted((Path(__file__).parent / "storage" / "released").glob("*.sqlite3"))
FOUR = ["Ann", "Ben", "Cat", "Dan"]
TALLY = "tally: Ann 1, Ben 0, Cat 2, Dan 3"


def quick_then_soak(values, quick):
    """Parameters of which `make test` takes the first few, and `make soak` the rest."""
    return [
        pytest.param(value, marks=pytest.mark.soak if place >= quick else ())
        for place, value in enumerate(values)
    ]


def _record(game, body, rules, players):
    return f"game: {game}\nplayers: {', '.join(players)}\nrules: {rules}\n{body}"


def hearts(body="", rules="", players=FOUR):
    return _record("hearts", body, rules, players)


def nazareen(body="", rules="", players=FOUR):
    return _record("queen-nazareen", body, rules, players)


def scored(record):
    """The summary, checked to survive export and import."""
    result = score(record)
    assert score(read_book(record).record()) == result
    return result


def refusal(record):
    with pytest.raises(Refusal) as caught:
        score(record)
    return caught.value


def totals(record):
    return list(scored(record)["totals"].values())


def verdicts(record):
    return [(claim["verdict"], claim["reason"]) for claim in scored(record)["claims"]]


def fouls(record):
    return [(f["player"], f["rule"], f["card"], f["proof"]) for f in scored(record)["fouls"]]


def log_of(record, *texts):
    book = read_book(record)
    log = Log.begin(Start(book.header, tuple(step.line for step in book.steps)))
    for text in texts:
        log = log.apply(enter_text(log, text))
    return log


def summary_of(log):
    """The summary of a log, checked to be that of its export."""
    result = summary(log.book)
    assert score(log.book.record()) == result
    assert log.book.size == len(log.book.record().encode())
    return result


def apply(log, proposal, **answers):
    """The log after a correction, checked to be what its preview showed."""
    correction = replace(proposal, **answers).correction()
    log = log.apply(correction.action)
    assert log.book.record() == correction.after.record()
    return log


def body(log):
    """The entries of a log's export, without its header and headings."""
    lines = log.book.record().partition("rules:")[2].splitlines()[1:]
    return [line for line in lines if line and not line.startswith("hand ")]
