"""Why a key opens nothing, or why a write is not allowed."""

from companion.scoring.basics.errors import CompanionError
from companion.storage.errors import StorageError


class NoSuchTable(CompanionError):
    """No table has the key that was given."""

    kind = "game"

    def __init__(self) -> None:
        super().__init__(
            f"No {self.kind} has this link. It may have been deleted, or its links replaced. Ask"
            " whoever keeps the score for a new one."
        )


class NoSuchGroup(NoSuchTable):
    """No group has the key that was given."""

    kind = "group"


class WatchOnly(CompanionError):
    """Someone tried to make a change with the key for watching."""

    def __init__(self) -> None:
        super().__init__("This link is for watching. To keep score, ask for the scoring link.")


class RequestConflict(CompanionError):
    """A request contradicts the log, for example by reusing an id. Sending it again is no use."""

    version: int | None = None
    """The version at which the request's id was used, if that is the conflict."""


class TooManyConflicts(StorageError):
    """Other writers won every attempt at a write."""

    def __init__(self) -> None:
        super().__init__("Others keep getting in first. Try again in a moment.")
