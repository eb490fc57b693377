"""Reading a whole sheet: its games, or the reason why it has none that can be trusted."""

from collections.abc import Iterator, Sequence
from itertools import islice

from companion.scoring.basics.errors import Ambiguous, OverLimit, Unreadable
from companion.scoring.basics.words import cited, counted, listed
from companion.sheets.games.assembling import Source
from companion.sheets.games.evidence import look_like_final_totals
from companion.sheets.games.parsed import NumberKind, ParsedSheet, ReadSettings
from companion.sheets.games.readings import (
    SAMPLE_COLUMNS,
    SAMPLE_ROWS,
    Reading,
    TabReader,
    likeliest,
)
from companion.sheets.grid.cells import read_cell
from companion.sheets.grid.dates import date_in
from companion.sheets.grid.tabs import Tab
from companion.sheets.layout.search import Effort

MAX_GAMES = 2_000
MOST_PLACES_LISTED = 5


class NotHearts(Unreadable):
    """No block of the sheet's numbers looks like Hearts."""

    code = "no-scores"
    can_read_anyway = False
    """Whether it is clear which numbers to read `anyway`: the only ones, or those pointed at."""


class TwoReadings(Ambiguous):
    """Different cells fit equally well as the names or as the scores."""


def read_sheet(tabs: Sequence[Tab], settings: ReadSettings) -> ParsedSheet:
    """The games in a sheet. Raises NotHearts, TwoReadings, or OverLimit if it is too large."""
    effort = Effort()
    by_tab = [
        list(TabReader(tab, Source.of(tabs, number), settings, effort).readings())
        for number, tab in enumerate(tabs)
        if tab.rows
    ]
    readings = [_join_tabs(alike) for alike in zip(*by_tab, strict=True)]
    best, is_tied = likeliest(readings or [Reading(NumberKind.POINTS, [], [])])
    if not best.games:
        refusal = _not_hearts(tabs, readings[:1], best, settings)
        if not (settings.anyway and refusal.can_read_anyway):
            raise refusal
        best = best._replace(games=best.doubtful[0], left_out=())
    if len(best.games) > MAX_GAMES:
        raise OverLimit(f"A sheet has at most {MAX_GAMES:,} games. Split it up.")
    if best.has_rival:
        raise TwoReadings("Two sets of cells fit equally well as this sheet's names or scores.")
    notes = list(best.notes)
    if places := list(best.left_out[:MOST_PLACES_LISTED]):
        if more := len(best.left_out) - len(places):
            places.append(f"in {counted(more, 'more place')}")
        kind = "running totals" if best.numbers is NumberKind.TOTALS else "points"
        notes.append(
            f"The numbers {listed(places)} were left out: they do not look like the {kind}"
            " of a game of Hearts."
        )
    return ParsedSheet(best.games, best.numbers, is_tied, notes)


def _not_hearts(
    tabs: Sequence[Tab], first: Sequence[Reading], best: Reading, settings: ReadSettings
) -> NotHearts:
    if any(look_like_final_totals(games) for reading in first for games in reading.doubtful):
        return NotHearts(
            "These look like the final totals of whole games. To keep a game of Hearts, Companion"
            " needs the points of each hand."
        )
    advice = next(_advice_on_odd_cells(tabs), "") or (
        "A sheet needs the points of each hand, or running totals, for 3 to 6 players."
    )
    refusal = NotHearts(f"This does not look like Hearts scores. {advice}")
    refusal.can_read_anyway = bool(best.doubtful) and bool(
        len(best.doubtful) == 1 or settings.pointed
    )
    return refusal


def _advice_on_odd_cells(tabs: Sequence[Tab]) -> Iterator[str]:
    """Advice for each tab that has several cells like `15 Q`."""
    for number, tab in enumerate(tabs):
        rows = enumerate(tab.rows[:SAMPLE_ROWS], 1)
        cells = ((n, read_cell(text)) for n, row in rows for text in row[:SAMPLE_COLUMNS])
        odd = ((n, c.text) for n, c in cells if c.begins_with_a_number and not date_in(c.text))
        if len(first := list(islice(odd, 3))) == 3:
            row, text = first[0]
            place = Source.of(tabs, number).place(row)
            yield f"{cited(text)}, in {place}, is not a whole number. Leave one in each cell."


def _join_tabs(tabs: Sequence[Reading]) -> Reading:
    """The games of all tabs, without games that are repeated."""
    games, notes, seen = [], [], set[object]()
    for tab in (tab for tab in tabs if tab.games):
        for game, result in zip(tab.games, tab.results, strict=True):
            if result in seen and len(game.hands) > 2:
                notes.append(f"The game at {game.hands[0].place} is on an earlier tab too.")
            else:
                games.append(game)
        seen.update(tab.results)
    doubtful = [games for tab in tabs for games in tab.doubtful]
    has_rival, left_out = any(t.has_rival for t in tabs), [p for t in tabs for p in t.left_out]
    return Reading(tabs[0].numbers, games, doubtful, has_rival, notes, left_out)
