"""The state of one hand of Hearts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.scoring.cards import HEARTS, SUIT_NAMES, Card
from companion.scoring.hand import Hand, Round
from companion.scoring.hearts.options import QUEEN_OF_SPADES, Pack, pack_for
from companion.scoring.hearts.points import LAST, QUEEN, Takings, prizes
from companion.scoring.names import Player
from companion.scoring.promises import Foul, Sighting
from companion.scoring.seating import left_of
from companion.scoring.words import listed

Trick = tuple[Sighting, ...]

PASSES = ("left", "right", "across", "none")


def taker_of(trick: Trick) -> Player:
    followed_suit = (play for play in trick if play.card.suit == trick[0].card.suit)
    return max(followed_suit, key=lambda play: play.card.rank).player


@dataclass(frozen=True, eq=False, kw_only=True)
class HeartsHand(Hand):
    outcomes: tuple[Takings, ...] = ()
    """Who took what in the end. Bare scores may leave several ways, all worth the same."""
    forfeits: tuple[Player, ...] = ()

    @property
    def pack(self) -> Pack:
        return pack_for(self.options)

    @property
    def deck(self) -> Sequence[Card]:
        return self.pack.cards

    @property
    def cards_each(self) -> int:
        return self.pack.suit_length

    @property
    def passing(self) -> str:
        return PASSES[(self.number - 1) % len(PASSES)]

    @property
    def finished(self) -> bool:
        return bool(self.outcomes or self.forfeits)

    @property
    def tricks(self) -> list[Trick]:
        """The completed ones."""
        plays = self.evidence.recorded
        return [plays[start : start + 4] for start in range(0, len(plays) - 3, 4)]

    @property
    def trick(self) -> Trick:
        """The cards of the trick under way."""
        return self.evidence.recorded[(self.trick_number - 1) * 4 :]

    @property
    def last_trick(self) -> Trick:
        """The last completed one, if any."""
        end = (self.trick_number - 1) * 4
        return self.evidence.recorded[end - 4 : end] if end else ()

    @property
    def last_taker(self) -> Player | None:
        return taker_of(self.last_trick) if self.last_trick else None

    @property
    def trick_number(self) -> int:
        return len(self.evidence.recorded) // 4 + 1

    @property
    def turn(self) -> Player | None:
        """Unknown until the opening card is down."""
        if trick := self.trick:
            return left_of(trick[-1].player, self.players)
        return self.last_taker

    @property
    def hearts_broken(self) -> bool:
        by_queen = self.options["queen-breaks-hearts"] == "on"
        cards = (play.card for play in self.evidence.recorded)
        return any(c.suit == HEARTS or (by_queen and c == QUEEN_OF_SPADES) for c in cards)

    @property
    def taken(self) -> Takings:
        """What the completed tricks have given to whom."""
        hearts, takers, tricks = [0, 0, 0, 0], dict[str, Player](), self.tricks
        counting = prizes(self.options)
        for trick in tricks:
            taker = taker_of(trick)
            hearts[taker] += sum(play.card.suit == HEARTS for play in trick)
            takers |= {play.card.code: taker for play in trick if play.card.code in counting}
        if LAST in counting and len(tricks) == self.cards_each:
            takers[LAST] = taker_of(tricks[-1])
        return Takings(tuple(hearts), takers)

    @property
    def can_finish_early(self) -> bool:
        return not self.finished and self.taken.is_complete(self.options)

    @property
    def queen_taker(self) -> Player | None:
        takers = {outcome.takers[QUEEN] for outcome in self.outcomes}
        return takers.pop() if len(takers) == 1 and not self.forfeits else None

    @property
    def slam_taker(self) -> Player | None:
        if self.forfeits or not self.outcomes:
            return None
        return self.outcomes[0].slam_taker(self.options)

    def score(self) -> Mapping[Player, int]:
        if self.forfeits:
            points = [self.pack.all_points * (player in self.forfeits) for player in self.players]
        elif self.outcomes:
            points = self.outcomes[0].points(self.options)
        else:
            return dict.fromkeys(self.players, 0)
        return {player: points[player] + self.fines.get(player, 0) for player in self.players}

    @property
    def headline(self) -> str:
        if self.forfeits:
            return f"{listed(self.names[player] for player in self.forfeits)} forfeited"
        if self.slam_taker is not None:
            return f"Grand Slam by {self.names[self.slam_taker]}"
        if self.queen_taker is not None:
            return f"{self.names[self.queen_taker]} took {QUEEN_OF_SPADES}"
        return ""

    @property
    def rounds(self) -> Sequence[Round]:
        rounds = [
            Round(f"Trick {number}, to {self.names[taker_of(trick)]}", trick)
            for number, trick in enumerate(self.tricks, 1)
        ]
        return [*rounds, Round(f"Trick {self.trick_number}", self.trick)] if self.trick else rounds

    @property
    def particulars(self) -> Mapping[str, str]:
        return {"pass": self.passing}

    def implies_player(self, play: Sighting) -> bool:
        return play != self.evidence.recorded[0]

    def foul_words(self, foul: Foul) -> str:
        cards = [play.card for play in self.evidence.recorded]
        trick = cards.index(foul.card) // 4
        did = {
            "revoke": f"threw {foul.card} on a {SUIT_NAMES[cards[trick * 4].suit]} in trick",
            "first-trick-penalty": f"threw {foul.card} on trick",
            "hearts-lead": f"led {foul.card}, before hearts were broken, to trick",
            "ace-lead": f"led {foul.card} to trick",
        }[foul.rule]
        proof = foul.proof.card
        if foul.proof.shown:
            then = f"showed {proof}"
        else:
            then = f"played {proof} in trick {cards.index(proof) // 4 + 1}"
        return f"{self.names[foul.player]} {did} {trick + 1}, but {then}."
