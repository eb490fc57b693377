"""Measuring how well rows of numbers pass for hands of Hearts."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import sub

from companion.scoring.games.hearts.paper import (
    MOST_PLAYERS,
    NEAR_SUMS,
    Likeness,
    likeness_of,
    looks_possible,
)
from companion.sheets.layout.candidates import Column, Fit, HandRules

LOWEST_TARGET = 50
"""A game may have ended once a player has this many points."""


def hearts_rules(are_totals: bool) -> HandRules:
    """The rules for finding Hearts scores that are running totals, or else each hand's points."""
    fit_of = partial(_fit_of, are_totals=are_totals)
    return HandRules(are_totals, MOST_PLAYERS, LOWEST_TARGET, NEAR_SUMS, fit_of)


def _fit_of(columns: Sequence[Column], are_totals: bool) -> Fit:
    rows = zip(*columns, strict=True)
    hands = _differences(rows) if are_totals else ([n or 0 for n in row] for row in rows)
    found = [likeness_of(points) for points in hands if any(points)]
    possible = sum(each >= Likeness.BY_A_VARIANT for each in found)
    return Fit(sum(found), possible, len(found), sum(found) >= Likeness.MISCOUNTED * len(found))


def _differences(rows: Iterator[tuple[int | None, ...]]) -> Iterator[list[int]]:
    """Each hand's points, from running totals. A blank is no change; a new game starts from 0."""
    totals: list[int] = []
    for row in rows:
        alone = [number or 0 for number in row]
        if not (totals and any(alone)) or (max(totals) >= LOWEST_TARGET and looks_possible(alone)):
            totals = [0] * len(row)
        before = totals
        totals = [old if new is None else new for old, new in zip(before, row, strict=True)]
        yield list(map(sub, totals, before))
