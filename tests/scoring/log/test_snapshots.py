"""Books are built when looked at, in any order, and always come out the same."""

import gc
import random

import pytest

from companion.reports.history import describe, page_length
from companion.reports.summary import summary
from companion.scoring.log.actions import Correct, Enter, LetStand, Rename, Scope
from companion.scoring.log.book import Book, Step
from companion.scoring.log.fold import Log
from tests.evenings import evening
from tests.support import log_of, nazareen, quick_then_soak

HANDS = 300


def reloaded(log):
    start, *events = log.events
    fresh = Log.begin(start.action)
    for event in events:
        fresh = fresh.apply(event.action)
    return fresh


def seen(log):
    return log.book.record(), summary(log.book), list(log.now.let_stand), describe(log.last_event)


@pytest.mark.parametrize("seed", quick_then_soak(range(300, 312), 4))
def test_any_version_of_a_loaded_log_is_as_it_was_at_the_time(seed):
    then = {log.version: (log, seen(log)) for _, log, _ in evening(seed)}
    last = then[max(then)][0]
    assert any(isinstance(event.action, Correct) for event in last.events)
    for version in random.Random(seed).sample(sorted(then), min(len(then), 15)):
        assert seen(reloaded(then[version][0])) == seen(last.at(version)) == then[version][1]


def much_changed():
    log = log_of(nazareen("tally: Ann 1, Ben 0, Cat 2, Dan 3\n" * HANDS))
    first = log.book.lines_from(0)[:1]
    for number in range(25):
        log = log.apply(Rename(0, f"Ann {number}")).apply(Correct(Scope.HAND, 1, 0, 1, first))
    return log


def test_a_load_replays_each_line_once_however_many_corrections_there_were(monkeypatch):
    log, replayed, replay = much_changed(), [], Book._replay
    monkeypatch.setattr(Book, "_replay", lambda *line: replayed.append(line) or replay(*line))
    assert reloaded(log).table.totals[1] == 6 * HANDS
    assert len(replayed) == HANDS


def steps():
    gc.collect()
    return sum(isinstance(thing, Step) for thing in gc.get_objects())


def test_looking_through_every_correction_keeps_no_more_than_the_logs_weight():
    before, log = steps(), much_changed()
    present = log.book
    assert log.weight < 2 * HANDS + 100
    assert all(map(describe, log.events))
    assert log.book is present
    assert HANDS < steps() - before <= log.weight


def test_books_past_the_limit_are_right_but_are_not_kept(monkeypatch):
    expected = list(map(describe, much_changed().events.tail(12)))
    monkeypatch.setattr("companion.scoring.log.snapshot.MAX_REPLAYED", 3 * HANDS)
    before, log = steps(), much_changed()
    present = log.book
    assert list(map(describe, log.events.tail(12))) == expected
    assert log.book is present
    assert steps() - before <= HANDS + 3 * HANDS  # As first entered, and three replays.


def test_a_page_of_history_holds_only_so_many_corrections_of_a_long_book():
    log = log_of(nazareen("Ann pays Ben 1\n" * 2500))
    for _ in range(9):
        log = log.apply(Correct(Scope.ENTRY, None, 0, 1, ())).apply(Enter(()))
    assert (page_length(log, 0, 200), page_length(log, 16, 200)) == (8, 200)


def test_a_foul_let_stand_follows_its_hand_through_a_load():
    log = log_of(nazareen("tally: Ann 1, Ben 0, Cat 2, Dan 3\nCat 4D 8S, Dan 9S 5D"))
    [(hand, foul)] = log.open_fouls
    log = log.apply(LetStand(hand.serial, foul.player, foul.rule, foul.card))
    log = reloaded(log.apply(Correct(Scope.REMOVED, 1, 0, 1, ())))
    assert (len(log.table.hands.last.fouls), log.open_fouls) == (1, [])
