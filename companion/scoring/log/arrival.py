"""Judging a tap that arrives at a table which others have changed since its owner began it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, TypeVar

from companion.scoring.basics.errors import Refusal
from companion.scoring.entries.common import Dealt, Void
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Action, Correct, Enter, Redo, Undo
from companion.scoring.log.fold import Event, Log
from companion.scoring.log.topics import additions, clash, topics_of
from companion.scoring.table.entry import Entry, Result

T = TypeVar("T")
Meaning = Callable[[Log], Action | None]
"""What a tap would do at a table, or None if it could not be done there, or not without asking."""


class Reached(NamedTuple):
    """An earlier tap was discarded, but its owner had gone on from it to this hand."""

    hand: int


class AlreadyIn(Exception):
    """Someone else has recorded what a tap says."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self.log = log
        """The log whose last event is theirs."""


class Overtaken(Exception):
    """A tap can no longer be recorded as it was meant."""

    def __init__(self, events: Sequence[Event], hand: int | None = None) -> None:
        super().__init__()
        self.events = events
        """What others did that stands in its way."""
        self.hand = hand
        """The hand that it was for, if the table is now at another."""


@dataclass(frozen=True)
class Arrival:
    """A tap's owner knew the table at version `seen`, and what their own taps did after that."""

    log: Log
    seen: int
    own: Sequence[int | Reached] = ()
    """In order, the version that each earlier tap made or was found in, if it did not fail."""
    playing: int | None = None
    """The hand that their screen named, which is surer than any that follows from the rest."""

    @cached_property
    def hand(self) -> int:
        """The number of the hand that the owner took to be in play."""
        if self.playing:
            return self.playing
        number = self._logs[0].table.current_number
        for tap in self.own:
            if isinstance(tap, Reached):
                number = tap.hand
            elif (log := self._own_logs.get(tap)) and log.previous:
                was, now = log.previous.table.current_number, log.table.current_number
                if isinstance((log.last_event.subject or log.last_event).action, Correct):
                    number += now - was
                elif now != was:
                    number = now
        return number

    def judge(self, meaning: Meaning) -> None:
        """Raise AlreadyIn or Overtaken, unless the tap can be taken at the table as it now is."""
        if self.seen > self.log.version:
            raise Overtaken(())
        is_current = self.log.version - self.seen == len(self._own_logs)
        if is_current and self.hand == self.log.table.current_number:
            return
        meant = next(filter(None, (_try(meaning, log) for log in self._views())), None)
        if meant is None:
            return
        if meant.subject:
            if _try(meaning, self._known) is None:  # Its owner knew of nothing that it could mean.
                raise Overtaken([self.log.last_event])
            self._judge_undo(meant)
            return
        topics = topics_of(meant)
        rivals = [log for log in self._others if clash(topics, topics_of(log.last_event))]
        if rivals and self._is_twin(rivals[0], rivals[1:], meaning):
            raise AlreadyIn(rivals[0])
        if rivals:
            raise Overtaken([rivals[0].last_event])
        self._require_same(meant, _try(meaning, self.log))

    def as_known(self, drawn_at: int, read: Callable[[Log], Mapping[str, T]]) -> dict[str, T]:
        """Some values as a form held them when it was drawn, with its owner's changes since."""
        known = dict(read(self.log.at(drawn_at)))
        for log in self._own_logs.values():
            before = read(log.previous or log)
            known |= {name: value for name, value in read(log).items() if value != before[name]}
        return known

    @cached_property
    def _logs(self) -> list[Log]:
        return self.log.since(self.seen)

    @cached_property
    def _own_logs(self) -> dict[int, Log]:
        own = {tap for tap in self.own if isinstance(tap, int)}
        return {log.version: log for log in self._logs[1:] if log.version in own}

    @property
    def _known(self) -> Log:
        """The table as of the last thing that the owner knows of."""
        return self._own_logs[max(self._own_logs)] if self._own_logs else self._logs[0]

    @cached_property
    def _standing(self) -> list[Log]:
        """The logs after each change since, without those that were made and taken back."""
        stack: list[Log] = []
        for log in self._logs[1:]:
            event, top = log.last_event, stack[-1].last_event if stack else None
            reverses = top and event.subject is (top.subject or top)
            # Someone else's undo of the owner's own tap is news to the owner.
            if reverses and (
                log.version in self._own_logs or stack[-1].version not in self._own_logs
            ):
                stack.pop()
            elif event.is_change or event.subject:
                stack.append(log)
        return stack

    @cached_property
    def _others(self) -> list[Log]:
        return [log for log in self._standing if log.version not in self._own_logs]

    def _views(self) -> list[Log]:
        """The tables that are nearest to what the owner had in mind, best first."""
        known = self._known.version - self._logs[0].version
        order = [*self._logs[known::-1], *self._logs[known + 1 :]]
        at_hand = [log for log in order if log.table.current_number == self.hand]
        return list(dict.fromkeys([*at_hand[:1], *at_hand[-1:], self.log]))

    def _judge_undo(self, meant: Event) -> None:
        """An undo or a redo is about whatever was last done, so all since is in its way."""
        later = list(takewhile(set(self._others).__contains__, reversed(self._standing)))[::-1]
        if (
            later
            and later[0].last_event.action == meant.action
            and self._stands(later[0].last_event)
        ):
            raise AlreadyIn(later[0])
        if later:
            raise Overtaken([log.last_event for log in later])
        if isinstance(meant.action, Redo) and meant.subject is not self.log.undone.last:
            raise Overtaken([self.log.last_event])

    def _is_twin(self, rival: Log, later: Sequence[Log], meaning: Meaning) -> bool:
        """Whether a rival did just what the tap would have done there, and that still stands."""
        theirs = rival.last_event
        if isinstance(theirs.action, Undo) or not self._stands(theirs):
            return False
        if any(_overrules(log.last_event) for log in later):
            return False
        assert rival.previous
        mine = _try(meaning, rival.previous)
        return mine is not None and (
            mine.action == (theirs.subject or theirs).action or _same_result(mine, theirs)
        )

    def _stands(self, event: Event) -> bool:
        return ((event.subject or event) in reversed(self.log.done)) != isinstance(
            event.action, Undo
        )

    def _require_same(self, meant: Event, now: Event | None) -> None:
        """Refuse a tap that would now say something else, or say it of another hand."""
        if now is None:
            return
        hands, hands_now = ({topic.hand for topic in topics_of(e)} - {None} for e in (meant, now))
        events = [log.last_event for log in self._others]
        if not isinstance(now.action, Enter) or not isinstance(meant.action, Enter):
            if hands and hands_now and hands != hands_now:
                raise Overtaken(events)
            return
        was_in_play = meant.before.book.table.current_number
        if hands != hands_now or (hands and was_in_play != self.hand):
            raise Overtaken(events, self.hand)
        if _entries(meant.action) != _entries(now.action):
            raise Overtaken(events)


def _try(meaning: Meaning, log: Log) -> Event | None:
    with suppress(Refusal):
        if action := meaning(log):
            return log.apply(action).last_event
    return None


def _entries(action: Enter) -> list[Entry]:
    return [line.entry for line in action.lines if not isinstance(line.entry, Dealt)]


def _overrules(event: Event) -> bool:
    """Whether an event replaces an earlier one on its topic, and does not just follow it."""
    if isinstance(action := event.action, Enter):
        entries = (line.entry for line in action.lines)
        return any(
            isinstance(e, Void) or not (e.about_hand or isinstance(e, Pays)) for e in entries
        )
    return not (isinstance(action, Redo) or additions(event))


def _same_result(mine: Event, theirs: Event) -> bool:
    """Whether a result gives the totals that the hand was given in some other way."""
    if not (isinstance(mine.action, Enter) and isinstance(mine.action.lines[0].entry, Result)):
        return False
    if not all(line.entry.about_hand for line in mine.action.lines):
        return False
    one, other = mine.after.book.table, theirs.after.book.table
    return (one.totals, one.current_number) == (other.totals, other.current_number)
