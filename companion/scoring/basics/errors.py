"""The errors of scoring. A refusal has a stable code for programs, and a message for players."""

from collections.abc import Iterator
from contextlib import contextmanager


class CompanionError(Exception):
    """A failure whose message is for the user: it names the cause and the remedy."""


class Refusal(CompanionError, ValueError):
    """The reason why something was not recorded.

    `line` is the number of the line at fault, if the input was a record. `code` names the cause,
    and never changes once released. docs/api.md lists the codes. `player` is the player whose
    number in a result is at fault, if the message names one.
    """

    code = "refused"

    def __init__(
        self,
        message: str,
        line: int | None = None,
        *,
        code: str | None = None,
        player: int | None = None,
    ) -> None:
        super().__init__(message)
        self.line, self.player = line, player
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
    """The input would exceed a limit, such as the size of a record or the length of a name."""

    code = "over-limit"


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Set this line number on any Refusal that is raised inside the block without one."""
    try:
        yield
    except Refusal as refusal:
        refusal.line = refusal.line or line
        raise
