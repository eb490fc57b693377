"""Finding out whether a tap on a table conflicts with what other phones have done meanwhile.

A tap's "scorer" is the person who made it. The scorer may not have seen the latest entries.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, TypeVar

from companion.scoring.basics.errors import Refusal
from companion.scoring.entries.common import Void
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Action, Correct, Enter, Redo, Undo
from companion.scoring.log.fold import Event, Log
from companion.scoring.log.topics import (
    NUMBERING,
    PLAYERS,
    WHOLE_HAND,
    Topic,
    additions,
    clash,
    topics_of,
)

T = TypeVar("T")
ActionAt = Callable[[Log], Action | None]
"""Gives a tap's action at some version of the table, or None if the tap is impossible there."""


class DiscardedTap(NamedTuple):
    """An earlier tap that the phone discarded after its screen had moved on to another hand."""

    next_hand: int


class Duplicate(NamedTuple):
    """Another phone has already recorded what the tap says, as the last event of `log`."""

    log: Log


class Clash(NamedTuple):
    """The tap can no longer be recorded as it was meant."""

    events: Sequence[Event]
    """The other phones' events that stand in the way."""
    meant: Log | None = None
    """The log as the scorer meant it to be, with the tap as its last event, if that is known."""
    hand: int | None = None
    """The hand that the tap was for, if the table is now at another hand."""
    is_reseated: bool = False
    """Whether the tap is the result of the hand in play, which has other players by now."""


