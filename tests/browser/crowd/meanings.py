"""What an owner may mean by a tap, as a check on the stored event that it made."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from companion.scoring.entries.common import Dealt
from companion.scoring.entries.seats import Joins
from companion.scoring.groups import actions as in_group
from companion.scoring.log.actions import Correct, LetStand, Redo, Scope, Undo
from companion.scoring.notation.writer import write_entry
from tests.promises import Promise

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve")
_BY_NUMBER = (*NAMES, *(f"Guest{number}" for number in range(99)))


@dataclass
class Meaning:
    kind: str
    about: str
    is_done_by: Callable
    """Whether the last event of a table's log, or a group's event, does just this."""
    shows: str = ""
    """A pattern for its content, as a question about it must show it."""
    once: bool = False
    """Whether the same from another phone, which the owner had not seen, makes it a double."""
    owner: int = 0
    seen: int = 0
    diary: list = field(default_factory=list)
    ids: list = field(default_factory=list)
    excused: str = ""
    """What the owner was told, or chose, if the tap is not in the book."""
    fault: str = ""
    """What the owner could see to be wrong."""
    promise: Promise | None = None
    """The button with which the owner last answered a question about the tap."""
    was_overtaken: bool = False
    led_to: str = ""


def _nameless(entry):
    """A line keeps a newcomer's old name until a correction has it replayed."""
    return replace(entry, name="Guest") if isinstance(entry, Joins) else entry


def _lines(book):
    return Counter(
        (
            len(step.table.hands) if step.line.entry.about_hand else None,
            write_entry(_nameless(step.line.entry), book.game, _BY_NUMBER),
        )
        for step in book.steps
        if not isinstance(step.line.entry, Dealt)
    )


def _only(lines, pattern, hands=()):
    found = [bool(re.fullmatch(pattern, text)) for _, text in lines.elements()]
    return found == [True] and (hands is None or next(iter(lines))[0] in (hands or [None]))


@dataclass(frozen=True)
class Adds:
    pattern: str
    hands: tuple | None

    def __call__(self, log):
        event = log.last_event
        return _only(_lines(event.after.book) - _lines(event.before.book), self.pattern, self.hands)


class Reseats(Adds):
    """A join or a leave. As a correction, it may take out the opposite line instead."""

    def __call__(self, log):
        name, verb = self.pattern.split()
        event = log.last_event
        were, are = ({*state.book.table.seating.seated} for state in (event.before, event.after))
        return were ^ are == {NAMES.index(name)} and (are > were) == (verb == "joins")


def adds(pattern, *hands):
    return Adds(pattern, hands)


def in_any_hand(check):
    return replace(check, hands=None) if isinstance(check, Adds) else check


def strikes(pattern):
    def check(log):
        event = log.last_event
        return _only(_lines(event.before.book) - _lines(event.after.book), pattern)

    return check


def voids(hand):
    def check(log):
        action = log.last_event.action
        is_removed = isinstance(action, Correct) and (action.hand, action.lines) == (hand, ())
        return is_removed or adds(f"void hand {hand}", hand - 1)(log)

    return check


def sets(name, value):
    def check(log):
        old, new = (vars(side.settings) for side in (log.last_event.before, log.last_event.after))
        return str(new[name]) == value and {n for n in new if new[n] != old[n]} <= {name}

    return check


def reverses(word, version):
    def check(log):
        then, event = log.at(version), log.last_event
        kind, subject = (Undo, then.done.last) if word == "undo" else (Redo, then.undone.last)
        return isinstance(event.action, kind) and event.subject is subject

    return check


def renames(player, name):
    return lambda log: log.table.names[player] == name


def deals_by(player, hand):
    return lambda log: [h.dealer for h in log.table.hands if h.number == hand] == [player]


def effect_at_table(log):
    """All that a table's last event changed, in terms that others' changes leave alone."""
    event = log.last_event
    before, after = event.before, event.after
    old, new = _lines(before.book), _lines(after.book)
    settings = vars(after.settings).items() - vars(before.settings).items()
    names = {*after.book.names} ^ {*before.book.names}
    return new - old, old - new, settings, names, _besides_lines(event)


def _besides_lines(event):
    if isinstance(action := event.action, Correct) and action.scope is Scope.HAND:
        was, now = (side.book.table.hands for side in (event.before, event.after))
        pairs = zip(was, now, strict=False)
        return any(
            old.number == action.hand and old.dealer != new.dealer for old, new in pairs
        ) and [hand.dealer for hand in now if hand.number == action.hand]
    return isinstance(action, LetStand) and action


def effect_in_group(action, group):
    """An action, by the names that its people have in `group`."""

    def now(person):
        number = person and group.roster.number(person)
        return None if number is None else group.names[number]

    match action:
        case in_group.Pay(transfer, _, is_forgiven):
            return now(transfer.payer), now(transfer.payee), transfer.coins, is_forgiven
        case in_group.AddTable(game, _, _, people):
            # A newcomer's id depends on the version, so all go by the name that they first had.
            numbers = ((person, group.roster.number(person)) for person in people.values())
            return game, [(p if n is None else group.roster.ids[n]).name for p, n in numbers]
        case in_group.MergePeople(person, _, into):
            return "merge", now(person), now(into)
        case in_group.RenamePerson(_, _, new):
            return "rename", new
        case in_group.Retire(person, is_retired):
            return now(person), is_retired
        case in_group.SettleFor(people, by):
            return [now(person) for person in people], now(by)
    return action
