"""The state of one group playing one game. Every change makes a new state."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Generic, Self, TypeVar, cast

from companion.scoring.chain import Chain
from companion.scoring.errors import Impossible
from companion.scoring.game import Game
from companion.scoring.hand import Hand
from companion.scoring.ledger import Ledger, net, shifted
from companion.scoring.names import Names, Player
from companion.scoring.options import Options
from companion.scoring.seating import Seating
from companion.scoring.words import listed

H = TypeVar("H", bound=Hand)


@dataclass(frozen=True, eq=False, slots=True)
class Table(Generic[H]):
    game: Game
    names: Names
    options: Options
    seating: Seating
    totals: tuple[int, ...]
    ledger: Ledger
    hands: Chain[H] = field(default_factory=Chain)
    deals: int = 0

    @classmethod
    def set_up(cls, game: Game, names: Names, options: Options) -> Self:
        zeros = (0,) * len(names)
        return cls(game, names, options, Seating(tuple(range(len(names)))), zeros, Ledger(zeros))

    @property
    def open_hand(self) -> H | None:
        hand = self.hands.last
        return hand if hand and not hand.finished else None

    @property
    def hand_before(self) -> H | None:
        """The one before the latest."""
        return self.hands.pop().last

    @property
    def last_finished(self) -> H | None:
        return self.hand_before if self.open_hand else self.hands.last

    @property
    def current_number(self) -> int:
        """The number of the hand that the next card or tally would belong to."""
        return len(self.hands) + (0 if self.open_hand else 1)

    @property
    def winners(self) -> tuple[Player, ...]:
        return () if self.open_hand else self.game.winners(self)

    @property
    def can_play(self) -> bool:
        enough = len(self.seating.seated) in self.game.seats
        return bool(self.open_hand) or (enough and not self.winners)

    def latest_hands(self, count: int) -> list[H]:
        return list(islice(reversed(self.hands), count))[::-1]

    def latest_hand(self) -> H:
        if self.hands.last is None:
            raise Impossible("No hand has begun yet. Record a card or a result first.")
        return self.hands.last

    def current_hand(self) -> H:
        """The open hand, or else the next one, freshly dealt and not yet on the table."""
        if hand := self.open_hand:
            return hand
        if winners := self.winners:
            raise Impossible(
                f"The match is over: {listed(self.names[player] for player in winners)} won."
                " Raise the target to play on, or start a new table."
            )
        seated, dealer = self.seating.seated, self.seating.next_dealer
        if dealer is None or len(seated) not in self.game.seats:
            raise Impossible(
                f"A hand needs {self.game.seats_in_words}, and this table has {len(seated)} seated."
                " Have someone join first."
            )
        dealt = self.game.hand(
            number=len(self.hands) + 1,
            serial=self.deals + 1,
            dealer=dealer,
            players=seated,
            names=self.names,
            options=self.options,
        )
        return cast(H, dealt)

    def require_between_hands(self, action: str) -> None:
        if hand := self.open_hand:
            raise Impossible(
                f"Hand {hand.number} is still open. Finish it, or void it, before {action}."
            )

    def require_seated(self, player: Player) -> None:
        if player in self.seating.away:
            raise Impossible(f"{self.names[player]} has left the table, and must join again first.")

    def with_hand(self, hand: H) -> Self:
        """The table with its latest hand brought up to date, or with a new one begun."""
        if hand.names is not self.names:  # Someone who joined meanwhile may have made a claim.
            hand = replace(hand, names=self.names)
        if hand.serial <= self.deals:
            return self._swapping(self.hands.last, hand, self.hands.pop().push(hand))
        seating = replace(self.seating, last_dealer=hand.dealer, named_dealer=None)
        begun = replace(self, seating=seating, deals=hand.serial)
        return begun._swapping(None, hand, self.hands.push(hand))

    def without_latest_hand(self) -> Self:
        hand, before = self.latest_hand(), self.hand_before
        seating = replace(
            self.seating, last_dealer=before.dealer if before else None, named_dealer=hand.dealer
        )
        return replace(self, seating=seating)._swapping(hand, None, self.hands.pop())

    def _swapping(self, gone: H | None, come: H | None, hands: Chain[H]) -> Self:
        totals = shifted(self.totals, gone.scores if gone else {}, come.scores if come else {})
        ledger = self.ledger.replacing(_debts(gone), _debts(come))
        return replace(self, hands=hands, totals=totals, ledger=ledger)


def _debts(hand: Hand | None) -> dict[Player, int]:
    return net(hand.unpaid, hand.players) if hand else {}
