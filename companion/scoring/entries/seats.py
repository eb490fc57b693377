"""The entries for joining and leaving a table, in any game whose players may change."""

from dataclasses import dataclass, replace

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player, with_name
from companion.scoring.table.entry import Entry, Slots
from companion.scoring.table.state import Table


@dataclass(frozen=True)
class Joins(Entry):
    """A newcomer sits down, and gets the next player number."""

    kind = "joins"
    phrases = ("{name} joins after {after}", "{name} joins")
    slots = Slots(name="name", after="after")
    example = "Eve joins after Cat"
    about_hand = False

    name: str
    after: Player | None = None

    def apply(self, table: Table) -> Table:
        known = replace(
            table,
            names=with_name(table.names, self.name),
            totals=(*table.totals, 0),
            ledger=replace(table.ledger, owed=(*table.ledger.owed, 0)),
        )
        return _seat(known, len(table.names), self.after)


@dataclass(frozen=True)
class Returns(Entry):
    """Someone who had left sits down again."""

    kind = "returns"
    phrases = ("{player} joins after {after}", "{player} joins")
    slots = Slots(player="player", after="after")
    example = Joins.example
    about_hand = False

    player: Player
    after: Player | None = None

    def apply(self, table: Table) -> Table:
        if self.player not in table.seating.away:
            raise Impossible(
                f"{table.names[self.player]} is already seated. A newcomer needs another name.",
                code="already-seated",
            )
        return _seat(table, self.player, self.after)


@dataclass(frozen=True)
class Leaves(Entry):
    """A player leaves the table. Their balance and their seat are kept in case they return."""

    kind = "leaves"
    phrases = ("{player} leaves",)
    slots = Slots(player="player")
    example = "Ben leaves"
    about_hand = False

    player: Player

    def apply(self, table: Table) -> Table:
        table.require_seated(self.player)
        away = table.seating.away | {self.player}
        return replace(table, seating=replace(table.seating, away=away))


SEAT_ENTRIES = (Joins, Returns, Leaves)


def _seat(table: Table, player: Player, after: Player | None) -> Table:
    most = table.ruleset.seats[-1]
    if len(table.seating.seated) == most:
        raise Impossible(
            f"At most {most} can be seated. Someone must leave first.", code="player-count"
        )
    if after is not None:
        table.require_seated(after)
    return replace(table, seating=table.seating.seat(player, after))
