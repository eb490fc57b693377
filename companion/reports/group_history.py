"""Describes the events of a group's log."""

from typing import assert_never

from companion.reports.groups import dated_title_of_member, payment_words
from companion.reports.money import MoneyWords
from companion.reports.wording import day_words
from companion.scoring.basics.words import cited, listed
from companion.scoring.games.registry import GAMES
from companion.scoring.groups import actions
from companion.scoring.groups.actions import GroupEvent, Transfer
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.group import Group
from companion.scoring.money.settlement import Payment

_AboutPayments = actions.Pay | actions.PaidAtTable | actions.TakeBackAtTable
_AboutPeople = (
    actions.SeatPeople
    | actions.RenamePerson
    | actions.MergePeople
    | actions.Retire
    | actions.SettleFor
)


def describe(group: Group, event: GroupEvent) -> str:
    """One line that says what a group's event did."""
    action = event.action
    if isinstance(action, _AboutPayments):
        return _about_payments(group, action, event.version)
    if isinstance(action, _AboutPeople):
        return _about_people(group, action)
    match action:
        case actions.NameGroup(name):
            return f"The group {'began as' if event.version == 1 else 'is now'} {cited(name)}"
        case actions.ValueCoins(coin):
            return f"A coin is now worth {coin}" if coin else "A coin now has no value"
        case actions.AddTable(game, players, day, in_round=in_round):
            where = f", round {in_round.round}, table {in_round.table}" if in_round else ""
            return f"{GAMES[game].title} on {day_words(day)}{where}, for {listed(players)}"
        case actions.FinishNight(day):
            return f"The night of {day_words(day)} was finished"
        case actions.RemoveTable(number, is_deleted):
            return f"{'Deleted' if is_deleted else 'Taken out'}: {_earlier(group, event, number)}"
        case actions.TakeBack(version):
            return f"Taken back: {_earlier(group, event, version)}"
        case actions.NewLinks():
            return "The links were replaced"
        case actions.Discard():
            return "Something was deleted before it was saved"
    assert_never(action)


def _about_payments(group: Group, action: _AboutPayments, version: int) -> str:
    if isinstance(action, actions.PaidAtTable):
        made = (payment_words(group, paid) for paid in debts_of(group).recorded_at(version))
        return f"{listed(made) or 'A payment that was undone'}, at {_game(group, action.number)}"
    paid = _transfer_words(group, action.transfer, action.is_forgiven, version)
    if isinstance(action, actions.TakeBackAtTable):
        return f"Taken back: {paid}, at {_game(group, action.number)}"
    return paid


def _about_people(group: Group, action: _AboutPeople) -> str:
    name_of = group.roster.name_of
    match action:
        case actions.SeatPeople(number, people):
            return f"{listed(map(name_of, people.values()))} sat down at {_game(group, number)}"
        case actions.RenamePerson(_, old, new):
            return f"{old} is now called {new}"
        case actions.MergePeople(_, old, _, new):
            return f"{old} is merged into {new}"
        case actions.Retire(person, is_retired):
            return f"{name_of(person)} {'has retired' if is_retired else 'is back'}"
        case actions.SettleFor(people, by):
            who = name_of(by) if by else "Nobody else"
            return f"{who} now settles for {listed(map(name_of, people))}"
    assert_never(action)


def _transfer_words(group: Group, transfer: Transfer, is_forgiven: bool, version: int) -> str:
    """A stored payment as a sentence. Its people need not be in the group any longer."""
    names = tuple(map(group.roster.name_of, transfer[:2]))
    money = MoneyWords(names, group.coin).at_the_time(group.coin_at(version))
    return money.payment(Payment(0, 1, transfer.coins), is_forgiven)


def _game(group: Group, number: int) -> str:
    member = group.member(number)
    return dated_title_of_member(member) if member else "an earlier game"


def _earlier(group: Group, event: GroupEvent, version: int) -> str:
    """The description of the earlier event that `event` takes back or removes."""
    found = group.event(version) if version < event.version else None
    is_plain = found and not isinstance(found.action, actions.RemoveTable | actions.TakeBack)
    return describe(group, found) if found and is_plain else "something earlier"
