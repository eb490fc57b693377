"""Why something was refused: a stable code for programs, and words that a player can act on."""

from collections.abc import Iterator
from contextlib import contextmanager


class CompanionError(Exception):
    """A failure whose message is for the user: it names the cause and the remedy."""


class Refusal(CompanionError, ValueError):
    """Something was not recorded.

    `line` is its place in a record, when it came from one. `code` names the cause, and never
    changes once released; docs/api.md lists them all.
    """

    code = "refused"

    def __init__(self, message: str, line: int | None = None, *, code: str | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.code = code or self.code


class Unreadable(Refusal):
    """The text is not in the record's grammar."""

    code = "unreadable"


class Ambiguous(Refusal):
    """The text could mean two things, and the app never guesses."""

    code = "ambiguous"


class Impossible(Refusal):
    """The entry is understood but cannot have happened. Each cause has a code of its own."""


class OverLimit(Refusal):
    """One of the stated limits would be passed."""

    code = "over-limit"


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Blame this line of the record for any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.line = refusal.line or line
        raise
