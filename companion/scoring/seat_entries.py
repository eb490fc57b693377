"""The entries for coming and going, in any game whose players may change."""

from dataclasses import dataclass, replace
from typing import Any

from companion.scoring.entry import Entry
from companion.scoring.errors import Impossible
from companion.scoring.names import Player, with_name
from companion.scoring.table import Table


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


SEAT_ENTRIES = (Joins, Returns, Leaves)


def _seated(table: Table[Any], player: Player, after: Player | None) -> Table[Any]:
    most = table.game.seats[-1]
    if len(table.seating.seated) == most:
        raise Impossible(f"At most {most} can be seated. Someone must leave first.")
    if after is not None:
        table.require_seated(after)
    return replace(table, seating=table.seating.joined(player, after))
