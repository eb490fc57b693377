"""Comparing a sheet's game with a stored one by their hands, whatever the players are called."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from companion.scoring.basics.names import spelling_key
from companion.scoring.groups.scorecard import Scorecard
from companion.sheets.games.books import names_of, totals_of
from companion.sheets.games.parsed import SheetGame

HANDS_COMPARED = 40
"""Comparing takes quadratic time, and this many hands tell any two games apart."""

Seats = tuple[int | None, ...]
"""For each of a sheet's players, their row on the scorecard, or None if they have none."""


class Overlap(NamedTuple):
    """How much two games have in common."""

    seats: Seats
    shared: int
    """How many hands both have, in the same order."""
    edits: int
    """How many hands were changed, added or removed, apart from any with which play went on."""
    has_like_cells: bool
    """Whether the games are equally long, and at least half of their numbers are the same."""
    has_same_totals: bool

    @property
    def rank(self) -> tuple[int, bool]:
        """A sort key: higher is more alike."""
        return 2 * self.shared - self.edits, self.has_like_cells


def overlap_of(game: SheetGame, card: Scorecard) -> Overlap:
    """The overlap of two games, with their players paired in the way that makes it greatest."""
    points = card.points[:HANDS_COMPARED]
    pairings = dict.fromkeys(_pairings(game, card, points))
    overlaps = (_overlap(game, card, points, seats) for seats in pairings)
    return max(overlaps, key=lambda overlap: overlap.rank)


def points_by_seat(points: Sequence[Sequence[int]], seats: Seats) -> list[tuple[int, ...]]:
    """A stored game's hands, with the points in the order of a sheet's players."""
    return [tuple(0 if seat is None else hand[seat] for seat in seats) for hand in points]


def clues_to(hands: Sequence[Sequence[int]]) -> Iterator[object]:
    """Keys of which two versions of a game share several, and two other games seldom do."""
    scored = [tuple(sorted(filter(None, hand))) for hand in hands[:HANDS_COMPARED]]
    yield from pairwise(scored)
    yield frozenset(scored)
    for place, hand in enumerate(scored[:4]):
        yield from ((place, hand), (place + 1, hand))


def _pairings(game: SheetGame, card: Scorecard, points: list[list[int]]) -> Iterator[Seats]:
    """The players paired by their names, by their order, and by their points."""
    players, rows = range(len(game.names)), range(len(card.rows))
    seated = {spelling_key(row.name): seat for seat, row in enumerate(card.rows)}
    same = [seated.pop(spelling_key(name), None) for name in names_of(game)]
    others = iter(seated.values())
    yield tuple(next(others, None) if seat is None else seat for seat in same)
    yield tuple(player if player in rows else None for player in players)
    ours = sorted(players, key=lambda p: [-hand.points[p] for hand in game.hands[:3]])
    theirs = sorted(rows, key=lambda row: [-hand[row] for hand in points[:3]])
    yield tuple(map(dict(zip(ours, theirs, strict=False)).get, players))


def _overlap(game: SheetGame, card: Scorecard, points: list[list[int]], seats: Seats) -> Overlap:
    new = [hand.points for hand in game.hands[:HANDS_COMPARED]]
    old = points_by_seat(points, seats)
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    shared = sum(stop - start for kind, start, stop, *_ in steps if kind == "equal")
    edits = sum(max(b - a, d - c) for kind, a, b, c, d in steps if kind != "equal")
    kind, a, b, c, d = steps[-1]
    if kind != "replace" or shared > 1 or (shared and len(new) > len(old)):
        edits -= abs((b - a) - (d - c))
    cells = [x == y for pair in zip(old, new, strict=False) for x, y in zip(*pair, strict=True)]
    has_like_cells = len(old) == len(new) and 2 * sum(cells) >= len(cells)
    totals = [0 if seat is None else card.rows[seat].total for seat in seats]
    return Overlap(seats, shared, edits, has_like_cells, totals == totals_of(game))
