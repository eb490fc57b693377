"""The state of some people playing one game."""

from dataclasses import dataclass, field, replace
from typing import Self

from companion.scoring.basics.chain import Chain
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.options import Option, Options, limit_in
from companion.scoring.basics.words import listed
from companion.scoring.money.ledger import Ledger, net, shift
from companion.scoring.money.settlement import Payment, TotalsAndDebts, handovers
from companion.scoring.table.hand import Hand
from companion.scoring.table.ruleset import Ruleset
from companion.scoring.table.seating import Seating


@dataclass(frozen=True, eq=False, slots=True)
class Table:
    """The players, hands, totals and debts after some entries. Every change makes a new one."""

    ruleset: Ruleset
    names: Names
    options: Options
    seating: Seating
    totals: tuple[int, ...]
    ledger: Ledger
    passes: tuple[str, ...]
    """One whole cycle of the ways to pass cards, beginning with that of the next hand to begin."""
    hands: Chain[Hand] = field(default_factory=Chain)
    """The hands that have begun and were not voided."""
    deals: int = 0
    """How many hands have begun, voided ones included."""
    is_ended_early: bool = False
    """Whether the players have ended the match themselves, whatever its limits say."""

    @classmethod
    def set_up(cls, ruleset: Ruleset, names: Names, options: Options) -> Self:
        """A table before its first entry."""
        ruleset.check_setup(len(names), options)
        zeros, seating = (0,) * len(names), Seating(tuple(range(len(names))))
        return cls(
            ruleset, names, options, seating, zeros, Ledger(zeros), ruleset.passes(len(names))
        )

    @property
    def open_hand(self) -> Hand | None:
        """The latest hand, if it has no result yet."""
        hand = self.hands.last
        return hand if hand and not hand.finished else None

    @property
    def hand_before(self) -> Hand | None:
        """The hand before the latest."""
        return self.hands.pop().last

    @property
    def last_finished(self) -> Hand | None:
        """The newest hand that has a result."""
        return self.hand_before if self.open_hand else self.hands.last

    @property
    def current_number(self) -> int:
        """The number of the hand that the next card or tally would belong to."""
        return len(self.hands) + (0 if self.open_hand else 1)

    @property
    def target(self) -> int | None:
        """The total that ends the match, in a game that has one."""
        return limit_in(self.options, self.ruleset.target_option)

    @property
    def hand_limit(self) -> int | None:
        """The number of hands that ends the match, if the table has set one."""
        return limit_in(self.options, self.ruleset.hands_option)

    def progress_to(self, limit: Option) -> int:
        """How far the match has come towards one of its ruleset's `limits`."""
        return max(self.totals) if limit is self.ruleset.target_option else len(self.hands)

    def has_reached(self, limit: Option) -> bool:
        """Whether the match is at or past one of its ruleset's `limits`."""
        value = limit_in(self.options, limit)
        return value is not None and self.progress_to(limit) >= value

    def place_of(self, player: Player) -> int:
        """One more than the number of players with a better total."""
        in_order = sorted(self.totals, reverse=not self.ruleset.lowest_wins)
        return in_order.index(self.totals[player]) + 1

    @property
    def winners(self) -> tuple[Player, ...]:
        """The winners of the match. Empty while the match goes on."""
        if self.is_ended_early:
            return tuple(p for p in range(len(self.names)) if self.place_of(p) == 1)
        if self.open_hand:
            return ()
        return self.ruleset.winners(self.totals, len(self.hands), self.options)

    @property
    def can_play(self) -> bool:
        """Whether a hand is open, or another could begin."""
        enough = len(self.seating.seated) in self.ruleset.seats
        return bool(self.open_hand) or (enough and not self.winners)

    def totals_and_debts(self, names: Names) -> TotalsAndDebts:
        """The totals and debts in the order of `names`. An unknown name gets zeros."""
        known = dict(zip(self.names, zip(self.totals, self.ledger.owed, strict=True), strict=True))
        return TotalsAndDebts(*zip(*(known.get(name, (0, 0)) for name in names), strict=True))

    def handovers_since(self, before: "Table") -> tuple[Names, tuple[Payment, ...]]:
        """The names that the payments refer to, and the coins to hand over for a change.

        The names are this table's, followed by any that only `before` has.
        """
        names = tuple(dict.fromkeys(self.names + before.names))
        return names, handovers(before.totals_and_debts(names), self.totals_and_debts(names))

    def latest_hand(self) -> Hand:
        """The last hand that has begun, finished or not. Raises Impossible if there is none."""
        if self.hands.last is None:
            raise Impossible(
                "No hand has begun yet. Enter a card or a result first.", code="no-hand"
            )
        return self.hands.last

    def current_hand(self) -> Hand:
        """The open hand, or else a newly dealt hand that has not been added to the table."""
        if hand := self.open_hand:
            return hand
        if winners := self.winners:
            reopen = "Undo its finish" if self.is_ended_early else "Change when it ends"
            raise Impossible(
                f"The game is over: {listed(self.names[player] for player in winners)} won."
                f" {reopen} to keep playing, or start a new game.",
                code="match-over",
            )
        seated, dealer = self.seating.seated, self.seating.next_dealer
        if dealer is None or len(seated) not in self.ruleset.seats:
            raise Impossible(
                f"A hand needs {self.ruleset.seats_in_words}, and this table has {len(seated)}"
                " seated. Have someone join first.",
                code="player-count",
            )
        return self.ruleset.hand(
            number=len(self.hands) + 1,
            serial=self.deals + 1,
            dealer=dealer,
            players=seated,
            options=self.options,
            passes=self.passes,
        )

    def require_between_hands(self, action: str) -> None:
        """Raise Impossible while a hand is open. `action` ends the message, after "before"."""
        if hand := self.open_hand:
            raise Impossible(
                f"Hand {hand.number} is still open. Finish it, or call a misdeal, before {action}.",
                code="hand-open",
            )

    def require_seated(self, player: Player) -> None:
        """Raise Impossible if a player has left the table."""
        if player in self.seating.away:
            raise Impossible(
                f"{self.names[player]} has left the table, and must join again first.",
                code="not-seated",
            )

    def with_hand(self, hand: Hand) -> Self:
        """The table with this hand replacing its latest hand, or added if the hand is new."""
        if hand.serial <= self.deals:
            return self._with_hands(self.hands.last, hand, self.hands.pop().push(hand))
        seating = replace(self.seating, last_dealer=hand.dealer, named_dealer=None)
        passes = hand.passes[1:] + hand.passes[:1]
        begun = replace(self, seating=seating, passes=passes, deals=hand.serial)
        return begun._with_hands(None, hand, self.hands.push(hand))

    def without_latest_hand(self) -> Self:
        """The table as if its latest hand had never been dealt."""
        hand, before = self.latest_hand(), self.hand_before
        seating = replace(
            self.seating, last_dealer=before.dealer if before else None, named_dealer=hand.dealer
        )
        is_ended = self.is_ended_early and before is not None  # With no hand, nobody can have won.
        undealt = replace(self, seating=seating, passes=hand.passes, is_ended_early=is_ended)
        return undealt._with_hands(hand, None, self.hands.pop())

    def _with_hands(self, removed: Hand | None, added: Hand | None, hands: Chain[Hand]) -> Self:
        totals = shift(
            self.totals, removed.scores if removed else {}, added.scores if added else {}
        )
        ledger = self.ledger.swap_debts(_hand_debts(removed), _hand_debts(added))
        return replace(self, hands=hands, totals=totals, ledger=ledger)


def _hand_debts(hand: Hand | None) -> dict[Player, int]:
    return net(hand.unpaid, hand.players) if hand else {}
