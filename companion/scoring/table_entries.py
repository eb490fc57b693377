"""Entries for games that want them: coming and going, and handing over coins."""

from dataclasses import dataclass, replace
from typing import Any

from companion.scoring.entry import Entry, require_positive
from companion.scoring.errors import Impossible
from companion.scoring.names import Player, with_name
from companion.scoring.settlement import Payment
from companion.scoring.table import Table
from companion.scoring.words import counted


@dataclass(frozen=True)
class Joins(Entry):
    kind = "joins"
    phrases = ("{name} joins after {after}", "{name} joins")
    example = "Eve joins after Cat"
    about_hand = False

    name: str
    after: Player | None = None

    def apply(self, table: Table[Any]) -> Table[Any]:
        known = replace(
            table,
            names=with_name(table.names, self.name),
            totals=(*table.totals, 0),
            ledger=table.ledger.with_newcomer(),
        )
        return _seated(known, len(table.names), self.after)


@dataclass(frozen=True)
class Returns(Entry):
    kind = "returns"
    phrases = ("{player} joins after {after}", "{player} joins")
    example = Joins.example
    about_hand = False

    player: Player
    after: Player | None = None

    def apply(self, table: Table[Any]) -> Table[Any]:
        if self.player not in table.seating.away:
            raise Impossible(
                f"{table.names[self.player]} is already seated. A newcomer needs another name."
            )
        return _seated(table, self.player, self.after)


@dataclass(frozen=True)
class Leaves(Entry):
    kind = "leaves"
    phrases = ("{player} leaves",)
    example = "Ben leaves"
    about_hand = False

    player: Player

    def apply(self, table: Table[Any]) -> Table[Any]:
        table.require_seated(self.player)
        return replace(table, seating=table.seating.left_by(self.player))


@dataclass(frozen=True)
class Pays(Entry):
    kind = "pays"
    phrases = ("{player} pays {other} {amount}",)
    example = "Ben pays Ann 3"
    about_hand = False

    player: Player
    other: Player
    amount: int

    @property
    def payment(self) -> Payment:
        return Payment(self.player, self.other, self.amount)

    def question(self, table: Table[Any]) -> str | None:
        owes, name = max(-table.ledger.owed[self.player], 0), table.names[self.player]
        if self.amount <= owes:
            return None
        return (
            f"{name} owes {counted(owes, 'coin') if owes else 'nothing'}. Did {name} really hand"
            f" {table.names[self.other]} {counted(self.amount, 'coin')}?"
        )

    def apply(self, table: Table[Any]) -> Table[Any]:
        if self.player == self.other:
            raise Impossible("Nobody can pay themselves. Name the player who gets the coins.")
        require_positive(self.amount)
        return replace(table, ledger=table.ledger.after(self.payment))


SEAT_ENTRIES = (Joins, Returns, Leaves)


def _seated(table: Table[Any], player: Player, after: Player | None) -> Table[Any]:
    most = table.game.seats[-1]
    if len(table.seating.seated) == most:
        raise Impossible(f"At most {most} can be seated. Someone must leave first.")
    if after is not None:
        table.require_seated(after)
    return replace(table, seating=table.seating.joined(player, after))
