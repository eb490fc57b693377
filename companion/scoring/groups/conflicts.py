"""Finding out whether a tap on a group conflicts with what other phones have done meanwhile."""

from collections.abc import Collection, Hashable

from companion.scoring.basics.names import spelling_key
from companion.scoring.groups.actions import (
    AddTable,
    GroupAction,
    GroupEvent,
    MergePeople,
    NameGroup,
    PaidAtTable,
    Pay,
    PersonId,
    RenamePerson,
    Retire,
    SettleFor,
    ValueCoins,
)
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.group import Group


def find_conflicting_event(
    group: Group, action: GroupAction, seen: int, own: Collection[int]
) -> GroupEvent | None:
    """The last event after version `seen` that stands and is about the same thing as `action`.

    The versions in `own` were made by the same phone, so they never conflict.
    """
    topics = _topics(group, action, 0)
    for event in reversed(group.events):
        if event.version <= seen:
            break
        is_gone = isinstance(event.action, AddTable) and event.version not in group.scorecards
        stands = event.version not in group.taken_back and not is_gone
        if (
            stands
            and event.version not in own
            and topics & _topics(group, event.action, event.version)
        ):
            return event
    return None


def is_same_action(group: Group, action: GroupAction, theirs: GroupEvent) -> bool:
    """Whether an action would do the same as an event, though it was decided at another time."""
    other = theirs.action
    if isinstance(action, Pay):
        (payer, payee, coins), number = action.transfer, group.roster.number
        mine = (number(payer), number(payee), coins), action.is_forgiven
        recorded = debts_of(group).recorded_at(theirs.version)
        return [(paid.payment, paid.is_forgiven) for paid in recorded] == [mine]
    if isinstance(action, AddTable) and isinstance(other, AddTable):
        return (action.game, {*action.players}) == (other.game, {*other.players})
    return action == other


def _topics(group: Group, action: GroupAction, version: int) -> set[Hashable]:
    """What an action is about. `version` is 0 for an action that has not been stored."""

    def who(person_id: PersonId) -> Hashable:
        person = group.roster.number(person_id)
        return person_id if person is None else person

    match action:
        case Pay(transfer):
            return {("pays", who(transfer.payer), who(transfer.payee))}
        case PaidAtTable():
            return {("pays", *paid.payment[:2]) for paid in debts_of(group).recorded_at(version)}
        case AddTable(players=players, day=day):
            member = group.member(version)
            names = [group.names[person] for person in member.people] if member else players
            return {("sits", spelling_key(name), day) for name in names}
        case MergePeople(person, _, into, _):  # A tap about one of the two may not be for both.
            return {(kind, who(p)) for kind in ("name", Retire, SettleFor) for p in (person, into)}
        case RenamePerson(person, _, new):
            return {("name", who(person)), ("called", spelling_key(new))}
        case Retire(person):
            return {(Retire, who(person))}
        case SettleFor(people):
            return {(SettleFor, who(person)) for person in people}
        case NameGroup() | ValueCoins():
            return {type(action).__name__}
    return {action}
