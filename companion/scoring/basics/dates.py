"""The date on which a table was played. Scoring reads dates from text, never from a clock."""

import re
from contextlib import suppress
from datetime import date

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.words import cited

Day = date


def read_day(text: str) -> Day | None:
    """Parse `2026-03-14`, or give None for a blank. The year is first, as 03/04 is ambiguous."""
    if not (text := text.strip()):
        return None
    if match := re.fullmatch(r"([0-9]{4})[-/.‐–]([0-9]{1,2})[-/.‐–]([0-9]{1,2})", text):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise Unreadable(
        f"{cited(text)} is not a date. Write the year, month and day, like 2026-03-14.",
        code="bad-date",
    )
