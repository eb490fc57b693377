"""Dates as people write them in a sheet."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from companion.scoring.basics.dates import Day

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_DATE = re.compile(
    r"(?i)(?<![\d/.-])(?:\d{4}([-/.])\d\d?\1\d\d?"
    r"|\d\d?([-/.]) ?\d\d?\2 ?(?:\d{4}|\d\d)"
    rf"|{_DAY}(?:[-/ ]| of )?{_MONTH},?[-/ ]?(?:\d{{4}}|\d\d)"
    rf"|{_MONTH}[-/ ]{_DAY},?[-/ ](?:\d{{4}}|\d\d))(?!\d|:\d)"
)
_SPREADSHEET_DAYS = range(20_000, 80_000)


class SheetDate(NamedTuple):
    """A date as written, and the day that it means in each order, or None if it means no day."""

    text: str
    day_first: Day | None
    month_first: Day | None

    def read(self, order: str | None) -> Day | None:
        """The day that is meant, or None if that depends on an order that was not given."""
        if self.is_ambiguous:
            return {DAY_FIRST: self.day_first, MONTH_FIRST: self.month_first}.get(order or "")
        return self.day_first or self.month_first

    @property
    def is_ambiguous(self) -> bool:
        """Whether the date means a different day in each order, as 03/04/2026 does."""
        return bool(self.day_first and self.month_first) and self.day_first != self.month_first


@lru_cache(maxsize=4096)
def date_in(text: str, is_expected: bool = False) -> SheetDate | None:
    """The date in some text, or None. If a date is expected, `46095` and `20260314` count too."""
    if is_expected and (bare := re.fullmatch(r"(\d{5})(?:[.,]\d+)?|(\d{4})(\d\d)(\d\d)", text)):
        if bare[1] and int(bare[1]) in _SPREADSHEET_DAYS:
            return SheetDate(text, *[date(1899, 12, 30) + timedelta(int(bare[1]))] * 2)
        return date_in("-".join(filter(None, bare.groups())), is_expected)
    if not (found := _DATE.search(text)):
        return SheetDate(text, None, None) if is_expected and re.search(r"\d", text) else None
    if not found[2]:
        day = _parse(found[0], day_first=not found[1])
        return SheetDate(found[0], day, day)
    first, second, _ = map(int, re.findall(r"\d+", found[0]))
    plain = found[0].replace(" ", "")
    by_day, by_month = _parse(plain, day_first=True), _parse(plain, day_first=False)
    # dateutil swaps the parts of a date that makes no sense in the order asked for.
    return SheetDate(
        found[0],
        by_day if by_day and (by_day.day, by_day.month) == (first, second) else None,
        by_month if by_month and (by_month.month, by_month.day) == (first, second) else None,
    )


def count_dates(texts: Iterable[str]) -> int:
    """How many different dates these texts have, without the slow work of parsing them."""
    return len({found[0] for found in map(_DATE.search, texts) if found})


def order_of(dates: Iterable[SheetDate]) -> str | None:
    """The order of day and month that the dates prove, as 25/03/2026 does, or else None."""
    proven = {
        DAY_FIRST if written.day_first else MONTH_FIRST
        for written in dates
        if bool(written.day_first) != bool(written.month_first)
    }
    return proven.pop() if len(proven) == 1 else None


@lru_cache(maxsize=65536)
def _parse(text: str, day_first: bool) -> Day | None:
    from dateutil import parser  # Slow to import, and only a sheet with dates needs it.

    with suppress(ValueError, OverflowError):
        return parser.parse(text, dayfirst=day_first).date()
    return None
