"""Turning the numbers that people count at the end of a hand into entries."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import listed
from companion.scoring.games.hearts.entries import Scores, Subtracts, Tally, Written
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.points import PRIZE_NAMES, QUEEN, Takings, takings_worth
from companion.scoring.table.entry import Entry


@dataclass(frozen=True)
class Count:
    """The points that some players counted for hearts and Q♠, and who took which prize.

    If one player has all the points, that is a Grand Slam. The player marked with Q♠ may give just
    their hearts. Points from a paper sheet, which include J♦ or a Grand Slam, are accepted too.
    """

    numbers: Mapping[Player, int]
    takers: Mapping[str, Player] = field(default_factory=dict)
    subtracts: bool = False

    @classmethod
    def of(cls, hand: HeartsHand) -> Self:
        """The count that gives a hand's result or, if it has none, the prizes taken so far."""
        if hand.written:
            return cls(dict(enumerate(hand.written)))
        if not hand.outcomes:
            return cls({}, hand.taken.takers)
        taken = hand.outcomes[0]
        queen = Takings(taken.hearts, {QUEEN: taken.takers[QUEEN]})
        known = {
            p: taker
            for p, taker in taken.takers.items()
            if p != QUEEN or hand.queen_taker is not None
        }
        numbers = dict(enumerate(queen.face_value(hand.options)))
        if (shooter := hand.slam_taker) is not None:  # Nobody else counts anything.
            numbers = {shooter: numbers[shooter]}
        return cls(numbers, known, hand.is_subtracted)

    def entries(self, hand: HeartsHand) -> tuple[Entry, ...]:
        """The entries for this count: a Tally if it is certain who took what, or else Scores."""
        numbers = self._all_numbers(hand)
        if (taker := self.takers.get(QUEEN)) is not None and taker not in self.numbers:
            self._require_room_for_the_queen(hand, numbers[taker])
        missing = [PRIZE_NAMES[p] for p in hand.prizes if p != QUEEN and p not in self.takers]
        as_on_paper = len(self.numbers) == len(numbers) and any(
            takings_worth(numbers, hand.options)
        )
        if missing and not as_on_paper:
            raise Impossible(f"Say who took {listed(missing)}.", code="wrong-marks")
        ways = [] if missing else self._ways(hand, numbers)
        if len(ways := [way for way in ways if way.includes(hand.taken)] or ways) != 1:
            return (Scores.from_numbers(self._points(hand)),)
        taker = ways[0].slam_taker(hand.options)
        return (
            Tally.of(ways[0]),
            *([Subtracts(taker)] if taker is not None and self.subtracts else []),
        )

    def as_counted(self, hand: HeartsHand) -> Entry:
        """An entry that keeps the points as they were counted: unchecked, if they cannot be."""
        points = self._points(hand)
        return (Scores if any(takings_worth(points, hand.options)) else Written).from_numbers(
            points
        )

    def _all_numbers(self, hand: HeartsHand) -> list[int]:
        """Each player's number, with Q♠ added in and the blanks worked out."""
        queen, numbers = hand.pack.queen_points, dict(self.numbers)
        if (taker := self.takers.get(QUEEN)) in numbers and 0 <= numbers[taker] < queen:
            numbers[taker] += queen
        rest = hand.pack.slam_points - sum(numbers.values())
        if rest > 0 and len(hand.players) - len(numbers) > 1:
            raise Impossible(
                "Give the points of all the players but one. The last is worked out.",
                code="player-missing",
            )
        return [numbers.get(player, max(rest, 0)) for player in hand.players]

    def _require_room_for_the_queen(self, hand: HeartsHand, left: int) -> None:
        if left < hand.pack.queen_points:
            raise Impossible(
                f"The other numbers leave {left} for whoever has Q♠, which alone is"
                f" {hand.pack.queen_points}. Count again, or move Q♠.",
                code="wrong-marks",
            )

    def _ways(self, hand: HeartsHand, numbers: list[int]) -> list[Takings]:
        """Each way in which the hearts and Q♠ could make these numbers."""
        queen, ways = hand.pack.queen_points, []
        for taker in [self.takers[QUEEN]] if QUEEN in self.takers else hand.players:
            hearts = tuple(n - queen * (player == taker) for player, n in enumerate(numbers))
            takings = Takings(hearts, {**self.takers, QUEEN: taker})
            ways += [takings] if min(hearts) >= 0 and takings.is_complete(hand.options) else []
        return ways

    def _points(self, hand: HeartsHand) -> list[int]:
        others = {prize: taker for prize, taker in self.takers.items() if prize != QUEEN}
        return Takings(tuple(self._all_numbers(hand)), others).face_value(hand.options)
