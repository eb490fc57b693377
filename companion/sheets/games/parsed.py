"""The settings for reading a sheet, and the games that reading it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.basics.options import Options, with_defaults
from companion.scoring.games.hearts.options import OPTIONS
from companion.scoring.games.hearts.paper import Points
from companion.scoring.table.entry import Entry
from companion.sheets.games.splitting import SplitRule
from companion.sheets.grid.dates import SheetDate, order_of
from companion.sheets.layout.search import Pointed


class NumberKind(StrEnum):
    """Whether a sheet's numbers are each hand's points or running totals."""

    POINTS = "points"
    TOTALS = "totals"


@dataclass(frozen=True)
class ReadSettings:
    """How the user wants a sheet to be read. A setting that is None is worked out."""

    numbers: NumberKind | None = None
    split: SplitRule = SplitRule.AS_MARKED
    rules: Options = field(default_factory=dict)
    """The house rules that the user has chosen. They count before any that the sheet states."""
    playing: frozenset[str] = frozenset()
    """The names of people who played even in games where their column is blank."""
    pointed: Pointed | None = None
    anyway: bool = False
    """Whether to take a sheet's only block of numbers even if it does not look like Hearts."""


def options_from(*rules: Options) -> Options:
    """The value of every Hearts option: from the last of these that has it, or its default."""
    return with_defaults(OPTIONS, {name: value for each in rules for name, value in each.items()})


class SheetHand(NamedTuple):
    """One hand as the sheet has it."""

    row: int
    place: str
    """Where the hand is, in words for the user, such as "row 5"."""
    points: Points
    """Each player's points, with any fines."""
    bad_cell: str
    """If the hand is impossible, the text of its first cell that is not a number, if any."""
    dealer: str
    is_unchecked: bool
    """Whether the sheet marks the hand as kept as written, so that no rule applies to it."""
    noted: tuple[Entry, ...]
    """The fines, forfeits and change of pass that the sheet notes beside the hand."""
    rules: Options
    """The house rules that the sheet has stated, up to and including this hand."""


class OddName(NamedTuple):
    """A name that stands in for one of a game's players in a few rows, as a mistyped name does."""

    typed: str
    usual: str
    tab: int
    rows: list[int]
    place: str
    """Where the first of those rows is, in words for the user."""


class SheetGame(NamedTuple):
    """One game as the sheet has it."""

    names: tuple[str, ...]
    hands: list[SheetHand]
    date: SheetDate | None
    blank_names: list[str]
    """The names of people who were left out of the game because their columns have no scores."""
    notes: list[str]
    last_rules: Options
    """The house rules that the sheet has stated by the end of the game."""
    odd_name: OddName | None
    unexplained: int
    """How many of its rows of numbers were left out with no label to say what they are."""
    agreeing_totals: int
    """How many of its rows of totals agree with its hands."""


class ParsedSheet(NamedTuple):
    """The games in a sheet, with the kind of numbers that it was read as."""

    games: list[SheetGame]
    numbers: NumberKind
    is_tied: bool = False
    """Whether the other kind of numbers fits equally well, but gives different games."""
    skipped_notes: Sequence[str] = ()
    """Sentences for the user about what was left out."""

    @property
    def notes(self) -> list[str]:
        """Every sentence for the user about how the sheet was read."""
        of_games = (note for game in self.games for note in game.notes)
        return list(dict.fromkeys([*self.skipped_notes, *of_games]))

    @property
    def hands(self) -> list[SheetHand]:
        """The hands of all the games."""
        return [hand for game in self.games for hand in game.hands]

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
