"""Claims and challenges, with their verdicts."""

from dataclasses import dataclass

from companion.scoring.cards import Card
from companion.scoring.names import Player
from companion.scoring.promises import Sighting

UPHELD, REJECTED, UNPROVEN = "upheld", "rejected", "unproven"


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: str
    reason: str
    why: str
    evidence: tuple[Sighting, ...] = ()
    about_hand_before: bool = False


@dataclass(frozen=True, slots=True)
class Claim:
    """A claim and its verdict."""

    player: Player
    what: str
    verdict: Verdict
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class OpenChallenge:
    """A challenge has no fixed verdict: it follows the hand's evidence as that arrives."""

    player: Player
    what: str
    accused: Player
