"""What can be done to a group. People are named as they were called at the time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import Names
from companion.scoring.money.coin import Coin


class Transfer(NamedTuple):
    """A payment between two people, by name."""

    payer: str
    payee: str
    coins: int


@dataclass(frozen=True)
class NameGroup:
    """Found the group, or give it another name."""

    name: str


@dataclass(frozen=True)
class ValueCoins:
    """Say what all the group's coins are worth, or with None leave that to its tables."""

    coin: Coin | None


@dataclass(frozen=True)
class AddTable:
    """Take a table in. The version of this action is the table's number in the group."""

    game: str
    players: Names
    day: Day
    """The table's date for as long as it has none of its own."""
    matches: Mapping[str, str] = field(default_factory=dict)
    """For a name at the table that is not its person's, the person's."""
    source: str = ""
    """What tells a game that came from a score sheet from every other."""
    is_founding: bool = False
    """Whether the group was made from this table."""


@dataclass(frozen=True)
class RemoveTable:
    """Take a table out, with its debts."""

    number: int
    is_deleted: bool


@dataclass(frozen=True)
class Pay:
    """Note coins that have changed hands."""

    transfer: Transfer
    on_behalf: tuple[Transfer, ...] = ()
    """What moves the balances of those whom either side settles for onto that side."""
    basis: int = 0
    """A checksum of the tables' debts. The list to settle by stays put for as long as they do."""


@dataclass(frozen=True)
class RenamePerson:
    """Give someone another name in all that went before."""

    old: str
    new: str
    late_at: tuple[int, ...] = ()
    """The tables at which their name came after the table was added. At any other, such a name is
    of someone who comes later still."""


@dataclass(frozen=True)
class MergePeople(RenamePerson):
    """Rename someone to a name that is taken, since the two are one."""


@dataclass(frozen=True)
class Retire:
    """Stop offering someone a seat, or offer it again."""

    name: str
    is_retired: bool


@dataclass(frozen=True)
class SettleFor:
    """Have one person settle for another from now on, or with None, nobody."""

    name: str
    by: str | None


@dataclass(frozen=True)
class TakeBack:
    """Cancel the payment or the merge that has this version."""

    version: int


@dataclass(frozen=True)
class NewLinks:
    """Note that the group and all its tables got new keys."""

    former: str = ""
    """The scoring key that it had, by which a copy elsewhere still knows it."""


@dataclass(frozen=True)
class Discard:
    """Spend the id of a tap that its owner took back, in case it is still on its way."""


GroupAction = (
    NameGroup
    | ValueCoins
    | AddTable
    | RemoveTable
    | Pay
    | RenamePerson
    | Retire
    | SettleFor
    | TakeBack
    | NewLinks
    | Discard
)


class GroupEvent(NamedTuple):
    """An action as it happened. Versions have gaps, since a change at any table makes one too."""

    version: int
    at: float
    action: GroupAction
