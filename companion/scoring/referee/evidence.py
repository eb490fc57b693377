"""What is known of the cards in one hand, and the fouls that it proves.

Some plays are legal only if the player lacks certain cards. Such a play is a promise, and it is
broken when one of those cards later comes from, or is shown by, that player.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player


class Sighting(NamedTuple):
    """A card that is known to be a player's, because they played or showed it."""

    player: Player
    card: Card
    shown: bool = False


class Promise(NamedTuple):
    """A play that is legal only if the player holds none of the cards in `denies`."""

    player: Player
    rule: str
    card: Card
    """The play that made the promise."""
    denies: frozenset[Card]


class Foul(NamedTuple):
    """A broken promise, with the first card that broke it."""

    player: Player
    rule: str
    card: Card
    proof: Sighting

    @property
    def key(self) -> str:
        """An id for the foul that is unique within its hand."""
        return f"{self.rule}-{self.card.code}"


@dataclass(frozen=True, slots=True)
class Evidence:
    """The cards seen and the promises made in one hand."""

    recorded: tuple[Sighting, ...] = ()
    """The cards that have been played, in order."""
    sightings: tuple[Sighting, ...] = ()
    """The first sighting of each card, whether it was played or shown."""
    promises: tuple[Promise, ...] = ()

    def holder(self, card: Card) -> Player | None:
        """Who is known to have been dealt a card."""
        return next((seen.player for seen in self.sightings if seen.card == card), None)

    def played_by(self, card: Card) -> Player | None:
        """Who played a card, if it has been recorded."""
        return next((play.player for play in self.recorded if play.card == card), None)

    def count_known(self, player: Player) -> int:
        """How many of a player's cards have been seen."""
        return sum(seen.player == player for seen in self.sightings)

    def promises_of(self, player: Player) -> list[Promise]:
        """The promises that one player has made."""
        return [promise for promise in self.promises if promise.player == player]

    def see(self, sighting: Sighting) -> "Evidence":
        """The evidence with one more card recorded or shown."""
        is_new = self.holder(sighting.card) is None
        return Evidence(
            self.recorded if sighting.shown else (*self.recorded, sighting),
            (*self.sightings, sighting) if is_new else self.sightings,
            self.promises,
        )

    def promise(
        self, players: Iterable[Player], rule: str, card: Card, denies: Iterable[Card]
    ) -> "Evidence":
        """The evidence with a promise from each of these players, made by playing `card`."""
        # A card that has already been played cannot be in anyone's hand.
        still_out = frozenset(denies).difference(play.card for play in self.recorded)
        made = (Promise(player, rule, card, still_out) for player in players)
        return replace(self, promises=(*self.promises, *made))

    def fouls(self) -> tuple[Foul, ...]:
        """The promises that are known to be broken."""
        return tuple(
            Foul(promise.player, promise.rule, promise.card, proof)
            for promise in self.promises
            if (proof := self._proof(promise))
        )

    @property
    def is_last_a_proof(self) -> bool:
        """Whether the card that was seen last breaks a promise."""
        player, card, _ = self.sightings[-1]
        return any(card in promise.denies for promise in self.promises_of(player))

    def _proof(self, promise: Promise) -> Sighting | None:
        for seen in self.sightings:
            if seen.player == promise.player and seen.card in promise.denies:
                return seen
        return None
