"""From who took what to points, and back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from companion.scoring.entry import LAST_TRICK
from companion.scoring.hearts.options import (
    JACK_OF_DIAMONDS,
    JACK_POINTS,
    QUEEN_OF_SPADES,
    jack_counts,
    pack_for,
)
from companion.scoring.names import Player
from companion.scoring.options import Options

PLAYERS = (0, 1, 2, 3)

# The prizes, named as a tally names them.
QUEEN, JACK, LAST = QUEEN_OF_SPADES.code, JACK_OF_DIAMONDS.code, LAST_TRICK
PRIZE_NAMES = {QUEEN: str(QUEEN_OF_SPADES), JACK: str(JACK_OF_DIAMONDS), LAST: "the last trick"}


def prizes(options: Options) -> dict[str, int]:
    """What counts besides the hearts, and for how much."""
    pack = pack_for(options)
    jack_points = JACK_POINTS if jack_counts(options) else 0
    worth = {QUEEN: pack.queen_points, JACK: jack_points, LAST: pack.last_trick_points}
    return {prize: points for prize, points in worth.items() if points}


@dataclass(frozen=True)
class Takings:
    hearts: tuple[int, ...] = (0, 0, 0, 0)
    takers: Mapping[str, Player] = field(default_factory=dict)
    """By prize."""

    def is_complete(self, options: Options) -> bool:
        all_hearts = sum(self.hearts) == pack_for(options).suit_length
        return all_hearts and self.takers.keys() == prizes(options).keys()

    def includes(self, earlier: "Takings") -> bool:
        kept_hearts = all(
            now >= then for now, then in zip(self.hearts, earlier.hearts, strict=True)
        )
        return kept_hearts and earlier.takers.items() <= self.takers.items()

    def slam_taker(self, options: Options) -> Player | None:
        taker = self.takers.get(QUEEN)
        has_all = taker is not None and self.hearts[taker] == pack_for(options).suit_length
        return taker if has_all else None

    def face_value(self, options: Options) -> list[int]:
        """The points as they lie, before any Grand Slam."""
        points, worth = list(self.hearts), prizes(options)
        for prize, taker in self.takers.items():
            points[taker] += worth[prize]
        return points

    def points(self, options: Options) -> list[int]:
        points, taker = self.face_value(options), self.slam_taker(options)
        if taker is None:
            return points
        slam = pack_for(options).slam_points
        to_taker, to_others = (-slam, slam) if options["slam"] == "give" else (-2 * slam, 0)
        return [n + (to_taker if player == taker else to_others) for player, n in enumerate(points)]


def takings_worth(points: list[int], options: Options) -> Iterator[Takings]:
    """Every sharing of the cards that scores exactly these points."""
    counting, all_hearts = prizes(options), pack_for(options).suit_length
    for chosen in product(PLAYERS, repeat=len(counting)):
        takers = dict(zip(counting, chosen, strict=True))
        from_prizes = Takings(takers=takers).face_value(options)
        the_rest = tuple(total - part for total, part in zip(points, from_prizes, strict=True))
        slam = tuple(all_hearts if player == takers[QUEEN] else 0 for player in PLAYERS)
        for hearts in {the_rest, slam}:
            takings = Takings(hearts, takers)
            possible = min(hearts) >= 0 and takings.is_complete(options)
            if possible and takings.points(options) == points:
                yield takings
