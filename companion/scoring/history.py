"""A table's log in words, with nothing left out."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple, assert_never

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
from companion.scoring.entry import Play, Result
from companion.scoring.log import Event, Log, Move, Snapshot
from companion.scoring.table import Table
from companion.scoring.words import cited, listed, signed


class Difference(NamedTuple):
    """Entries, in words."""

    removed: list[str]
    added: list[str]


class Happening(NamedTuple):
    version: int
    at: float
    words: str
    undone: bool
    entries: Difference


def history(log: Log, skip: int, count: int) -> Iterator[Happening]:
    """Newest first."""
    standing = set(log.done)
    for back, event in islice(enumerate(reversed(log.events)), skip, skip + count):
        move = event.move
        undone = move is not None and move.change is event.action and move not in standing
        yield Happening(
            log.version - back, event.at, event_words(event), undone, _entries(log, event)
        )


def _entries(log: Log, event: Event) -> Difference:
    action, move = event.action, event.move
    if isinstance(action, Start):
        return Difference([], [step.words for step in log.first.steps])
    if isinstance(action, Correct) and move:
        return difference(action, move.before.book, move.after.book)
    return Difference([], [])


def event_words(event: Event) -> str:
    match event.action:
        case Start(header, lines):
            imported = any(line.entry.about_hand for line in lines)
            return f"Table {'imported' if imported else 'started'} for {listed(header.names)}"
        case ReplaceLinks():
            return "The table's links were replaced"
    if event.move is None:
        return "A heading, which records nothing"
    prefix = {Undo: "Undone: ", Redo: "Redone: "}.get(type(event.action), "")
    return prefix + move_words(event.move)


def move_words(move: Move) -> str:
    change, before, after = move.change, move.before.book, move.after.book
    match change:
        case Record(lines):
            steps = reversed(list(islice(reversed(after.steps), len(lines))))
            return "; ".join(map(_step_words, steps))
        case Correct(hand=None):
            return f"Struck out: {'; '.join(difference(change, before, after).removed)}"
        case Correct(hand):
            changes = changed_totals(before.table, after.table)
            return f"Hand {hand} corrected: {changes or 'no total changed'}"
        case Rename(player, name):
            return f"{before.table.names[player]} renamed {name}"
        case Describe():
            return f"Settings: {', '.join(_new_settings(change, move.before)) or 'unchanged'}"
        case LetStand(_, player, _, card):
            return f"{before.table.names[player]}'s foul at {card} stands"
        case _:
            assert_never(change)


def _new_settings(new: Describe, old: Snapshot) -> Iterator[str]:
    if new.title != old.book.header.title:
        yield f"title {cited(new.title)}" if new.title else "no title"
    if new.coin != old.book.header.coin:
        yield f"a coin is {new.coin}" if new.coin else "no coin value"
    if new.dim_played != old.dim_played:
        yield f"played cards {'dimmed' if new.dim_played else 'not dimmed'}"


def _step_words(step: Step) -> str:
    if isinstance(step.line.entry, Result):
        return f"Hand {len(step.table.hands)} {step.words}"
    return step.words


def changed_totals(before: Table[Any], after: Table[Any]) -> str:
    """`Ann +2, Ben −2`, or nothing."""
    totals = zip(after.names, before.totals, after.totals, strict=False)
    return ", ".join(f"{name} {signed(now - then)}" for name, then, now in totals if now != then)


def difference(change: Correct, before: Book, after: Book) -> Difference:
    def words(book: Book, stop: int) -> list[str]:
        said = []
        for step in list(book.steps)[change.start : stop]:
            if step.line.dealer is not None:
                said.append(f"{step.table.names[step.line.dealer]} deals")
            said += _card_by_card(step) or [step.words]
        return said

    old, new = words(before, change.stop), words(after, change.start + len(change.lines))
    removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    if not (removed or added):  # At most the order changed.
        moved = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
        return Difference([was for was, _ in moved], [now for _, now in moved])
    return Difference(list(removed.elements()), list(added.elements()))


def _card_by_card(step: Step) -> list[str]:
    """A play of several cards, as the single plays that a correction may have split it into."""
    entry, names = step.line.entry, step.table.names
    if step.fault or not isinstance(entry, Play):
        return []
    plays = step.table.latest_hand().evidence.recorded[-len(entry.cards) :]
    return [f"{names[play.player]} plays {play.card}" for play in plays]
