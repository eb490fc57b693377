"""The topics that an event is about. Two simultaneous events conflict if their topics clash."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from companion.scoring.basics.names import spelling_key
from companion.scoring.entries.common import ChangeOptions, Deals, Dealt, Ruling, Void
from companion.scoring.entries.passing import NextPass
from companion.scoring.entries.payments import Pays
from companion.scoring.entries.seats import Joins, Leaves, Returns
from companion.scoring.log.actions import ChangeSettings, Correct, Enter, LetStand, Rename, Scope
from companion.scoring.log.book import Step
from companion.scoring.log.fold import Event

WHOLE_HAND = "the whole hand"
NUMBERING = "this hand and the numbers of all later ones"
PLAYERS = "who is which player"


class Topic(NamedTuple):
    """One thing that an event decides, such as the result of hand 3 or a player's name."""

    what: Hashable
    hand: int | None = None

    def covers(self, other: "Topic") -> bool:
        """Whether a change to this topic also affects the other topic."""
        if self.what == PLAYERS:
            return True
        if self.hand is None or other.hand is None:
            return self == other
        if self.what == NUMBERING:
            return other.hand >= self.hand
        return self.hand == other.hand and self.what in (WHOLE_HAND, other.what)


def clash(some: Iterable[Topic], others: set[Topic]) -> bool:
    """Whether any topic of one event covers, or is covered by, a topic of the other."""
    return any(one.covers(other) or other.covers(one) for one in some for other in others)


def topics_of(event: Event) -> set[Topic]:
    """The topics of an event. An undo or a redo has the topics of the event that it reverses."""
    event = event.subject or event
    before, after = event.before, event.after
    match action := event.action:
        case Enter():
            steps = after.book.steps_from(len(before.book.steps))
            return {topic for step in steps for topic in _step_topics(step)}
        case Correct() if action.scope in (Scope.SEATS, Scope.NAME) or _renumbers_players(event):
            return {Topic(PLAYERS)}
        case Correct(scope=Scope.ENTRY):
            struck = before.book.steps.between(action.start, action.stop)
            return {topic for step in struck for topic in _step_topics(step)}
        case Correct() if added := additions(event):
            return {topic for step in added for topic in _step_topics(step)}
        case Correct():
            return {Topic(WHOLE_HAND if action.scope is Scope.HAND else NUMBERING, action.hand)}
        case Rename(player):
            return {Topic(("name", player))}
        case ChangeSettings():
            old, new = vars(before.settings), vars(action)
            return {Topic(("setting", name)) for name in new if new[name] != old[name]}
        case LetStand(serial, player):
            hands = (hand for hand in after.book.table.hands if hand.serial == serial)
            return {Topic(("ruling", player), hand.number) for hand in hands}
    return set()


def additions(event: Event) -> list[Step]:
    """The steps that a correction adds to a hand. Empty if it changes others or adds a turn."""
    if not isinstance(action := event.action, Correct) or action.scope is not Scope.HAND:
        return []
    old = event.before.book.steps.between(action.start, action.stop)
    new = event.after.book.steps.between(action.start, action.start + len(action.lines))
    entries = [step.line.entry for step in old]
    added = [step for step in new if step.line.entry not in entries]
    is_rest_alike = [step.line.entry for step in new if step.line.entry in entries] == entries
    return added if is_rest_alike and not any(s.line.entry.takes_turn for s in added) else []


def _renumbers_players(event: Event) -> bool:
    """Whether a correction changed the players' numbers, which follow their order of arrival."""
    old, new = event.before.book.names, event.after.book.names
    return new[: len(old)] != old


def _step_topics(step: Step) -> Iterator[Topic]:
    entry, table = step.line.entry, step.table
    match entry:
        case ChangeOptions(changes):
            yield from (Topic(("option", name)) for name in changes)
        case Joins(name):
            yield Topic(("seat", spelling_key(name)))
        case Returns(player) | Leaves(player):
            yield Topic(("seat", spelling_key(table.names[player])))
        case Deals():
            yield Topic("dealer", table.current_number)
        case NextPass():
            yield Topic("pass", table.current_number)
        case Void(number):
            yield Topic(NUMBERING, number)
        case Pays(payer, payee):
            yield Topic(("debt", payer, payee))
        case Dealt():
            pass
        case _ if entry.about_hand and table.hands:
            yield from (Topic(what, len(table.hands)) for what in _topics_within_hand(step))
        case _:
            yield Topic((entry.kind, *entry.players()))


def _topics_within_hand(step: Step) -> Iterator[Hashable]:
    entry = step.line.entry
    cards = entry.filled.get("cards", ()) or (entry.filled.get("card"),)
    if isinstance(entry, Ruling):
        yield "ruling", entry.player
    elif not (entry.begins_hand or entry.takes_turn):
        yield entry.kind, tuple(entry.players()), cards
    if entry.takes_turn:
        yield "turn"
    if entry.begins_hand:
        yield from filter(None, cards)
        yield "result" if step.table.open_hand is None else entry
