"""Finding the key in a link, and why one does not open what was asked for."""

import re

from companion.scoring.basics.errors import CompanionError


def key_in(text: str) -> str:
    """The key in a link to a table or a group. Any other text is taken for a key."""
    return found[1] if (found := re.search(r"/[tg]/(\w+)", text)) else text.strip()


class NoSuchTable(CompanionError):
    """No table has the key that was given."""

    what = "table"

    def __init__(self) -> None:
        super().__init__(
            f"No {self.what} has this link. It may have been deleted, or its links replaced. Ask"
            " whoever keeps the score for a new one."
        )


class NoSuchGroup(NoSuchTable):
    """No group has the key that was given."""

    what = "group"


class WatchOnly(CompanionError):
    """A change was asked for with the key for watching."""

    def __init__(self) -> None:
        super().__init__("This link is for watching. To keep score, ask for the scoring link.")
