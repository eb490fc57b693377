"""The state of one hand of Queen Nazareen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from companion.scoring.cards import ACE, DECK, KING, SUITS, Card
from companion.scoring.errors import Impossible
from companion.scoring.hand import Hand, Round
from companion.scoring.ledger import Charge, net
from companion.scoring.names import Player
from companion.scoring.nazareen.options import (
    CARDS_EACH,
    KNAVE_KNOCKER,
    QUEEN_NAZAREEN,
    SPECIAL_COINS,
)
from companion.scoring.promises import Foul, Sighting
from companion.scoring.seating import left_of
from companion.scoring.words import counted

_ACES_LOW = tuple(sorted(DECK, key=lambda card: (SUITS.index(card.suit), card.rank % ACE)))


def successor(card: Card) -> Card | None:
    """Aces are low, and nothing follows a king."""
    if card.rank == KING:
        return None
    return Card(2 if card.rank == ACE else card.rank + 1, card.suit)


@dataclass(frozen=True, eq=False, kw_only=True)
class NazareenHand(Hand):
    runs: tuple[tuple[Sighting, ...], ...] = ()
    stop_called: bool = False
    by_result: bool = False
    """Set once a special card is recorded on its own: only a tally can end the hand."""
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

    def eldest_if_dealt_by(self, dealer: Player) -> Player:
        return left_of(dealer, self.players)

    @property
    def leader(self) -> Player:
        """Who leads if the run stops here."""
        return self.runs[-1][-1].player if self.runs else self.eldest_if_dealt_by(self.dealer)

    @property
    def wanted(self) -> Card | None:
        """The card that would go on with the run, unless the run has stopped by itself."""
        return next(self.wanted_in_turn, None)

    @property
    def wanted_in_turn(self) -> Iterator[Card]:
        """The cards that could go on with the run, until it would stop by itself."""
        card = successor(self.runs[-1][-1].card) if self.runs else None
        while card and self.evidence.played_by(card) is None:
            yield card
            card = successor(card)

    @property
    def cards_left(self) -> Mapping[Player, int]:
        """Until there is a tally, the most that each can hold."""
        if self.tally:
            return self.tally
        left = dict.fromkeys(self.players, CARDS_EACH)
        for play in self.evidence.recorded:
            left[play.player] -= 1
        return left

    @cached_property
    def winner(self) -> Player | None:
        if self.by_result and not self.tally:
            return None
        return next((player for player, left in self.cards_left.items() if not left), None)

    @property
    def finished(self) -> bool:
        return self.winner is not None

    @property
    def specials(self) -> list[Sighting]:
        return [play for play in self.evidence.recorded if play.card in SPECIAL_COINS]

    @property
    def unpaid_specials(self) -> list[Sighting]:
        return [play for play in self.specials if play.card not in self.paid]

    def in_a_run(self, card: Card) -> bool:
        return any(play.card == card for run in self.runs for play in run)

    def window_open(self, card: Card) -> bool:
        """Whether a recorded special card can still be claimed in time."""
        is_last = self.evidence.recorded[-1].card == card
        return is_last and card not in self.missed and not self.tally

    @property
    def lost_payments(self) -> list[Sighting]:
        """Those of a finished hand. While it is open, the app must not remind anyone."""
        return self.unpaid_specials if self.finished else []

    @property
    def kiss(self) -> str | None:
        knave, queen = map(self.evidence.played_by, (KNAVE_KNOCKER, QUEEN_NAZAREEN))
        if self.options["kiss"] == "off" or knave is None or queen is None or knave == queen:
            return None
        return f"The Kiss: {self.names[knave]} may kiss {self.names[queen]}."

    @property
    def cards_out_of_play(self) -> int:
        return len(DECK) - CARDS_EACH * len(self.players)

    @property
    def too_many_missing(self) -> list[Card]:
        """The cards called missing, once there are more of them than were left undealt."""
        called = {card for promise in self.evidence.promises for card in promise.denies}
        if self.stop_called and self.wanted:
            called.add(self.wanted)
        missing = [card for card in DECK if card in called and self.evidence.holder(card) is None]
        return missing if len(missing) > self.cards_out_of_play else []

    @property
    def charges(self) -> Sequence[Charge]:
        return list(self._charges())

    def _charges(self) -> Iterator[Charge]:
        for payee, card, _ in self.specials:
            if card in self.paid:
                coins = SPECIAL_COINS[card]
                yield from (Charge(p, payee, coins, str(card)) for p in self._others(payee))
        yield from self.winnings
        for payer, fine in self.fines.items():
            yield from (Charge(payer, p, fine, "a fine") for p in self._others(payer))

    @property
    def winnings(self) -> list[Charge]:
        if self.winner is None:
            return []
        return [Charge(p, self.winner, n, "cards left") for p, n in self.cards_left.items() if n]

    def _others(self, player: Player) -> list[Player]:
        return [other for other in self.players if other != player]

    @property
    def unpaid(self) -> Sequence[Charge]:
        if self.options["stakes"] == "tab":
            return self.charges
        return [Charge(*who, n, "coins not handed over") for who, n in self.claimed_coins.items()]

    def score(self) -> Mapping[Player, int]:
        return net(self.charges, self.players)

    @property
    def headline(self) -> str:
        return "" if self.winner is None else f"{self.names[self.winner]} went out"

    @property
    def remarks(self) -> list[str]:
        def remark(play: Sighting, did: str) -> str:
            coins = SPECIAL_COINS[play.card]
            return f"{self.names[play.player]} {did} {coins} from each for {play.card}."

        return [
            *(remark(play, "did not claim") for play in self.lost_payments),
            *filter(None, [self.kiss]),
            *(remark(play, "collected") for play in self.specials if play.card in self.paid),
            *super().remarks,
        ]

    @property
    def rounds(self) -> Sequence[Round]:
        rounds = [Round(f"Run {number}", run) for number, run in enumerate(self.runs, 1)]
        apart = self.evidence.recorded[sum(map(len, self.runs)) :]
        return [*rounds, Round("Special cards", apart)] if apart else rounds

    def implies_player(self, play: Sighting) -> bool:
        return any(run[0] == play for run in self.runs)

    def foul_words(self, foul: Foul) -> str:
        then = "showed" if foul.proof.shown else "later played"
        name = self.names[foul.player]
        return f"The run stopped at {foul.card}, but {name} {then} {foul.proof.card}."

    def seeing(self, sighting: Sighting) -> Self:
        seen = super().seeing(sighting)
        if not self.tally:
            return seen
        shown, left = self.shown_since_tally | {sighting}, self.tally[sighting.player]
        if sum(other.player == sighting.player for other in shown) > left:
            raise Impossible(
                f"The tally left {self.names[sighting.player]} with {counted(left, 'card')}, so"
                f" {sighting.card} is one too many. Check the cards, or correct the tally."
            )
        return replace(seen, shown_since_tally=shown)
