"""The headers by which the server tells a table's scripts what happened. No script reads HTML."""

from collections.abc import Mapping
from enum import StrEnum
from urllib.parse import quote, urlencode

from flask import Response

AFTER_VERSION = "After-Version"
"""Asks for a screen only once the table has passed this version."""
WAIT_ON = "Wait-On"
"""Tells the server around Flask which table such a request is waiting for."""
TABLE_VERSION = "Table-Version"
"""The version that a screen shows."""
GO_TO = "Go-To"
FILL = "Fill"
"""Values for the result form, as a query string, from a sentence that gave some or all of them."""


class Outcome(StrEnum):
    """What became of a tap. An answer with none means that the tap should be sent again."""

    RECORDED = "recorded"
    ALREADY = "already"
    """Someone else had recorded the same."""
    HELD = "held"
    """It clashes with what someone else did."""
    REFUSED = "refused"
    ASKED = "asked"
    """The answer is a screen with a question, and the tap must be sent again with the reply."""
    DROPPED = "dropped"
    """Its owner took it back, and it is not in the book."""


def tell(
    response: Response,
    outcome: Outcome | None,
    words: str = "",
    version: int | None = None,
    anyway: str = "",
) -> Response:
    """Add a tap's outcome, the words for it, and what recording it anyway would do.

    `version` is the one that has the tap, or at which it was held.
    """
    headers = {
        "Tap-Outcome": outcome,
        "Tap-Version": version,
        "Tap-Anyway": quote(anyway[:300], errors="replace"),
        "Words": quote(words[:400], errors="replace"),
    }
    response.headers.extend({name: str(value) for name, value in headers.items() if value})
    return response


def offer(response: Response, fill: Mapping[str, str]) -> Response:
    """Add any values for the result form."""
    if fill:
        response.headers[FILL] = urlencode(fill)
    return response
