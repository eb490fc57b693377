"""What is known of the cards in one hand, and the fouls that it proves.

Some plays are legal only if the player lacks certain cards. Such a play is a promise, and it is
broken when one of those cards later comes from, or is shown by, that player.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.scoring.cards import Card
from companion.scoring.names import Player


class Sighting(NamedTuple):
    player: Player
    card: Card
    shown: bool = False


class Promise(NamedTuple):
    player: Player
    rule: str
    card: Card
    """The play that made the promise."""
    denies: frozenset[Card]


class Foul(NamedTuple):
    player: Player
    rule: str
    card: Card
    proof: Sighting


@dataclass(frozen=True, slots=True)
class Evidence:
    recorded: tuple[Sighting, ...] = ()
    """The cards that have left a player's hand, in order."""
    sightings: tuple[Sighting, ...] = ()
    """The first sight of each card, whether it was recorded or shown."""
    promises: tuple[Promise, ...] = ()

    def holder(self, card: Card) -> Player | None:
        return next((seen.player for seen in self.sightings if seen.card == card), None)

    def played_by(self, card: Card) -> Player | None:
        return next((play.player for play in self.recorded if play.card == card), None)

    def count_known(self, player: Player) -> int:
        return sum(seen.player == player for seen in self.sightings)

    def promises_of(self, player: Player) -> list[Promise]:
        return [promise for promise in self.promises if promise.player == player]

    def seeing(self, sighting: Sighting) -> "Evidence":
        is_new = self.holder(sighting.card) is None
        return Evidence(
            self.recorded if sighting.shown else (*self.recorded, sighting),
            (*self.sightings, sighting) if is_new else self.sightings,
            self.promises,
        )

    def promising(
        self, players: Iterable[Player], rule: str, card: Card, denies: Iterable[Card]
    ) -> "Evidence":
        # A card that is already down was in nobody's hand at the time.
        still_out = frozenset(denies).difference(play.card for play in self.recorded)
        made = (Promise(player, rule, card, still_out) for player in players)
        return replace(self, promises=(*self.promises, *made))

    def fouls(self) -> tuple[Foul, ...]:
        return tuple(
            Foul(promise.player, promise.rule, promise.card, proof)
            for promise in self.promises
            if (proof := self._proof(promise))
        )

    def _proof(self, promise: Promise) -> Sighting | None:
        for seen in self.sightings:
            if seen.player == promise.player and seen.card in promise.denies:
                return seen
        return None