@dataclass(frozen=True)
class IncomingTap:
    """The table as it is now, and what a tap's scorer knew of it on making the tap."""

    log: Log
    seen: int
    """The last version that the scorer had seen."""
    own: Sequence[int | DiscardedTap] = ()
    """The same phone's taps since then, in order. A number is the version that has such a tap."""
    playing: int | None = None
    """The number of the hand that the scorer's screen showed, if it showed a hand."""

    @cached_property
    def hand(self) -> int:
        """The number of the hand that the scorer believed was being played."""
        if self.playing:
            return self.playing
        number = self._logs_since_seen[0].table.current_number
        for tap in self.own:
            if isinstance(tap, DiscardedTap):
                number = tap.next_hand
            elif (log := self._own_logs.get(tap)) and log.previous:
                was, now = log.previous.table.current_number, log.table.current_number
                if isinstance((log.last_event.subject or log.last_event).action, Correct):
                    number += now - was
                elif now != was:
                    number = now
        return number

    def find_conflict(self, action_at: ActionAt) -> Duplicate | Clash | None:
        """The reason not to record the tap at the table as it is now, if there is a reason."""
        if self.seen > self.log.version:
            return Clash((), _try(action_at, self.log))
        is_current = self.log.version - self.seen == len(self._own_logs)
        if is_current and self.hand == self.log.table.current_number:
            return None
        meant = next(filter(None, (_try(action_at, log) for log in self._likeliest_logs())), None)
        if meant is None:
            return None
        if meant.last_event.subject:
            if (known := _try(action_at, self._last_known)) is None:  # There was nothing to undo.
                return Clash([self.log.last_event])
            return self._conflict_with_undo(known)
        if _is_reseated(meant, self.log):
            return Clash([log.last_event for log in self._by_others], meant, is_reseated=True)
        topics = topics_of(meant.last_event)
        rivals = [log for log in self._by_others if clash(topics, topics_of(log.last_event))]
        if not rivals:
            return self._change_of_meaning(meant, _try(action_at, self.log))
        is_duplicate = self._is_duplicate(rivals[0], rivals[1:], action_at)
        return Duplicate(rivals[0]) if is_duplicate else Clash([rivals[0].last_event], meant)

    def is_renumbered(self, hand: int) -> bool:
        """Whether a correction that the scorer missed has renumbered this hand or its players."""
        events = (log.last_event.subject or log.last_event for log in self._by_others)
        return any(
            topic.what in (NUMBERING, PLAYERS) and topic.covers(Topic(WHOLE_HAND, hand))
            for event in events
            if isinstance(event.action, Correct)
            for topic in topics_of(event)
        )

    def as_known(self, drawn_at: int, read: Callable[[Log], Mapping[str, T]]) -> dict[str, T]:
        """The values that `read` gives at version `drawn_at`, with this phone's later changes."""
        known = dict(read(self.log.at(drawn_at)))
        for log in self._own_logs.values():
            before = read(log.previous or log)
            known |= {name: value for name, value in read(log).items() if value != before[name]}
        return known

    @cached_property
    def _logs_since_seen(self) -> list[Log]:
        return self.log.since(self.seen)

    @cached_property
    def _own_logs(self) -> dict[int, Log]:
        own = {tap for tap in self.own if isinstance(tap, int)}
        return {log.version: log for log in self._logs_since_seen[1:] if log.version in own}

    @property
    def _last_known(self) -> Log:
        """The log up to the last event that the scorer knows of."""
        return self._own_logs[max(self._own_logs)] if self._own_logs else self._logs_since_seen[0]

    @cached_property
    def _standing(self) -> list[Log]:
        """One `Log` for each change since `seen`, except the changes that were taken back."""
        stack: list[Log] = []
        for log in self._logs_since_seen[1:]:
            event, top = log.last_event, stack[-1].last_event if stack else None
            reverses = top and event.subject is (top.subject or top)
            # If another phone undoes one of this phone's taps, the scorer has to be told.
            if reverses and (
                log.version in self._own_logs or stack[-1].version not in self._own_logs
            ):
                stack.pop()
            elif event.is_change or event.subject:
                stack.append(log)
        return stack

    @cached_property
    def _by_others(self) -> list[Log]:
        return [log for log in self._standing if log.version not in self._own_logs]

    def _likeliest_logs(self) -> list[Log]:
        """The versions of the table that the scorer most likely had in mind, best first."""
        logs = self._logs_since_seen
        known = self._last_known.version - logs[0].version
        order = [*logs[known::-1], *logs[known + 1 :]]
        at_hand = [log for log in order if log.table.current_number == self.hand]
        older: Log | None = logs[0]
        while not at_hand and older and older.table.current_number >= self.hand:
            at_hand = [older] if older.table.current_number == self.hand else []
            older = older.previous
        return list(dict.fromkeys([*at_hand[:1], *at_hand[-1:], self.log]))

    def _conflict_with_undo(self, meant: Log) -> Duplicate | Clash | None:
        """An undo or a redo applies to the last change, so any later change conflicts with it."""
        action, subject = meant.last_event.action, meant.last_event.subject
        later = list(takewhile(set(self._by_others).__contains__, reversed(self._standing)))[::-1]
        if later:
            first = later[0].last_event
            if first.action == action and self._stands(first):
                return Duplicate(later[0])
            return Clash([log.last_event for log in later], meant)
        if isinstance(action, Redo) and subject is not self.log.undone.last:
            return Clash([self.log.last_event], meant)
        return None

    def _is_duplicate(self, rival: Log, later: Sequence[Log], action_at: ActionAt) -> bool:
        """Whether the last event of `rival` did just what the tap would have, and still stands."""
        theirs = rival.last_event
        if isinstance(theirs.action, Undo) or not self._stands(theirs):
            return False
        if any(_overrules(log.last_event) for log in later):
            return False
        assert rival.previous
        mine = _try(action_at, rival.previous)
        return mine is not None and _does_the_same(mine.last_event, theirs)

    def _stands(self, event: Event) -> bool:
        is_done = (event.subject or event) in reversed(self.log.done)
        return is_done != isinstance(event.action, Undo)

    def _change_of_meaning(self, meant_log: Log, now_log: Log | None) -> Clash | None:
        """A clash if the tap would now record something else, or record it in another hand."""
        meant, events = meant_log.last_event, [log.last_event for log in self._by_others]
        hands = {topic.hand for topic in topics_of(meant)} - {None}
        if now_log is None:  # The rules refuse the tap now, but it may still correct its own hand.
            is_past = hands == {self.hand} and self.hand < self.log.table.current_number
            return Clash(events, meant_log, self.hand) if is_past else None
        now = now_log.last_event
        hands_now = {topic.hand for topic in topics_of(now)} - {None}
        if not isinstance(now.action, Enter) or not isinstance(meant.action, Enter):
            return Clash(events, meant_log) if hands and hands_now and hands != hands_now else None
        was_in_play = meant.before.book.table.current_number
        if hands != hands_now or (hands and was_in_play != self.hand):
            return Clash(events, meant_log, self.hand)
        return Clash(events, meant_log) if meant.entries != now.entries else None


def _try(action_at: ActionAt, log: Log) -> Log | None:
    with suppress(Refusal):
        if action := action_at(log):
            return log.apply(action)
    return None


def _is_reseated(meant: Log, now: Log) -> bool:
    """Whether the last event of `meant` ends the hand that is now in play, for other players."""
    event, table = meant.last_event, now.table
    if not (event.is_result and event.hand == table.current_number):
        return False
    players = table.open_hand.players if table.open_hand else table.seating.seated
    return {*players} != {*meant.table.latest_hand().players}


def _overrules(event: Event) -> bool:
    """Whether an event replaces earlier events on its topic, instead of just following them."""
    if isinstance(event.action, Enter):
        return any(
            isinstance(e, Void) or not (e.about_hand or isinstance(e, Pays)) for e in event.entries
        )
    return not (isinstance(event.action, Redo) or additions(event))


def _does_the_same(mine: Event, theirs: Event) -> bool:
    """Whether two events have the same entries, or `mine` is a result with the same totals."""
    done = theirs.subject or theirs
    if mine.action == done.action or (mine.entries and mine.entries == done.entries):
        return True
    one, other = mine.after.book.table, theirs.after.book.table
    is_same = (one.totals, one.current_number) == (other.totals, other.current_number)
    return mine.is_result and is_same
