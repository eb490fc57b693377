"""Judging a tap that arrives at a group which others have changed since its owner began it."""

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


def rival_of(
    group: Group, action: GroupAction, seen: int, own: Collection[int]
) -> GroupEvent | None:
    """The last thing that someone else did, after version `seen`, about the same matter."""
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


def is_twin(action: GroupAction, other: GroupAction) -> bool:
    """Whether two actions say the same."""
    if isinstance(action, Pay) and isinstance(other, Pay):
        return action.transfer == other.transfer
    if isinstance(action, AddTable) and isinstance(other, AddTable):
        return (action.game, {*action.players}) == (other.game, {*other.players})
    return action == other


def _topics(group: Group, action: GroupAction, version: int) -> set[Hashable]:
    def who(name: str) -> str:
        return spelling_key(group.roster.now_called(name, version))

    match action:
        case Pay(transfer):
            return {("pays", who(transfer.payer), who(transfer.payee))}
        case AddTable(players=players, day=day):
            return {("sits", who(name), day) for name in players}
        case MergePeople(old, new):  # What was meant for one of the two may not be meant for both.
            names = {("name", spelling_key(name)) for name in (old, new)}
            return {*names, (Retire, who(new)), (SettleFor, who(new))}
        case RenamePerson(old, new):
            return {("name", spelling_key(old)), ("name", spelling_key(new))}
        case Retire(name) | SettleFor(name):
            return {(type(action), who(name))}
        case NameGroup() | ValueCoins():
            return {type(action).__name__}
    return {action}
