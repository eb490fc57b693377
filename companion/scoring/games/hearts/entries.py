"""The entries of Hearts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.options import Options
from companion.scoring.basics.words import counted, listed
from companion.scoring.entries.common import Ruling
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import pack_for
from companion.scoring.games.hearts.points import (
    PRIZE_NAMES,
    Takings,
    prizes,
    takings_worth,
)
from companion.scoring.games.hearts.tricks import play_card
from companion.scoring.table.entry import Entry, HandEntry, Play, Result, ResultRow, Slots
from companion.scoring.table.state import Table


@dataclass(frozen=True)
class Plays(Play[HeartsHand]):
    """Cards played in turn. The named player plays the first, and the next players the rest."""

    def complete(self, table: Table) -> Self:
        if self.player is not None:
            return self
        return replace(self, player=HeartsHand.narrow(table.current_hand()).turn)

    def play(self, hand: HeartsHand, index: int, names: Names) -> HeartsHand:
        return play_card(hand, self.cards[index], None if index else self.player, names)


@dataclass(frozen=True)
class Tally(Result[HeartsHand]):
    """Each player's hearts, with a mark for each prize that they took."""

    kind = "tally"
    phrases = ("tally : {rows}",)
    example = "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1"

    @classmethod
    def of(cls, takings: Takings) -> Self:
        """The tally that says who took what."""

        def marks(player: Player) -> tuple[str, ...]:
            return tuple(prize for prize in PRIZE_NAMES if takings.takers.get(prize) == player)

        return cls(tuple(ResultRow(p, hearts, marks(p)) for p, hearts in enumerate(takings.hearts)))

    def finish(self, hand: HeartsHand, names: Names) -> HeartsHand:
        hearts = tuple(row.number for row in sorted(self.rows))
        if min(hearts) < 0:
            raise Impossible(
                "Nobody can take fewer than 0 hearts. For points, write scores: instead.",
                code="wrong-hearts",
            )
        if sum(hearts) != hand.pack.hearts:
            raise Impossible(
                f"That makes {counted(sum(hearts), 'heart')}, and there are {hand.pack.hearts}."
                " Count them again.",
                code="wrong-hearts",
            )
        return _finish(hand, [Takings(hearts, self._takers(hand))], names)

    def support(self, table: Table) -> int | None:
        """0 if this is the tally that the app writes to finish a hand early, and otherwise None."""
        if table.open_hand is None:
            return None
        hand = HeartsHand.narrow(table.open_hand)
        is_the_apps = hand.can_finish_early and sorted(self.rows) == list(self.of(hand.taken).rows)
        return 0 if is_the_apps else None

    def rework(self, table: Table, support: int | None) -> Entry | None:
        """Recompute a tally that the app wrote, or drop it if the tricks no longer give one."""
        hand = HeartsHand.narrow(table.latest_hand())
        if support is None or not hand.evidence.recorded:
            return super().rework(table, support)
        return self.of(hand.taken) if hand.can_finish_early else None

    def _takers(self, hand: HeartsHand) -> dict[str, Player]:
        counting, takers = prizes(hand.options), {}
        for row in self.rows:
            for mark in row.marks:
                name = PRIZE_NAMES.get(mark, mark)
                if mark not in counting:
                    raise Impossible(
                        f"At this table {name} does not count. Leave it out.",
                        code="wrong-marks",
                    )
                if mark in takers:
                    raise Impossible(
                        f"Only one player can take {name}. Mark it once.", code="wrong-marks"
                    )
                takers[mark] = row.player
        if missing := [PRIZE_NAMES[prize] for prize in counting if prize not in takers]:
            raise Impossible(f"Say who took {listed(missing)}.", code="wrong-marks")
        return takers


@dataclass(frozen=True)
class Scores(Result[HeartsHand]):
    """Each player's points. They are accepted only if the cards could give exactly those."""

    kind = "scores"
    phrases = ("scores : {rows}",)
    example = "scores: Ann 15, Ben 6, Cat 4, Dan 1"

    def finish(self, hand: HeartsHand, names: Names) -> HeartsHand:
        numbers = self.plain_numbers()
        points = [numbers[player] for player in hand.players]
        if outcomes := list(takings_worth(points, hand.options)):
            return _finish(hand, outcomes, names)
        raise Impossible(why_impossible(points, hand.options), code="impossible-scores")


