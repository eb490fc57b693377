"""Finding what someone else did to a group about the same matter as a late tap."""

from datetime import date

import pytest

from companion.scoring.groups.actions import (
    GroupEvent,
    NameGroup,
    Pay,
    PersonId,
    RenamePerson,
    Retire,
    TakeBack,
    Transfer,
)
from companion.scoring.groups.conflicts import find_conflicting_event, is_same_action
from companion.scoring.groups.group import Group

BEN = PersonId(1, "Ben")


def pay(payer, payee, coins=3, is_forgiven=False):
    transfer = Transfer(PersonId(1, payer), PersonId(1, payee), coins)
    return Pay(transfer, date(2026, 3, 14), is_forgiven)


def group_after(*actions):
    """A group that was named at version 1, and has had these actions since."""
    everything = (NameGroup("Fridays"), *actions)
    events = [GroupEvent(version, 0.0, action) for version, action in enumerate(everything, 1)]
    return Group(len(events), events, {})


@pytest.mark.parametrize(
    ("theirs", "mine", "rival_version"),
    [
        ([pay("Ben", "Cat", 1)], pay("Ben", "Cat"), 2),
        ([pay("Ben", "Cat", 1), pay("Ben", "Cat", 2), pay("Dan", "Cat")], pay("Ben", "Cat"), 3),
        ([pay("Cat", "Ben")], pay("Ben", "Cat"), None),
        ([pay("Ben", "Cat"), TakeBack(2)], pay("Ben", "Cat"), None),
        ([pay("Ben", "Cat"), RenamePerson(BEN, "Ben", "Benny")], pay("Ben", "Cat"), 2),
        ([NameGroup("Mondays")], NameGroup("Sundays"), 2),
        ([NameGroup("Mondays")], Retire(BEN, True), None),
    ],
)
def test_the_rival_is_the_last_standing_action_on_the_same_matter(theirs, mine, rival_version):
    rival = find_conflicting_event(group_after(*theirs), mine, seen=1, own=())
    assert (rival and rival.version) == rival_version


@pytest.mark.parametrize(("seen", "own"), [(2, ()), (1, [2])])
def test_what_the_owner_saw_or_did_is_no_rival(seen, own):
    assert (
        find_conflicting_event(group_after(pay("Ben", "Cat")), pay("Ben", "Cat"), seen, own) is None
    )


def test_payments_are_twins_only_if_the_same_coins_move():
    group = group_after(pay("Ben", "Cat"))
    mine = [pay("Ben", "Cat"), pay("Ben", "Cat", 4), pay("Ben", "Cat", is_forgiven=True)]
    twins = [is_same_action(group, action, group.events[-1]) for action in mine]
    assert twins == [True, False, False]
