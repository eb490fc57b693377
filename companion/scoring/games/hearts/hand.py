"""The state of one hand of Hearts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.scoring.basics.cards import HEARTS, Card
from companion.scoring.basics.names import Player
from companion.scoring.games.hearts.options import QUEEN_OF_SPADES, Pack, pack_for
from companion.scoring.games.hearts.points import LAST, QUEEN, Takings, prizes
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.hand import Hand, Round
from companion.scoring.table.seating import left_of

Trick = tuple[Sighting, ...]


def taker_of(trick: Trick) -> Player:
    """Who played the highest card of the suit led."""
    followed_suit = (play for play in trick if play.card.suit == trick[0].card.suit)
    return max(followed_suit, key=lambda play: play.card.rank).player


@dataclass(frozen=True, eq=False, kw_only=True)
class HeartsHand(Hand):
    """A hand of tricks, which ends with its last card, a result or a forfeit."""

    outcomes: tuple[Takings, ...] = ()
    """Who took what. A Scores entry may allow several outcomes, which all give the same points."""
    written: tuple[int, ...] = ()
    """Each player's points, if the hand was kept as written and so is unchecked."""
    forfeits: tuple[Player, ...] = ()

    @property
    def pack(self) -> Pack:
        """The cards in play, and how many points they are worth."""
        return pack_for(self.options, len(self.players))

    @property
    def deck(self) -> Sequence[Card]:
        return self.pack.cards

    @property
    def cards_each(self) -> int:
        return self.pack.cards_each

    @property
    def passing(self) -> str:
        """Which way cards are passed before this hand."""
        return self.passes[0]

    @property
    def finished(self) -> bool:
        return bool(self.outcomes or self.written or self.forfeits)

    @property
    def tricks(self) -> list[Trick]:
        """The completed tricks."""
        plays, size = self.evidence.recorded, len(self.players)
        return [plays[end - size : end] for end in range(size, len(plays) + 1, size)]

    @property
    def trick(self) -> Trick:
        """The cards of the trick under way."""
        return self.evidence.recorded[(self.trick_number - 1) * len(self.players) :]

    @property
    def last_trick(self) -> Trick:
        """The last completed trick, if any."""
        end = (self.trick_number - 1) * len(self.players)
        return self.evidence.recorded[end - len(self.players) : end] if end else ()

    @property
    def last_taker(self) -> Player | None:
        """Who took the last completed trick."""
        return taker_of(self.last_trick) if self.last_trick else None

    @property
    def trick_number(self) -> int:
        """The number of the trick under way, from 1."""
        return len(self.evidence.recorded) // len(self.players) + 1

    @property
    def turn(self) -> Player | None:
        """Who plays next. None until the opening card has been played."""
        if trick := self.trick:
            return left_of(trick[-1].player, self.players)
        return self.last_taker

    @property
    def hearts_broken(self) -> bool:
        """Whether a heart may be led freely."""
        by_queen = self.options["queen-breaks-hearts"] == "on"
        cards = (play.card for play in self.evidence.recorded)
        return any(c.suit == HEARTS or (by_queen and c == QUEEN_OF_SPADES) for c in cards)

    @cached_property
    def taken(self) -> Takings:
        """The hearts and prizes that each player has taken in the completed tricks."""
        hearts, takers, tricks = [0] * len(self.players), dict[str, Player](), self.tricks
        counting = self.prizes
        for trick in tricks:
            taker = taker_of(trick)
            hearts[taker] += sum(play.card.suit == HEARTS for play in trick)
            takers |= {play.card.code: taker for play in trick if play.card.code in counting}
        if LAST in counting and len(tricks) == self.cards_each:
            takers[LAST] = taker_of(tricks[-1])
        return Takings(tuple(hearts), takers)

    @property
    def can_finish_early(self) -> bool:
        """Whether every card that counts has been taken, though tricks remain."""
        return not self.finished and self.taken.is_complete(self.options)

    @property
    def queen_taker(self) -> Player | None:
        """Who took Q♠, if the result leaves no doubt."""
        takers = {outcome.takers[QUEEN] for outcome in self.outcomes}
        return takers.pop() if len(takers) == 1 and not self.forfeits else None

    @property
    def slam_taker(self) -> Player | None:
        """Who made a Grand Slam, if anyone did."""
        if self.forfeits or not self.outcomes:
            return None
        return self.outcomes[0].slam_taker(self.options)

    @property
    def is_checked(self) -> bool:
        return not self.written

    @property
    def prizes(self) -> Mapping[str, int]:
        """The points of each prize at this table: Q♠, and perhaps J♦ and the last trick."""
        return prizes(self.options)

    @property
    def has_choice(self) -> bool:
        """Whether the hand is a Grand Slam whose taker chooses to give or subtract the points."""
        return self.options["slam"] == "choose" and self.slam_taker is not None

    @property
    def is_slam_given(self) -> bool:
        """Whether the hand is a Grand Slam whose points went to the other players."""
        return self.slam_taker is not None and self.outcomes[0].gives_slam(self.options)

    @property
    def is_subtracted(self) -> bool:
        """Whether the taker of a Grand Slam chose to subtract it."""
        return self.has_choice and self.outcomes[0].subtracted

    @property
    def points(self) -> list[int]:
        """Each player's points before fines. The list is empty until the hand is finished."""
        if self.forfeits:
            return [self.pack.all_points * (player in self.forfeits) for player in self.players]
        return self.outcomes[0].points(self.options) if self.outcomes else list(self.written)

    @property
    def counted(self) -> Mapping[Player, int]:
        as_given = tuple(replace(outcome, subtracted=False) for outcome in self.outcomes)
        return dict(enumerate(replace(self, outcomes=as_given).points))

    def score(self) -> Mapping[Player, int]:
        if not (points := self.points):
            return dict.fromkeys(self.players, 0)
        return {player: points[player] + self.fines.get(player, 0) for player in self.players}

    @property
    def rounds(self) -> Sequence[Round]:
        rounds = [Round(n, trick, taker_of(trick)) for n, trick in enumerate(self.tricks, 1)]
        return [*rounds, Round(self.trick_number, self.trick)] if self.trick else rounds

    def next_to_play(self, held: Sequence[Sequence[Card]]) -> tuple[Player, Card | None]:
        opening = self.pack.opening_card
        if self.turn is None:
            return next(p for p in self.players if opening in held[p]), opening
        return self.turn, None

    def implies_player(self, play: Sighting) -> bool:
        return play != self.evidence.recorded[0]
