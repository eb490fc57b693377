"""The actions on a group. An action names people as they were called at the time."""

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
    """Create the group, or rename it."""

    name: str


@dataclass(frozen=True)
class ValueCoins:
    """Set what a coin is worth in the whole group. With None, the tables' own value is used."""

    coin: Coin | None


@dataclass(frozen=True)
class AddTable:
    """Add a table to the group. The version of this action becomes the table's number."""

    game: str
    players: Names
    day: Day
    """The date to use while the table has no date of its own."""
    matches: Mapping[str, str] = field(default_factory=dict)
    """Maps a name at the table to that person's name in the group, where the two differ."""
    source: str = ""
    """For a game imported from a score sheet, the fingerprint by which a later import knows it."""
    is_founding: bool = False
    """Whether the group was made from this table."""


@dataclass(frozen=True)
class RemoveTable:
    """Remove a table from the group, together with its debts."""

    number: int
    is_deleted: bool


@dataclass(frozen=True)
class Pay:
    """Record a payment between two people."""

    transfer: Transfer
    on_behalf: tuple[Transfer, ...] = ()
    """Transfers that move to the payer or payee the balances of the people they settle for."""
    basis: int = 0
    """A checksum of the tables' debts. The settlement keeps its lines while this is unchanged."""


@dataclass(frozen=True)
class RenamePerson:
    """Rename a person, in all earlier tables and payments as well."""

    old: str
    new: str
    late_at: tuple[int, ...] = ()
    """The tables where the person's name first appeared after the table was added."""


@dataclass(frozen=True)
class MergePeople(RenamePerson):
    """Rename a person to another person's name, because the two are the same person."""


@dataclass(frozen=True)
class Retire:
    """Stop offering a person a seat at new tables, or start offering it again."""

    name: str
    is_retired: bool


@dataclass(frozen=True)
class SettleFor:
    """Have `by` settle the debts of `name` from now on. With None, `name` settles their own."""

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
    """The group's previous scoring key, by which a copy on another server can be matched."""


@dataclass(frozen=True)
class Discard:
    """Use up the id of a tap that its sender discarded, so that it is ignored if it arrives."""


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
    """An action with its version and time. Versions skip, as a table's change also takes one."""

    version: int
    at: float
    action: GroupAction
