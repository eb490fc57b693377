"""Describes the events of a table's log, including those that were undone."""

from collections.abc import Iterator
from itertools import islice
from typing import assert_never

from companion.reports.corrections import changes, describe_correction
from companion.reports.games import reporter_of
from companion.reports.wording import day_words
from companion.scoring.basics.limits import MAX_ENTRIES
from companion.scoring.basics.words import cited, listed
from companion.scoring.log.actions import (
    ChangeGroup,
    ChangeSettings,
    Correct,
    Enter,
    LetStand,
    NextRound,
    PlayAgain,
    Redo,
    Rename,
    ReplaceLinks,
    Start,
    Undo,
    UseGroupCoin,
)
from companion.scoring.log.fold import Event, Log
from companion.scoring.log.snapshot import Snapshot
from companion.scoring.log.topics import additions

RECENT_EVENTS = 10


def events(log: Log, skip: int, count: int) -> Iterator[tuple[int, Event, bool]]:
    """A page of events, newest first, each with its version and whether it was undone."""
    standing = set(log.done)
    for back, event in islice(enumerate(reversed(log.events)), skip, skip + count):
        yield log.version - back, event, event.is_change and event not in standing


def page_length(log: Log, skip: int, most: int) -> int:
    """How many events to put on a page. Corrections are limited, since each replays the book."""
    allowed = max(MAX_ENTRIES // 2 // (len(log.book.steps) + 1), 2)
    for count, event in enumerate(islice(reversed(log.events), skip, skip + most), 1):
        if not (allowed := allowed - isinstance((event.subject or event).action, Correct)):
            return count
    return most


def recent_correction(log: Log) -> Log | None:
    """The log up to the last of its latest few events that changed or removed what was entered."""
    for then in reversed(log.since(log.version - RECENT_EVENTS)):
        event = then.last_event
        if isinstance(event.action, Correct) and not additions(event):
            return None if event in log.undone.tail(RECENT_EVENTS) else then
    return None


def describe(event: Event) -> str:
    """One line that says what an event did."""
    action, before, after = event.action, event.before.book, event.after.book
    match action:
        case Start(header, lines):
            with_scores = ", with the scores so far" * any(line.entry.about_hand for line in lines)
            return f"The game began for {listed(header.names)}{with_scores}"
        case Enter():
            said = map(reporter_of(after).step, after.steps_from(len(before.steps)))
            return "; ".join(said) or "Something was deleted before it was saved"
        case Correct():
            return describe_correction(action, before, after)
        case Rename(player, name):
            return f"{before.names[player]} is now called {name}"
        case ChangeSettings():
            return ". ".join(_new_settings(action, event.before)) or "The settings are unchanged"
        case LetStand(_, player, _, card):
            return f"{before.names[player]} is let off for the foul at {card}"
        case Undo() | Redo():
            assert event.subject
            return (
                f"{'Undone' if isinstance(action, Undo) else 'Redone'}: {describe(event.subject)}"
            )
        case ReplaceLinks():
            return "The game's links were replaced"
        case ChangeGroup(name, is_joined):
            return f"The game {'joined' if is_joined else 'left'} the group {cited(name)}"
        case UseGroupCoin(coin):
            return f"The group's coin is worth {coin}" if coin else "The group's coin has no value"
        case PlayAgain():
            return "The players went on to a new game"
        case NextRound(number):
            return f"Round {number} began"
        case _:
            assert_never(action)


def handover(event: Event) -> str:
    """Who must hand real coins to whom because of an event, or "" if nobody."""
    if isinstance((event.subject or event).action, Start | Rename):
        return ""
    return reporter_of(event.after.book).handover(event.before.book.table, event.after.book.table)


def details(event: Event) -> list[str]:
    """Sentences on what an import or a correction changed. Other events have no details."""
    action, after = event.action, event.after.book
    if isinstance(action, Correct):
        return [*changes(action, event.before.book, after)]
    steps = after.steps if isinstance(action, Start) else ()
    return [f"{reporter_of(after).step(step)}." for step in steps]


def _new_settings(new: ChangeSettings, old: Snapshot) -> Iterator[str]:
    if new.title != old.header.title:
        yield f"The game is now called {cited(new.title)}" if new.title else "The title is gone"
    if new.coin != old.header.coin:
        yield f"A coin is now worth {new.coin}" if new.coin else "A coin now has no value"
    if new.day != old.header.day:
        yield f"The date is now {day_words(new.day)}" if new.day else "The date is gone"
    if new.dim_played != old.dim_played:
        yield f"Played cards are {'now' if new.dim_played else 'no longer'} dimmed"
