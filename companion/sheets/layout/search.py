"""What a search for blocks of scores is told, and the limit on its work."""

from typing import NamedTuple

from companion.scoring.basics.errors import OverLimit

MOST_STEPS = 3_600_000
"""Enough for 2,000 games one under another, and so about twice the work of 1,000."""

Position = tuple[int, int]
"""A cell's row and column in its tab, both from 0."""


class Pointed(NamedTuple):
    """The cells at which the user has pointed: players' names, and their scores in one hand."""

    tab: int
    names: tuple[Position, ...]
    scores: tuple[Position, ...]

    def transposed(self) -> "Pointed":
        """The same cells, in a grid whose rows and columns have been swapped."""
        names, scores = (tuple((c, r) for r, c in cells) for cells in (self.names, self.scores))
        return Pointed(self.tab, names, scores)


class Effort:
    """Counts the work on one sheet, so that no file can keep the server busy for long.

    A step is about a microsecond's work. Steps are counted and not timed, so that a sheet gets the
    same answer on every machine.
    """

    def __init__(self) -> None:
        self._left = MOST_STEPS

    def spend(self, steps: float) -> None:
        """Call this before doing the work. Raises OverLimit once the steps are used up."""
        self._left -= int(steps)
        if self._left < 0:
            raise OverLimit(
                "This sheet has too much in it to search for Hearts scores. Save just the scores,"
                " or split it up."
            )


class Search(NamedTuple):
    """One search of one grid."""

    are_totals: bool
    """Whether to look for running totals, or else for each hand's points."""
    pointed: Pointed | None
    effort: Effort
