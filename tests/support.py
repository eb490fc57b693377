"""Short ways to write a game in a test."""

from pathlib import Path

import pytest

from companion import Refusal, score
from companion.scoring.actions import Start
from companion.scoring.book import Book
from companion.scoring.decisions import typed
from companion.scoring.log import Log
from companion.scoring.summary import summary

RECORDS = Path(__file__).parent / "records"
GOOD_RECORDS = sorted(RECORDS.glob("*.txt"))
FOUR = ["Ann", "Ben", "Cat", "Dan"]


def _record(game, body, rules, players):
    return f"game: {game}\nplayers: {', '.join(players)}\nrules: {rules}\n{body}"


def hearts(body="", rules="", players=FOUR):
    return _record("hearts", body, rules, players)


def nazareen(body="", rules="", players=FOUR):
    return _record("queen-nazareen", body, rules, players)


def scored(record):
    """The summary, checked to survive export and import."""
    result = score(record)
    assert score(Book.read(record).record()) == result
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
    book = Book.read(record)
    log = Log.started(Start(book.header, tuple(step.line for step in book.steps)))
    for text in texts:
        log = log.after(typed(log, text))
    return log


def summary_of(log):
    """The summary of a log, checked to be that of its export."""
    result = summary(log.book)
    assert score(log.book.record()) == result
    assert log.book.size == len(log.book.record().encode())
    return result
