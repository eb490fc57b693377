"""Functions that check a request against a group, and return the action to store."""

from companion.scoring.basics.errors import Impossible, OverLimit, Unreadable
from companion.scoring.basics.names import check_name, one_line, spelling_key
from companion.scoring.groups.actions import (
    GroupEvent,
    MergePeople,
    NameGroup,
    Pay,
    RenamePerson,
    TakeBack,
)
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person

MAX_PEOPLE = 200
MAX_TABLES = 5_000
MAX_GROUP_NAME = 100


def name_group(text: str) -> NameGroup:
    """The action that names a group. Raises a Refusal if the name is empty or too long."""
    name = one_line(text, "A group's name")
    if not spelling_key(name):
        raise Unreadable("A group needs a name, such as Fridays.", code="name-empty")
    if len(name) > MAX_GROUP_NAME:
        raise OverLimit(f"A group's name has at most {MAX_GROUP_NAME} characters. Shorten it.")
    return NameGroup(name)


def rename_person(group: Group, person: Person, text: str) -> RenamePerson:
    """The action that renames a person. Raises a Refusal if the name is invalid or taken."""
    name = check_name(text, ())
    if group.roster.find(name) not in (None, person):
        raise Impossible(
            f"Someone is called {name} already. If they are one person, join the two.",
            code="name-taken",
        )
    return RenamePerson(group.roster.ids[person], group.names[person], name)


def merge_people(group: Group, person: Person, into: Person) -> MergePeople:
    """The action that merges `person` into the person `into`."""
    if person == into:
        raise Impossible("That is one person already. Pick someone else.", code="same-player")
    ids, names = group.roster.ids, group.names
    return MergePeople(ids[person], names[person], ids[into], names[into])


def take_back(group: Group, version: int) -> TakeBack:
    """The action that cancels the payment or merge with this version."""
    event = group.event(version)
    if not (event and can_take_back(group, event)):
        raise Impossible("That no longer stands, so it cannot be taken back.", code="no-payment")
    return TakeBack(version)


def can_take_back(group: Group, event: GroupEvent) -> bool:
    """Whether an event is a payment or a merge that has not been taken back."""
    return isinstance(event.action, Pay | MergePeople) and event.version not in group.taken_back


def check_group_change(before: Group, after: Group) -> None:
    """Refuse a change that would take a group past its limits, or give its coins two values."""
    if len(after.tables) > max(MAX_TABLES, len(before.tables)):
        raise OverLimit(f"A group holds at most {MAX_TABLES:,} games. Start another group.")
    if len(after.names) > max(MAX_PEOPLE, len(before.names)):
        raise OverLimit(f"A group holds at most {MAX_PEOPLE} people. Merge any that are doubled.")
    changed = {
        number: scorecard.coin
        for number, scorecard in after.scorecards.items()
        if scorecard.coin
        and (number not in before.scorecards or before.scorecards[number].coin != scorecard.coin)
    }
    if changed:
        others = {n: scorecard for n, scorecard in after.scorecards.items() if n not in changed}
        usual = Group(after.version, after.events, others).coin or next(iter(changed.values()))
        for other in (coin for coin in changed.values() if coin.value != usual.value):
            raise Impossible(
                f"This group's coins are worth {usual}, not {other}. Give the game that value or"
                " none, or change it for every game in the group's settings.",
                code="other-coin",
            )
