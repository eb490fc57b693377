"""One deal: the part that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from companion.scoring.cards import DECK, Card
from companion.scoring.chain import Chain
from companion.scoring.claims import REJECTED, UNPROVEN, UPHELD, Claim, OpenChallenge, Verdict
from companion.scoring.errors import Impossible
from companion.scoring.ledger import Charge
from companion.scoring.names import Names, Player
from companion.scoring.options import Options
from companion.scoring.promises import Evidence, Foul, Sighting
from companion.scoring.words import counted, listed


class Round(NamedTuple):
    """Cards that are read together: a trick or a run."""

    title: str
    plays: tuple[Sighting, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Hand(ABC):
    number: int
    serial: int
    """Counts every deal, voided ones too, so no two hands of a table share it."""
    dealer: Player
    players: tuple[Player, ...]
    names: Names
    options: Options
    evidence: Evidence = field(default_factory=Evidence)
    followed: bool = True
    """Whether every card so far has been recorded singly."""
    fines: Mapping[Player, int] = field(default_factory=dict)
    ruled_on: frozenset[Foul] = frozenset()
    claims: Chain[Claim | OpenChallenge] = field(default_factory=Chain)

    # What a game must say.

    @property
    @abstractmethod
    def cards_each(self) -> int: ...

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def score(self) -> Mapping[Player, int]:
        """What the hand has added to the totals so far, for each of its players."""

    # What a game may say.

    @property
    def deck(self) -> Sequence[Card]:
        """Suit by suit, from low to high."""
        return DECK

    @property
    def charges(self) -> Sequence[Charge]:
        """Who pays whom, in a game for coins."""
        return ()

    @property
    def unpaid(self) -> Sequence[Charge]:
        """The charges that were not handed over on the spot."""
        return ()

    @property
    def headline(self) -> str:
        return ""

    @property
    def remarks(self) -> list[str]:
        """What is listed with the result."""
        return [f"{self.names[player]} was fined {fine}." for player, fine in self.fines.items()]

    @property
    def rounds(self) -> Sequence[Round]:
        return ()

    @property
    def particulars(self) -> Mapping[str, str]:
        """The game's own keys in the summary of a hand."""
        return {}

    def implies_player(self, play: Sighting) -> bool:
        """Whether the rules, and not the scorer, said who played this card."""
        return False

    def foul_words(self, foul: Foul) -> str:
        return f"{self.names[foul.player]} played {foul.card} while holding {foul.proof.card}."

    # What follows for all of them.

    @cached_property
    def scores(self) -> Mapping[Player, int]:
        return self.score()

    @cached_property
    def fouls(self) -> tuple[Foul, ...]:
        return self.evidence.fouls()

    @property
    def judged_claims(self) -> list[Claim]:
        return [self.judged(claim) for claim in self.claims]

    def judged(self, claim: Claim | OpenChallenge) -> Claim:
        if isinstance(claim, Claim):
            return claim
        return Claim(claim.player, claim.what, self._challenge_verdict(claim.accused))

    def exhibits(self, foul: Foul) -> list[Round]:
        """The rounds in which the promise was made and broken."""
        cards = {foul.card} if foul.proof.shown else {foul.card, foul.proof.card}
        rounds = [r for r in self.rounds if any(play.card in cards for play in r.plays)]
        return [*rounds, Round("Shown", (foul.proof,))] if foul.proof.shown else rounds

    def require_player(self, player: Player, names: Names) -> None:
        if player not in self.players:
            raise Impossible(
                f"{names[player]} was not dealt into hand {self.number}. Its players are"
                f" {listed(self.names[other] for other in self.players)}."
            )

    def seeing(self, sighting: Sighting) -> Self:
        """The hand with one more card recorded or shown, if that player can have had it."""
        player, card, _ = sighting
        if card not in self.deck:
            raise Impossible(f"{card} is not in the {len(self.deck)}-card deck. Check the card.")
        holder = self.evidence.holder(card)
        if holder is None:
            if self.evidence.count_known(player) == self.cards_each:
                raise Impossible(
                    f"{self.names[player]} was dealt {self.cards_each} cards and all are known,"
                    f" so {card} cannot be one of them. Check the name and the card."
                )
        elif self.evidence.played_by(card) is not None:
            raise Impossible(
                f"{self.names[holder]} already played {card} in this hand. Check the card, or"
                " mend the earlier one."
            )
        elif holder != player:
            raise Impossible(
                f"{self.names[holder]} showed {card}, so {self.names[player]} cannot have it."
                " Check the name and the card."
            )
        return replace(self, evidence=self.evidence.seeing(sighting))

    def ruling_on(self, player: Player) -> Self:
        """The hand with this player's fouls so far marked as dealt with."""
        fouls = {foul for foul in self.fouls if foul.player == player}
        return replace(self, ruled_on=self.ruled_on | fouls)

    def _challenge_verdict(self, accused: Player) -> Verdict:
        name = self.names[accused]
        for foul in self.fouls:
            if foul.player == accused:
                plays = tuple(play for play in self.evidence.recorded if play.card == foul.card)
                return Verdict(UPHELD, "proven", self.foul_words(foul), (*plays, foul.proof))
        promises = self.evidence.promises_of(accused)
        unseen = self.cards_each - self.evidence.count_known(accused)
        if self.followed and not promises:
            return Verdict(REJECTED, "clean", f"Nothing that {name} has done could be a foul.")
        if self.followed and not unseen:
            return Verdict(REJECTED, "clean", f"All {name}'s cards are known, and none is a foul.")
        if self.followed:
            why = f"Seeing the {counted(unseen, 'card')} that {name} holds would settle it."
        else:
            why = f"The hand was not followed card by card, so {name} cannot be cleared."
        denied = {card for promise in promises for card in promise.denies}
        telling = [c for c in self.deck if c in denied and self.evidence.holder(c) is None]
        if telling and unseen:
            why += f" It is a foul if {name} has {listed(telling, 'or')}."
        return Verdict(UNPROVEN, "cards-unseen", why)
