"""Who sits where, and whose deal it is."""

from dataclasses import dataclass

from companion.scoring.basics.names import Player


@dataclass(frozen=True, slots=True)
class Seating:
    """The seats of a table between hands."""

    ring: tuple[Player, ...]
    """All the players, clockwise. A player who has left keeps their place, in case they return."""
    away: frozenset[Player] = frozenset()
    last_dealer: Player | None = None
    named_dealer: Player | None = None

    @property
    def seated(self) -> tuple[Player, ...]:
        """The players who would be dealt in, clockwise."""
        return tuple(player for player in self.ring if player not in self.away)

    @property
    def next_dealer(self) -> Player | None:
        """The player named to deal, or else the next seated player after the last dealer."""
        if self.named_dealer is not None and self.named_dealer not in self.away:
            return self.named_dealer
        start = 0 if self.last_dealer is None else self.ring.index(self.last_dealer) + 1
        in_turn = self.ring[start:] + self.ring[:start]
        return next((player for player in in_turn if player not in self.away), None)

    def seat(self, player: Player, after: Player | None) -> "Seating":
        """Seat a player left of `after`. With None, use their old seat, or a new one at the end."""
        ring, last_dealer = list(self.ring), self.last_dealer
        if after is not None:
            if player in ring:
                neighbour = ring[ring.index(player) - 1]
                if player == last_dealer and after != neighbour:
                    last_dealer = neighbour  # The deal goes on from the seat, not from the person.
                ring.remove(player)
            ring.insert(ring.index(after) + 1, player)
        elif player not in ring:
            ring.append(player)
        return Seating(tuple(ring), self.away - {player}, last_dealer, self.named_dealer)


def left_of(player: Player, players: tuple[Player, ...]) -> Player:
    """The next player clockwise."""
    return players[(players.index(player) + 1) % len(players)]
