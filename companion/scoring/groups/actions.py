"""The actions on a group."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import Names, spelling_key
from companion.scoring.log.origins import Arrival
from companion.scoring.money.coin import Coin


class PersonId(tuple[int, str]):
    """Identifies one of a group's people for good, whatever they are called later.

    It is a tuple of `since` and the name's `spelling_key`, since a group hashes thousands of these.
    """

    since: int
    """A version of the group at which the name was this person's."""
    name: str
    """What the person is called until they are renamed."""

    def __new__(cls, since: int, name: str) -> Self:
        person = super().__new__(cls, (since, spelling_key(name)))
        person.since, person.name = since, name
        return person


class Transfer(NamedTuple):
    """A payment as a group stores it."""

    payer: PersonId
    payee: PersonId
    coins: int


class InRound(NamedTuple):
    """Where a table is in its night: the number of its round, and its own number in that round."""

    round: int
    table: int


@dataclass(frozen=True)
class NameGroup:
    """Create the group, or rename it."""

    name: str


@dataclass(frozen=True)
class ValueCoins:
    """Set what a coin is worth in the group and at all its tables."""

    coin: Coin | None


@dataclass(frozen=True)
class AddTable:
    """Add a table to the group. The version of this action becomes the table's number."""

    game: str
    players: Names
    day: Day
    """The date to use while the table has no date of its own."""
    people: Mapping[Arrival, PersonId] = field(default_factory=dict, compare=False)
    """Who each player is. Any who are left out are filled in by name when the action is stored."""
    source: str = ""
    """For a game imported from a score sheet, the fingerprint by which a later import knows it."""
    is_earlier: bool = False
    """Whether the table existed before it was added."""
    former_number: int = 0
    """The table's number when it was last in this group, if ever. Its seats keep their people."""
    new_list: tuple[Transfer, ...] = ()
    """The table's own settlement, if the group had no debts. People may have been told it."""
    in_round: InRound | None = None


@dataclass(frozen=True)
class AddTableByName(AddTable):
    """An AddTable of format 2, which did not store who the players are."""

    person_called: Callable[[str], PersonId] = field(kw_only=True, compare=False)
    """Gives the person for a name at this table, as format 2 would have found them."""


@dataclass(frozen=True)
class SeatPeople:
    """Say who the players are that have arrived at a table since it was added."""

    number: int
    people: Mapping[Arrival, PersonId] = field(compare=False)


@dataclass(frozen=True)
class RemoveTable:
    """Remove a table from the group, together with its debts."""

    number: int
    is_deleted: bool
    table_version: int = 0
    """The table's version just before, or 0 if unknown. A copy may have later hands of it."""


@dataclass(frozen=True)
class FinishNight:
    """Note that a night has no more rounds, so that it has its winners. A new table reopens it."""

    day: Day


@dataclass(frozen=True)
class Pay:
    """Record a payment between two people, or forgive a debt."""

    transfer: Transfer
    day: Day
    is_forgiven: bool = False
    on_behalf: tuple[Transfer, ...] = ()
    """Transfers that move to the payer or payee the balances of the people they settle for."""
    new_list: tuple[Transfer, ...] = ()
    """The settlement that people were shown, if this is the first payment since it was made."""


@dataclass(frozen=True)
class PayWithChecksum(Pay):
    """A Pay of format 2, which did not store the settlement."""

    checksum: int = 0
    """A checksum of the tables' debts. The settlement kept its lines while this was unchanged."""


@dataclass(frozen=True)
class PaidAtTable:
    """Note that a table has recorded a payment, which puts it in order among the group's own.

    The payment itself stays in the table's log, where it can be undone or corrected.
    """

    number: int
    table_version: int
    on_behalf: tuple[Transfer, ...] = ()
    """As in `Pay`. These count for as long as the table has the payment."""
    new_list: tuple[Transfer, ...] = ()
    """As in `Pay`."""


@dataclass(frozen=True)
class TakeBackAtTable:
    """Note that one of a table's payments was struck out from the group's screens."""

    number: int
    transfer: Transfer
    is_forgiven: bool


@dataclass(frozen=True)
class RenamePerson:
    """Give a person another name."""

    person: PersonId
    old: str
    new: str


@dataclass(frozen=True)
class MergePeople:
    """Count one person as another, as the two are the same. The names are those of the time."""

    person: PersonId
    old: str
    into: PersonId
    new: str


@dataclass(frozen=True)
class Retire:
    """Stop offering a person a seat at new tables, or start offering it again."""

    person: PersonId
    is_retired: bool


@dataclass(frozen=True)
class SettleFor:
    """Have `by` settle the debts of some people from now on. With None, they settle their own."""

    people: tuple[PersonId, ...]
    by: PersonId | None


@dataclass(frozen=True)
class TakeBack:
    """Cancel the payment or the merge that has this version."""

    version: int


@dataclass(frozen=True)
class NewLinks:
    """Note that the group and all its tables got new keys."""

    former: str = ""
    """The group's previous scoring key, by which a copy on another server can be matched."""


@dataclass(frozen=True)
class Discard:
    """Use up the id of a tap that its sender discarded, so that it is ignored if it arrives."""


GroupAction = (
    NameGroup
    | ValueCoins
    | AddTable
    | SeatPeople
    | RemoveTable
    | FinishNight
    | Pay
    | PaidAtTable
    | TakeBackAtTable
    | RenamePerson
    | MergePeople
    | Retire
    | SettleFor
    | TakeBack
    | NewLinks
    | Discard
)


class GroupEvent(NamedTuple):
    """An action with its version and time. Versions skip, as a table's change also takes one."""

    version: int
    at: float
    action: GroupAction
