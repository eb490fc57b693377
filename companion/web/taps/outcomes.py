"""What can become of a tap. Each outcome is a plain value, which replies.py turns into a reply."""

from dataclasses import dataclass

from companion.scoring.basics.errors import Refusal
from companion.web.taps.questions import Question


class TapOutcome:
    """The base class of the outcomes."""


@dataclass(frozen=True)
class Recorded(TapOutcome):
    """The tap is in the log, at this version."""

    version: int


@dataclass(frozen=True)
class AlreadyRecorded(TapOutcome):
    """Another phone has recorded the same thing, at this version."""

    what: str
    version: int


@dataclass(frozen=True)
class Held(TapOutcome):
    """The tap conflicts with what another phone did. The scorer's phone keeps it, and asks."""

    why: str
    anyway: str = ""
    """What Record anyway would do. Empty if the tap cannot be recorded at all."""
    version: int | None = None
    """The version at which the conflict was found."""


@dataclass(frozen=True)
class Refused(TapOutcome):
    """The form did not validate, or the rules do not allow what it says."""

    refusal: Refusal


@dataclass(frozen=True)
class Asked(TapOutcome):
    """The players must answer a question, and the tap is then sent again with the answer."""

    question: Question


@dataclass(frozen=True)
class Dropped(TapOutcome):
    """The scorer took the tap back, and it has no effect."""

    words: str = ""
    """What to tell the scorer, if the tap had been recorded and so had to be undone."""
    shows_form: bool = False
    """Whether the scorer went back from a question, and should see the form filled in."""


@dataclass(frozen=True)
class NotStored(TapOutcome):
    """The database failed. The phone should send the tap again."""

    why: str
