"""A table's log in words, with nothing left out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import assert_never

from companion.scoring.actions import (
    Correct,
    Describe,
    LetStand,
    Record,
    Redo,
    Rename,
    ReplaceLinks,
    Start,
    Undo,
)
from companion.scoring.book import Book, Step
from companion.scoring.entry import Result
from companion.scoring.log import Event, Log, Move
from companion.scoring.words import listed, signed


@dataclass(frozen=True)
class Happening:
    version: int
    at: float
    words: str
    undone: bool = False
    removed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()


def history(log: Log, skip: int, count: int) -> Iterator[Happening]:
    """Newest first."""
    standing = set(log.done)
    for back, event in islice(enumerate(reversed(log.events)), skip, skip + count):
        action, move = event.action, event.move
        removed: tuple[str, ...] = ()
        added: tuple[str, ...] = ()
        if isinstance(action, Start):
            imported = Book.begin(action.header).replaying(action.lines)
            added = tuple(step.words for step in imported.steps)
        elif isinstance(action, Correct) and move:
            removed, added = _difference(action, move)
        undone = move is not None and move.change is action and move not in standing
        yield Happening(log.version - back, event.at, event_words(event), undone, removed, added)


def event_words(event: Event) -> str:
    match event.action:
        case Start(header, lines):
            return f"Table {'imported' if lines else 'started'} for {listed(header.names)}"
        case ReplaceLinks():
            return "The table's links were replaced"
    assert event.move
    prefix = {Undo: "Undone: ", Redo: "Redone: "}.get(type(event.action), "")
    return prefix + move_words(event.move)


def move_words(move: Move) -> str:
    change, before, after = move.change, move.before.book, move.after.book
    match change:
        case Record(lines):
            steps = reversed(list(islice(reversed(after.steps), len(lines))))
            return "; ".join(map(_step_words, steps)) or "A hand's heading"
        case Correct(hand=None):
            return f"Struck out: {'; '.join(_difference(change, move)[0])}"
        case Correct(hand):
            return f"Hand {hand} corrected{_changed_totals(before, after)}"
        case Rename(player, name):
            return f"{before.table.names[player]} renamed {name}"
        case Describe(title, coin, dim_played):
            return (
                f"Settings: {f'title “{title}”' if title else 'no title'},"
                f" {f'a coin is {coin}' if coin else 'no coin value'},"
                f" played cards {'dimmed' if dim_played else 'not dimmed'}"
            )
        case LetStand(_, player, _, card):
            return f"{before.table.names[player]}'s foul at {card} stands"
        case _:
            assert_never(change)


def _step_words(step: Step) -> str:
    if isinstance(step.line.entry, Result):
        return f"Hand {len(step.table.hands)} {step.words}"
    return step.words


def _changed_totals(before: Book, after: Book) -> str:
    totals = zip(after.table.names, before.table.totals, after.table.totals, strict=False)
    changes = [f"{name} {signed(now - then)}" for name, then, now in totals if now != then]
    return f": {', '.join(changes)}" if changes else ""


def _difference(change: Correct, move: Move) -> tuple[tuple[str, ...], tuple[str, ...]]:
    def words(book: Book, stop: int) -> list[str]:
        said = []
        for step in list(book.steps)[change.start : stop]:
            if step.line.dealer is not None:
                said.append(f"{step.table.names[step.line.dealer]} deals")
            said.append(step.words)
        return said

    old = words(move.before.book, change.stop)
    new = words(move.after.book, change.start + len(change.lines))
    if Counter(old) == Counter(new):  # Only the order changed, so show all of it.
        return tuple(old), tuple(new)
    return tuple((Counter(old) - Counter(new)).elements()), tuple(
        (Counter(new) - Counter(old)).elements()
    )
