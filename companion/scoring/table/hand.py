"""The base class of a hand, which is one deal of the cards."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from companion.scoring.basics.cards import DECK, Card
from companion.scoring.basics.chain import Chain
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.options import Options
from companion.scoring.basics.words import listed
from companion.scoring.money.ledger import Charge
from companion.scoring.referee.claims import Challenge, Verdict
from companion.scoring.referee.evidence import Evidence, Foul, Sighting


class AlreadyPlayed(Impossible):
    """A card is played a second time in one hand, so one of the two entries is a mistake."""

    code = "card-already-played"
    card: Card


class Round(NamedTuple):
    """A trick or a run: cards that are shown together."""

    number: int | None
    """None for cards that were recorded outside any round."""
    plays: tuple[Sighting, ...]
    taker: Player | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Hand(ABC):
    """The state of one deal. It knows players by number only, so a rename leaves it as it is."""

    number: int
    serial: int
    """The hand's position among all deals, voided ones included. It is unique at its table."""
    dealer: Player
    players: tuple[Player, ...]
    options: Options
    passes: tuple[str, ...] = ()
    """One whole cycle of the ways to pass cards, beginning with this hand's."""
    evidence: Evidence = field(default_factory=Evidence)
    by_result: bool = False
    """Whether a summary, such as a tally, was recorded instead of each card."""
    fines: Mapping[Player, int] = field(default_factory=dict)
    ruled_on: frozenset[Foul] = frozenset()
    """The fouls that a ruling, such as a fine, has dealt with."""
    claims: Chain[Verdict | Challenge] = field(default_factory=Chain)

    # Every game must define these.

    @property
    @abstractmethod
    def cards_each(self) -> int:
        """How many cards each player is dealt."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether the hand has its result."""

    @abstractmethod
    def score(self) -> Mapping[Player, int]:
        """The points or coins that the hand has so far added to each of its players' totals."""

    # A game may override these.

    @property
    def deck(self) -> Sequence[Card]:
        """The cards in play, suit by suit, from low to high."""
        return DECK

    @property
    def counted(self) -> Mapping[Player, int]:
        """What was counted for each player as the hand ended, before any fine or choice."""
        return self.scores

    @property
    def charges(self) -> Sequence[Charge]:
        """Who pays whom, in a game for coins."""
        return ()

    @property
    def unpaid(self) -> Sequence[Charge]:
        """The charges that were not handed over on the spot."""
        return ()

    @property
    def rounds(self) -> Sequence[Round]:
        """The recorded cards, grouped into tricks or runs."""
        return ()

    @property
    def is_checked(self) -> bool:
        """Whether the hand's scores are known to be possible."""
        return True

    def next_to_play(self, held: Sequence[Sequence[Card]]) -> tuple[Player, Card | None]:
        """Who plays next, given the cards `held`, and which card if the player has no choice."""
        raise NotImplementedError

    def implies_player(self, play: Sighting) -> bool:
        """Whether the rules decide who played this card, so that no name had to be given."""
        return False

    # These are the same for every game.

    @classmethod
    def narrow(cls, hand: "Hand") -> Self:
        """Assert that a hand is of this class, and return it with that type for mypy."""
        assert isinstance(hand, cls)
        return hand

    @cached_property
    def scores(self) -> Mapping[Player, int]:
        """The cached result of `score`."""
        return self.score()

    @cached_property
    def fouls(self) -> tuple[Foul, ...]:
        """The fouls that the evidence proves."""
        return self.evidence.fouls()

    @property
    def followed(self) -> bool:
        """Whether the hand has been recorded card by card, and not by its result."""
        return bool(self.evidence.recorded) and not self.by_result

    @property
    def is_ended_by_cards(self) -> bool:
        """Whether the hand was followed card by card to its end."""
        return self.followed and self.finished

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict on each claim and challenge, in the order in which they were made."""
        return [self.judge(claim) for claim in self.claims]

    def judge(self, claim: Verdict | Challenge) -> Verdict:
        """The present verdict on one of the hand's claims."""
        if isinstance(claim, Verdict):
            return claim
        return claim.judge(self.evidence, self.deck, self.cards_each, self.followed)

    def round_of(self, card: Card) -> Round:
        """The round in which a recorded card was played."""
        return next(r for r in self.rounds if any(play.card == card for play in r.plays))

    def rounds_proving(self, foul: Foul) -> list[Round]:
        """The rounds that hold a foul's play and its proof. A shown card gets its own round."""
        cards = {foul.card} if foul.proof.shown else {foul.card, foul.proof.card}
        rounds = [r for r in self.rounds if any(play.card in cards for play in r.plays)]
        return [*rounds, Round(None, (foul.proof,))] if foul.proof.shown else rounds

    def require_player(self, player: Player, names: Names) -> None:
        """Raise Impossible if a player was not dealt into this hand."""
        if player not in self.players:
            raise Impossible(
                f"{names[player]} was not dealt into hand {self.number}. Its players are"
                f" {listed(names[other] for other in self.players)}.",
                code="not-in-hand",
            )

    def see(self, sighting: Sighting, names: Names) -> Self:
        """The hand with one more card played or shown. Refuses a card the player cannot have."""
        player, card, _ = sighting
        if card not in self.deck:
            raise Impossible(
                f"{card} is not in the {len(self.deck)}-card deck. Check the card.",
                code="not-in-deck",
            )
        holder = self.evidence.holder(card)
        if holder is None:
            if self.evidence.count_known(player) == self.cards_each:
                raise Impossible(
                    f"{names[player]} was dealt {self.cards_each} cards and all are known,"
                    f" so {card} cannot be one of them. Check the name and the card.",
                    code="too-many-cards",
                )
        elif self.evidence.played_by(card) is not None:
            refusal = AlreadyPlayed(
                f"{names[holder]} already played {card} in this hand. Check the card, or"
                " correct the earlier one."
            )
            refusal.card = card
            raise refusal
        elif holder != player:
            raise Impossible(
                f"{names[holder]} showed {card}, so {names[player]} cannot have it."
                " Check the name and the card.",
                code="card-held-by-another",
            )
        return replace(self, evidence=self.evidence.see(sighting))

    def rule_on(self, player: Player) -> Self:
        """The hand with this player's fouls so far marked as dealt with."""
        fouls = {foul for foul in self.fouls if foul.player == player}
        return replace(self, ruled_on=self.ruled_on | fouls)
