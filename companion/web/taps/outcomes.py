"""What became of a tap, as a plain value. replies.py turns that value into a response."""

from typing import NamedTuple

from companion.scoring.basics.errors import Refusal
from companion.web.core.headers import TapStatus
from companion.web.taps.questions import Dropped, Question


class TapOutcome(NamedTuple):
    """What became of a tap, and what to tell its scorer."""

    status: TapStatus
    words: str = ""
    version: int | None = None
    """The version that has the tap, or the version at which a question about it was asked."""
    cause: Refusal | Question | Dropped | None = None
    """Why the tap was not recorded."""


def already_recorded(what: str, version: int) -> TapOutcome:
    """The outcome of a tap that says the same as another phone's event at this version."""
    return TapOutcome(TapStatus.ALREADY, f"Another phone has already saved this: {what}.", version)
