"""The state of one hand of Queen Nazareen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from companion.scoring.basics.cards import ACE, DECK, KING, SUITS, Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import counted
from companion.scoring.games.nazareen.options import (
    CARDS_EACH,
    KNAVE_KNOCKER,
    QUEEN_NAZAREEN,
    SPECIAL_COINS,
    real_coins,
)
from companion.scoring.money.ledger import FINE, Charge, net
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.hand import Hand, Round
from companion.scoring.table.seating import left_of

# The values of `Charge.cause` in this game.
SPECIAL, CARDS_LEFT, NOT_HANDED_OVER = "special", "cards-left", "not-handed-over"

_ACES_LOW = tuple(sorted(DECK, key=lambda card: (SUITS.index(card.suit), card.rank % ACE)))


def successor(card: Card) -> Card | None:
    """The next card of a run. Aces are low, and nothing follows a king."""
    if card.rank == KING:
        return None
    return Card(2 if card.rank == ACE else card.rank + 1, card.suit)


@dataclass(frozen=True, eq=False, kw_only=True)
class NazareenHand(Hand):
    """A hand of runs, which ends when someone is out of cards or with a tally."""

    runs: tuple[tuple[Sighting, ...], ...] = ()
    stop_called: bool = False
    paid: frozenset[Card] = frozenset()
    missed: frozenset[Card] = frozenset()
    tally: Mapping[Player, int] | None = None
    shown_since_tally: frozenset[Sighting] = frozenset()
    claimed_coins: Mapping[tuple[Player, Player], int] = field(default_factory=dict)
    """Upheld claims for coins not handed over, by payer and payee."""

    @property
    def cards_each(self) -> int:
        return CARDS_EACH

    @property
    def deck(self) -> Sequence[Card]:
        return _ACES_LOW

    @property
    def on_tab(self) -> bool:
        """Whether debts build up, instead of coins changing hands at once."""
        return not real_coins(self.options)

    @property
    def payments_can_be_missed(self) -> bool:
        """Whether a special card pays only if it is claimed in time."""
        return self.options["missed-payments"] == "on"

    def is_missed(self, card: Card) -> bool:
        """Whether a special card was recorded as missed, and has not been allowed since."""
        return card in self.missed - self.paid

    def can_correct_alone(self, card: Card) -> bool:
        """Whether a special card's player can be corrected without changing any run."""
        return not self.followed and all(play.card != card for run in self.runs for play in run)

    @property
    def leader(self) -> Player:
        """Who leads if the run stops here."""
        return self.runs[-1][-1].player if self.runs else left_of(self.dealer, self.players)

    @property
    def wanted(self) -> Card | None:
        """The card that would continue the run, or None if no card can."""
        return next(self.run_continuation, None)

    @property
    def run_continuation(self) -> Iterator[Card]:
        """The cards that could continue the run, in order, up to a king or a played card."""
        card = successor(self.runs[-1][-1].card) if self.runs else None
        while card and self.evidence.played_by(card) is None:
            yield card
            card = successor(card)

    @property
    def cards_left(self) -> Mapping[Player, int]:
        """How many cards each player holds. Before a tally, this is the most that they can hold."""
        if self.tally:
            return self.tally
        left = dict.fromkeys(self.players, CARDS_EACH)
        for play in self.evidence.recorded:
            left[play.player] -= 1
        return left

    @cached_property
    def winner(self) -> Player | None:
        """Who went out."""
        if self.by_result and not self.tally:
            return None
        return next((player for player, left in self.cards_left.items() if not left), None)

    @property
    def counted(self) -> Mapping[Player, int]:
        return self.cards_left

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def specials(self) -> list[Sighting]:
        """The plays of Q♦ and J♣."""
        return [play for play in self.evidence.recorded if play.card in SPECIAL_COINS]

    @property
    def unpaid_specials(self) -> list[Sighting]:
        """The plays of Q♦ and J♣ that have not been paid."""
        return [play for play in self.specials if play.card not in self.paid]

    def is_window_open(self, card: Card) -> bool:
        """Whether a recorded special card can still be claimed in time."""
        is_last = self.evidence.recorded[-1].card == card
        return is_last and card not in self.missed and not self.tally

    def lost_payments(self, is_latest: bool) -> list[Sighting]:
        """The special cards that went unpaid and can no longer be claimed, so are safe to show.

        If a player went out on a special card, it can be claimed while its hand is the latest.
        """
        unpaid = self.unpaid_specials if self.finished else []
        return [play for play in unpaid if not (is_latest and self.is_window_open(play.card))]

    @property
    def kiss(self) -> tuple[Player, Player] | None:
        """Who may kiss whom, once two different players have played J♣ and Q♦."""
        knave, queen = map(self.evidence.played_by, (KNAVE_KNOCKER, QUEEN_NAZAREEN))
        if self.options["kiss"] == "off" or knave is None or queen is None or knave == queen:
            return None
        return knave, queen

    @property
    def cards_out_of_play(self) -> int:
        """How many cards were left undealt."""
        return len(DECK) - CARDS_EACH * len(self.players)

    @property
    def too_many_missing(self) -> list[Card]:
        """The cards that nobody admits to holding, if they outnumber the undealt cards."""
        called = {card for promise in self.evidence.promises for card in promise.denies}
        if self.stop_called and self.wanted:
            called.add(self.wanted)
        missing = [card for card in DECK if card in called and self.evidence.holder(card) is None]
        return missing if len(missing) > self.cards_out_of_play else []

    @property
    def charges(self) -> Sequence[Charge]:
        charges = []
        for payee, card, _ in self.specials:
            if card in self.paid:
                coins = SPECIAL_COINS[card]
                charges += [Charge(p, payee, coins, SPECIAL, card) for p in self._others(payee)]
        if self.winner is not None:
            left = self.cards_left.items()
            charges += [Charge(p, self.winner, n, CARDS_LEFT) for p, n in left if n]
        for payer, fine in self.fines.items():
            charges += [Charge(payer, p, fine, FINE) for p in self._others(payer)]
        return charges

    def _others(self, player: Player) -> list[Player]:
        return [other for other in self.players if other != player]

    @property
    def unpaid(self) -> Sequence[Charge]:
        if self.on_tab:
            return self.charges
        return [Charge(*who, n, NOT_HANDED_OVER) for who, n in self.claimed_coins.items()]

    def score(self) -> Mapping[Player, int]:
        return net(self.charges, self.players)

    @property
    def rounds(self) -> Sequence[Round]:
        rounds = [Round(number, run) for number, run in enumerate(self.runs, 1)]
        apart = self.evidence.recorded[sum(map(len, self.runs)) :]
        return [*rounds, Round(None, apart)] if apart else rounds

    def implies_player(self, play: Sighting) -> bool:
        return any(run[0] == play for run in self.runs)

    def see(self, sighting: Sighting, names: Names) -> Self:
        seen = super().see(sighting, names)
        if not self.tally:
            return seen
        shown, left = self.shown_since_tally | {sighting}, self.tally[sighting.player]
        if sum(other.player == sighting.player for other in shown) > left:
            raise Impossible(
                f"The hand ended with {names[sighting.player]} holding {counted(left, 'card')}, so"
                f" {sighting.card} is one too many. Check the cards, or correct the result.",
                code="too-many-cards",
            )
        return replace(seen, shown_since_tally=shown)
