"""Working out points from who took which cards, and who took which cards from points."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Options
from companion.scoring.games.hearts.options import (
    JACK_OF_DIAMONDS,
    JACK_POINTS,
    QUEEN_OF_SPADES,
    pack_for,
)

# A prize is anything besides a heart that scores. These are the prizes' marks in a tally.
QUEEN, JACK, LAST = QUEEN_OF_SPADES.code, JACK_OF_DIAMONDS.code, "last"
PRIZE_NAMES = {QUEEN: str(QUEEN_OF_SPADES), JACK: str(JACK_OF_DIAMONDS), LAST: "the last trick"}


def prizes(options: Options) -> dict[str, int]:
    """The points of each prize that scores under these options, by the prize's mark."""
    pack = pack_for(options)
    jack_points = JACK_POINTS if options["jack-of-diamonds"] == "on" else 0
    worth = {QUEEN: pack.queen_points, JACK: jack_points, LAST: pack.last_trick_points}
    return {prize: points for prize, points in worth.items() if points}


@dataclass(frozen=True)
class Takings:
    """How many hearts each player took, and who took each prize."""

    hearts: tuple[int, ...]
    takers: Mapping[str, Player] = field(default_factory=dict)
    """Who took each prize."""
    subtracted: bool = False
    """Whether the taker of a Grand Slam, given the choice, subtracted it."""

    def is_complete(self, options: Options) -> bool:
        """Whether every heart and prize has a taker."""
        all_hearts = sum(self.hearts) == pack_for(options).hearts
        return all_hearts and self.takers.keys() == prizes(options).keys()

    def includes(self, earlier: "Takings") -> bool:
        """Whether each player has at least the hearts and prizes that they have in `earlier`."""
        kept_hearts = all(
            now >= then for now, then in zip(self.hearts, earlier.hearts, strict=True)
        )
        return kept_hearts and earlier.takers.items() <= self.takers.items()

    def slam_taker(self, options: Options) -> Player | None:
        """Who took every heart and Q♠, if anyone did."""
        taker = self.takers.get(QUEEN)
        has_all = taker is not None and self.hearts[taker] == pack_for(options).hearts
        return taker if has_all else None

    def gives_slam(self, options: Options) -> bool:
        """Whether a Grand Slam's points go to the others, and do not come off its taker's."""
        return not self.subtracted and options["slam"] != "subtract"

    def face_value(self, options: Options) -> list[int]:
        """Each player's points for their hearts and prizes, before any Grand Slam is scored."""
        points, worth = list(self.hearts), prizes(options)
        for prize, taker in self.takers.items():
            points[taker] += worth[prize]
        return points

    def points(self, options: Options) -> list[int]:
        """Each player's points, with any Grand Slam scored."""
        points, taker = self.face_value(options), self.slam_taker(options)
        if taker is None:
            return points
        slam = pack_for(options).slam_points
        to_taker, to_others = (-slam, slam) if self.gives_slam(options) else (-2 * slam, 0)
        return [n + (to_taker if player == taker else to_others) for player, n in enumerate(points)]


def takings_worth(points: list[int], options: Options) -> Iterator[Takings]:
    """Every distribution of the hearts and prizes that scores exactly these points."""
    counting, all_hearts = prizes(options), pack_for(options).hearts
    moved = sum(points) - all_hearts - sum(counting.values())
    if moved not in (pack_for(options).slam_points * slams for slams in (0, len(points) - 2, -2)):
        return  # Only a Grand Slam, added or subtracted, changes what a hand adds up to.
    players = range(len(points))
    for chosen in product(players, repeat=len(counting)):
        takers = dict(zip(counting, chosen, strict=True))
        from_prizes = Takings((0,) * len(points), takers).face_value(options)
        the_rest = tuple(total - part for total, part in zip(points, from_prizes, strict=True))
        slam = tuple(all_hearts if player == takers[QUEEN] else 0 for player in players)
        subtracting = [(slam, True)] if options["slam"] == "choose" else []
        for hearts, subtracted in dict.fromkeys([(the_rest, False), (slam, False), *subtracting]):
            takings = Takings(hearts, takers, subtracted)
            possible = min(hearts) >= 0 and takings.is_complete(options)
            if possible and takings.points(options) == points:
                yield takings
