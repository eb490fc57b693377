"""Why something was refused, in words that a player can act on."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(ValueError):
    """Something was not recorded. `line` is its place in a record, when it came from one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Unreadable(Refusal):
    """The text is not in the record's grammar."""


class Ambiguous(Refusal):
    """The text could mean two things, and the app never guesses."""


class Impossible(Refusal):
    """The entry is understood but cannot have happened."""


class OverLimit(Refusal):
    """One of the stated limits would be passed."""


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Blame this line of the record for any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.line = refusal.line or line
        raise
