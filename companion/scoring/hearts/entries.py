"""The entries of Hearts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from companion.scoring.cards import Card
from companion.scoring.entry import Entry, Play, Result, Row
from companion.scoring.errors import Impossible
from companion.scoring.hearts.hand import HeartsHand
from companion.scoring.hearts.points import (
    PLAYERS,
    PRIZE_NAMES,
    Takings,
    prizes,
    takings_worth,
)
from companion.scoring.hearts.tricks import play_card
from companion.scoring.names import Player
from companion.scoring.table import Table
from companion.scoring.words import counted, listed


@dataclass(frozen=True)
class Plays(Play):
    """The first card is the named player's, and the others follow in turn."""

    def completed(self, table: Table[HeartsHand]) -> Self:
        return replace(self, player=table.current_hand().turn) if self.player is None else self

    def play(self, hand: HeartsHand, card: Card, index: int) -> HeartsHand:
        return play_card(hand, card, None if index else self.player)


@dataclass(frozen=True)
class Tally(Result):
    kind = "tally"
    phrases = ("tally : {rows}",)
    example = "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"

    @classmethod
    def of(cls, takings: Takings) -> Self:
        def marks(player: Player) -> tuple[str, ...]:
            return tuple(prize for prize in PRIZE_NAMES if takings.takers.get(prize) == player)

        return cls(tuple(Row(p, takings.hearts[p], marks(p)) for p in PLAYERS))

    def finish(self, hand: HeartsHand, rows: Mapping[Player, Row]) -> HeartsHand:
        hearts = tuple(rows[player].number for player in PLAYERS)
        if min(hearts) < 0:
            raise Impossible(
                "Nobody can take fewer than 0 hearts. For points, write scores: instead."
            )
        if sum(hearts) != hand.cards_each:
            raise Impossible(
                f"That makes {counted(sum(hearts), 'heart')}, and there are {hand.cards_each}."
                " Count them again."
            )
        return _finished(hand, [Takings(hearts, self._takers(hand))])

    def _takers(self, hand: HeartsHand) -> dict[str, Player]:
        counting, takers = prizes(hand.options), {}
        for row in self.rows:
            for mark in row.marks:
                name = PRIZE_NAMES.get(mark, mark)
                if mark not in counting:
                    raise Impossible(f"At this table {name} has no place in a tally. Leave it out.")
                if mark in takers:
                    raise Impossible(f"Only one player can take {name}. Mark it once.")
                takers[mark] = row.player
        if missing := [PRIZE_NAMES[prize] for prize in counting if prize not in takers]:
            raise Impossible(f"Say who took {listed(missing)}.")
        return takers


@dataclass(frozen=True)
class Scores(Result):
    kind = "scores"
    phrases = ("scores : {rows}",)
    example = "scores: Ann 15, Ben 6, Cat 4, Dan 1"

    def finish(self, hand: HeartsHand, rows: Mapping[Player, Row]) -> HeartsHand:
        numbers = self.plain_numbers(rows)
        points = [numbers[player] for player in PLAYERS]
        if outcomes := list(takings_worth(points, hand.options)):
            return _finished(hand, outcomes)
        raise Impossible(
            f"No sharing of the cards gives {', '.join(map(str, points))}: {_flaw(hand, points)}"
        )


@dataclass(frozen=True)
class Forfeits(Entry):
    kind = "forfeits"
    phrases = ("{player} forfeits",)
    example = "Ben forfeits"

    player: Player

    def apply(self, table: Table[HeartsHand]) -> Table[HeartsHand]:
        hand = table.latest_hand()
        if self.player in hand.forfeits:
            raise Impossible(
                f"{table.names[self.player]} has already forfeited hand {hand.number}. A fine can"
                " be added instead."
            )
        forfeits = (*hand.forfeits, self.player)
        return table.with_hand(replace(hand.ruling_on(self.player), forfeits=forfeits))


def hearts_worked_out(hand: HeartsHand, given: Mapping[Player, int]) -> tuple[int, ...] | None:
    """Everyone's hearts, if the counts given leave no doubt about the others."""
    rest, blanks = hand.cards_each - sum(given.values()), len(PLAYERS) - len(given)
    if blanks > 1 and rest > 0:
        return None
    return tuple(given.get(player, max(rest, 0)) for player in PLAYERS)


def _finished(hand: HeartsHand, outcomes: list[Takings]) -> HeartsHand:
    taken = hand.taken
    if fitting := tuple(outcome for outcome in outcomes if outcome.includes(taken)):
        return replace(hand, outcomes=fitting, followed=False)
    so_far = []
    for player, hearts in enumerate(taken.hearts):
        took = [counted(hearts, "heart")] if hearts else []
        took += [PRIZE_NAMES[prize] for prize, taker in taken.takers.items() if taker == player]
        so_far += [f"{hand.names[player]} {listed(took)}"] if took else []
    raise Impossible(
        f"The tricks recorded already give {', '.join(so_far)}. Count again, or mend them."
    )


def _flaw(hand: HeartsHand, points: list[int]) -> str:
    total = hand.cards_each + sum(prizes(hand.options).values())
    if sum(points) != total:
        return (
            f"they add up to {sum(points)}, and a hand with no Grand Slam has {total}. Count again."
        )
    if max(points) >= hand.pack.slam_points:
        return "that is either a Grand Slam or a forfeit. Give a tally, or say who forfeits."
    if max(points) < hand.pack.queen_points:
        return f"nobody has the {hand.pack.queen_points} points of Q♠. Count again."
    return "the cards cannot fall that way. Count again, or give a tally."
