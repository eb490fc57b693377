"""Verdicts on claims, and the one claim that every game has: the challenge."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.referee.evidence import Evidence, Foul, Sighting

UPHELD, REJECTED, UNPROVEN = "upheld", "rejected", "unproven"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A claim and how it was judged. A subclass adds the facts of its own kind of claim."""

    claimant: Player
    outcome: str
    reason: str
    evidence: tuple[Sighting, ...] = ()
    """The cards that support the verdict."""


@dataclass(frozen=True, kw_only=True)
class ChallengeVerdict(Verdict):
    """The verdict on whether a player has fouled, from the cards seen so far."""

    accused: Player
    foul: Foul | None
    followed: bool
    """Whether the hand has been recorded card by card."""
    promised: bool
    """Whether the accused has made any play that could be a foul."""
    unseen: int
    """How many of the accused's cards are unknown."""
    proving_cards: tuple[Card, ...]
    """The unseen cards that would prove a foul if the accused held one."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """One player's accusation of another. Its verdict can change as more cards are seen."""

    claimant: Player
    accused: Player

    def judge(
        self, evidence: Evidence, deck: Sequence[Card], cards_each: int, followed: bool
    ) -> ChallengeVerdict:
        """The verdict on a hand's evidence so far."""
        foul = next((foul for foul in evidence.fouls() if foul.player == self.accused), None)
        promises = evidence.promises_of(self.accused)
        unseen = cards_each - evidence.count_known(self.accused)
        denied = {card for promise in promises for card in promise.denies} if unseen else ()
        if foul:
            outcome, reason = UPHELD, "proven"
        elif followed and not (promises and unseen):
            outcome, reason = REJECTED, "clean"
        else:
            outcome, reason = UNPROVEN, "cards-unseen"
        return ChallengeVerdict(
            claimant=self.claimant,
            outcome=outcome,
            reason=reason,
            evidence=(Sighting(foul.player, foul.card), foul.proof) if foul else (),
            accused=self.accused,
            foul=foul,
            followed=followed,
            promised=bool(promises),
            unseen=unseen,
            proving_cards=tuple(c for c in deck if c in denied and evidence.holder(c) is None),
        )
