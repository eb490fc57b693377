"""Finding out whether a tap on a group conflicts with what other phones have done meanwhile."""

from collections.abc import Collection, Hashable

from companion.scoring.basics.names import spelling_key
from companion.scoring.groups.actions import (
    AddTable,
    GroupAction,
    GroupEvent,
    MergePeople,
    NameGroup,
    Pay,
    RenamePerson,
    Retire,
    SettleFor,
    ValueCoins,
)
from companion.scoring.groups.group import Group


def find_conflicting_event(
    group: Group, action: GroupAction, seen: int, own: Collection[int]
) -> GroupEvent | None:
    """The last event after version `seen` that stands and is about the same thing as `action`.

    The versions in `own` were made by the same phone, so they never conflict.
    """
    topics = _topics(group, action, group.version)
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


def is_same_action(action: GroupAction, other: GroupAction) -> bool:
    """Whether two actions would do the same thing, though they were decided at different times."""
    if isinstance(action, Pay) and isinstance(other, Pay):
        return action.transfer == other.transfer
    if isinstance(action, AddTable) and isinstance(other, AddTable):
        return (action.game, {*action.players}) == (other.game, {*other.players})
    return action == other


def _topics(group: Group, action: GroupAction, version: int) -> set[Hashable]:
    def key_of(name: str) -> str:
        return spelling_key(group.roster.now_called(name, version))

    match action:
        case Pay(transfer):
            return {("pays", key_of(transfer.payer), key_of(transfer.payee))}
        case AddTable(players=players, day=day):
            return {("sits", key_of(name), day) for name in players}
        case MergePeople(old, new):  # A tap about one of the two may not be meant for both.
            names = {("name", spelling_key(name)) for name in (old, new)}
            return {*names, (Retire, key_of(new)), (SettleFor, key_of(new))}
        case RenamePerson(old, new):
            return {("name", spelling_key(old)), ("name", spelling_key(new))}
        case Retire(name) | SettleFor(name):
            return {(type(action), key_of(name))}
        case NameGroup() | ValueCoins():
            return {type(action).__name__}
    return {action}
