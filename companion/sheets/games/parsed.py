"""The settings for reading a sheet, and the games that reading it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.basics.options import Options, with_defaults
from companion.scoring.games.hearts.options import OPTIONS
from companion.scoring.games.hearts.paper import VARIANTS, Points, flaw_in
from companion.sheets.games.splitting import SplitRule
from companion.sheets.grid.dates import SheetDate, order_of


class Shape(StrEnum):
    """Whether each player has a column, a row, or (in long form) a row for every hand."""

    COLUMNS = "columns"
    ROWS = "rows"
    LONG = "long"


class NumberKind(StrEnum):
    """Whether a sheet's numbers are each hand's points or running totals."""

    POINTS = "points"
    TOTALS = "totals"


@dataclass(frozen=True)
class ReadSettings:
    """How the user wants a sheet to be read. A setting that is None is guessed."""

    shape: Shape | None = None
    numbers: NumberKind | None = None
    split: SplitRule = SplitRule.AS_MARKED
    dates: str | None = None
    rules: Options = field(default_factory=dict)
    playing: frozenset[str] = frozenset()
    """The names of people who played even in games where their column is blank."""

    @property
    def options(self) -> Options:
        """The value of every Hearts option: `rules`, with defaults for the rest."""
        return with_defaults(OPTIONS, self.rules)


class SheetHand(NamedTuple):
    """One hand as the sheet has it."""

    row: int
    place: str
    """Where the hand is, in words for the user, such as "row 5"."""
    points: Points
    bad_cell: str
    """If the hand is impossible, the text of its first cell that is not a number, if any."""
    dealer: str
    is_unchecked: bool
    """Whether the sheet marks the hand as kept as written, so that no rule applies to it."""


class SheetGame(NamedTuple):
    """One game as the sheet has it."""

    names: tuple[str, ...]
    hands: list[SheetHand]
    date: SheetDate | None
    blank_names: list[str]
    """The names of people who were left out of the game because their columns have no scores."""
    notes: list[str]


class ParsedSheet(NamedTuple):
    """The games in a sheet, with the shape and the kind of numbers that it was read as."""

    games: list[SheetGame]
    shape: Shape
    numbers: NumberKind
    is_tied: bool = False
    """Whether the other kind of numbers fits equally well, but gives different games."""
    skipped_notes: Sequence[str] = ()
    """A sentence for the user about each game that was left out."""

    @property
    def notes(self) -> list[str]:
        """Every sentence for the user about how the sheet was read."""
        return [*self.skipped_notes, *(note for game in self.games for note in game.notes)]

    def count_possible(self, options: Options) -> int:
        """How many of the sheet's hands are possible under these options."""
        return sum(not flaw_in(h.points, options) for game in self.games for h in game.hands)

    def best_rules(self, rules: Options) -> Options:
        """The variant of these house rules that makes most hands possible. A tie keeps `rules`."""
        variants = [{**rules, **variant} for variant in VARIANTS]
        counts = [self.count_possible(with_defaults(OPTIONS, variant)) for variant in variants]
        return variants[counts.index(max(counts))]

    def days(self, order: str | None) -> list[Day | None]:
        """Each game's date. An ambiguous date is None unless the order is given or proved."""
        order = order or order_of(game.date for game in self.games if game.date)
        return [game.date.read(order) if game.date else None for game in self.games]

    def date_in_doubt(self, order: str | None) -> SheetDate | None:
        """The first date that could still mean either of two days, or None."""
        undecided = (
            game.date for game, day in zip(self.games, self.days(order), strict=True) if not day
        )
        return next((date for date in undecided if date and date.is_ambiguous), None)