@dataclass(frozen=True)
class Written(Result[HeartsHand]):
    """A whole hand from a paper sheet, whose points are kept whatever they add up to."""

    kind = "written"
    phrases = ("written : {rows}",)
    example = "written: Ann 7, Ben 7, Cat 6, Dan 6"
    reserves_words = False

    def apply(self, table: Table) -> Table:
        table.require_between_hands("keeping one as written")
        return super().apply(table)

    def finish(self, hand: HeartsHand, names: Names) -> HeartsHand:
        numbers = self.plain_numbers()
        return replace(hand, written=tuple(numbers[p] for p in hand.players), by_result=True)


@dataclass(frozen=True)
class Subtracts(HandEntry[HeartsHand]):
    """The taker of a Grand Slam subtracts its points, if the table's options give that choice."""

    kind = "subtracts"
    phrases = ("{player} subtracts",)
    slots = Slots(player="player")
    example = "Ann subtracts"
    gives_result = True
    reserves_words = False

    player: Player

    def apply_to(self, hand: HeartsHand, table: Table) -> HeartsHand:
        if hand.options["slam"] != "choose":
            raise Impossible(
                "At this table, whoever shoots the moon has no choice. Allow it in the house"
                " rules.",
                code="option-off",
            )
        if hand.slam_taker != self.player or hand.is_subtracted:
            raise Impossible(
                f"{table.names[self.player]} has no moon left to take off in hand"
                f" {hand.number}. Check the name and the result.",
                code="nothing-to-subtract",
            )
        return replace(hand, outcomes=tuple(replace(o, subtracted=True) for o in hand.outcomes))

    def rework(self, table: Table, support: int | None) -> Entry | None:
        """Drop the entry unless its player still has a Grand Slam to subtract."""
        hand = HeartsHand.narrow(table.latest_hand())
        return self if hand.slam_taker == self.player and not hand.is_subtracted else None


@dataclass(frozen=True)
class Forfeits(Ruling[HeartsHand]):
    """A ruling: the player scores all the hand's penalty points, and the others none."""

    kind = "forfeits"
    phrases = ("{player} forfeits",)
    slots = Slots(player="player")
    example = "Ben forfeits"

    def apply_to(self, hand: HeartsHand, table: Table) -> HeartsHand:
        if self.player in hand.forfeits:
            raise Impossible(
                f"{table.names[self.player]} has already forfeited hand {hand.number}. A fine can"
                " be added instead.",
                code="already-forfeited",
            )
        return replace(hand.rule_on(self.player), forfeits=(*hand.forfeits, self.player))


def _finish(hand: HeartsHand, outcomes: list[Takings], names: Names) -> HeartsHand:
    """End a hand with the outcomes that agree with its recorded tricks. Refuses if none does."""
    taken = hand.taken
    if fitting := tuple(outcome for outcome in outcomes if outcome.includes(taken)):
        return replace(hand, outcomes=fitting, by_result=True)
    so_far: dict[Player, str] = {}
    for player, hearts in enumerate(taken.hearts):
        took = [counted(hearts, "heart")] if hearts else []
        took += [PRIZE_NAMES[prize] for prize, taker in taken.takers.items() if taker == player]
        so_far |= {player: f"{names[player]} {listed(took)}"} if took else {}
    has, needs = (takings.face_value(hand.options) for takings in (outcomes[0], taken))
    raise Impossible(
        f"The tricks already give {', '.join(so_far.values())}. Count again, or correct them.",
        code="against-the-tricks",
        player=min(so_far, key=lambda player: has[player] - needs[player]),
    )


def why_impossible(points: Sequence[int], options: Options) -> str:
    """Explain why the cards cannot give these points, and what the players should do."""
    return f"The points cannot be {', '.join(map(str, points))}: {_flaw(points, options)}"


def _flaw(points: Sequence[int], options: Options) -> str:
    pack = pack_for(options)
    total = pack.hearts + sum(prizes(options).values())
    if sum(points) != total:
        return f"they add up to {sum(points)}, and a hand has {total}. Count again."
    if max(points) >= pack.slam_points:
        return "that is either a moon or a forfeit. Say who took Q♠, or who forfeits."
    if max(points) < pack.queen_points:
        return f"nobody has the {pack.queen_points} points of Q♠. Count again."
    return "the cards cannot fall that way. Count again, or say who took Q♠."
