"""A sheet's games as they were understood, and what someone can say of how to read it."""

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
    """How a sheet is laid out."""

    COLUMNS = "columns"
    ROWS = "rows"
    LONG = "long"


class NumberKind(StrEnum):
    """What a sheet's numbers are."""

    POINTS = "points"
    TOTALS = "totals"


@dataclass(frozen=True)
class ReadSettings:
    """What someone has said of a sheet. Whatever is None is worked out."""

    shape: Shape | None = None
    numbers: NumberKind | None = None
    split: SplitRule = SplitRule.AS_MARKED
    dates: str | None = None
    rules: Options = field(default_factory=dict)
    playing: frozenset[str] = frozenset()
    """Names that played even where their column is blank."""

    @property
    def options(self) -> Options:
        """Every option of the games."""
        return with_defaults(OPTIONS, self.rules)


class SheetHand(NamedTuple):
    """One hand as the sheet has it."""

    row: int
    place: str
    """Where it is, in words."""
    points: Points
    unread: str
    """A cell that is no number, and so was taken as 0, if the hand is then impossible."""
    dealer: str
    is_unchecked: bool
    """Whether the sheet itself says that it was kept as written."""


class SheetGame(NamedTuple):
    """One game as the sheet has it."""

    names: tuple[str, ...]
    hands: list[SheetHand]
    date: SheetDate | None
    idle: list[str]
    """The names over columns with nothing in them."""
    notes: list[str]


class ParsedSheet(NamedTuple):
    """A sheet, understood in one way."""

    games: list[SheetGame]
    shape: Shape
    numbers: NumberKind
    is_tied: bool = False
    """Whether the other kind of numbers makes as many hands possible, with other results."""
    unread: Sequence[str] = ()
    """What is said of any games that were left out."""

    @property
    def notes(self) -> list[str]:
        """All that is worth knowing about how the sheet was read."""
        return [*self.unread, *(note for game in self.games for note in game.notes)]

    def possible(self, options: Options) -> int:
        """How many of its hands can have happened under these rules."""
        return sum(not flaw_in(h.points, options) for game in self.games for h in game.hands)

    def best_rules(self, rules: Options) -> Options:
        """These rules, or else the variant of them that makes clearly more hands possible."""
        variants = [{**rules, **variant} for variant in VARIANTS]
        counts = [self.possible(with_defaults(OPTIONS, variant)) for variant in variants]
        return variants[counts.index(max(counts))]

    def days(self, order: str | None) -> list[Day | None]:
        """Each game's date. One that could be two days is None until the order is given."""
        order = order or order_of(game.date for game in self.games if game.date)
        return [game.date.read(order) if game.date else None for game in self.games]

    def date_in_doubt(self, order: str | None) -> SheetDate | None:
        """The first date that could be either of two days."""
        undecided = (
            game.date for game, day in zip(self.games, self.days(order), strict=True) if not day
        )
        return next((date for date in undecided if date and date.is_ambiguous), None)
