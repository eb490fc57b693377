"""Finding what someone else did to a group about the same matter as a late tap."""

import pytest

from companion.scoring.groups.actions import (
    GroupEvent,
    NameGroup,
    Pay,
    RenamePerson,
    Retire,
    TakeBack,
    Transfer,
)
from companion.scoring.groups.conflicts import find_conflicting_event, is_same_action
from companion.scoring.groups.group import Group


def pay(payer, payee, coins=3):
    return Pay(Transfer(payer, payee, coins), (), 0)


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
        ([pay("Ben", "Cat"), RenamePerson("Ben", "Benny")], pay("Benny", "Cat"), 2),
        ([NameGroup("Mondays")], NameGroup("Sundays"), 2),
        ([NameGroup("Mondays")], Retire("Ben", True), None),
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
    twins = [is_same_action(pay("Ben", "Cat"), pay("Ben", "Cat", coins)) for coins in (3, 4)]
    assert twins == [True, False]
