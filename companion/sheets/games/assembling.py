"""Making games from a block: who played, each hand's points, and notes on what was left out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress, islice
from typing import NamedTuple

from companion.reports.downloads import UNCHECKED
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Names
from companion.scoring.basics.options import Options
from companion.scoring.basics.words import cited, listed
from companion.scoring.entries.common import Fined
from companion.scoring.entries.passing import NextPass
from companion.scoring.games.hearts.entries import Forfeits
from companion.scoring.games.hearts.paper import MOST_PLAYERS, flaw_in, looks_possible
from companion.scoring.notation.reader import entry_words, read_entry
from companion.scoring.notation.values import read_rules
from companion.scoring.table.entry import Entry
from companion.sheets.games.books import HEARTS, raised_target
from companion.sheets.games.parsed import OddName, ReadSettings, SheetGame, SheetHand, options_from
from companion.sheets.games.splitting import BlockGame, TotalsRow, split_block
from companion.sheets.grid.dates import date_in
from companion.sheets.grid.tabs import Tab
from companion.sheets.layout.blocks import Block


class Source(NamedTuple):
    """Where a block is, for naming its rows to the user."""

    tab: int
    tab_name: str
    """Empty if the sheet has only one tab."""
    is_transposed: bool = False
    """Whether the block's rows are the tab's columns."""

    @classmethod
    def of(cls, tabs: Sequence[Tab], number: int) -> "Source":
        """The source of whatever is on one of a sheet's tabs."""
        return cls(number, tabs[number].name if len(tabs) > 1 else "")

    def place(self, number: int) -> str:
        """Where a block's row is, in words for the user, such as "row 5" or "column E"."""
        place = f"column {column_letters(number)}" if self.is_transposed else f"row {number}"
        return f"{place} of {cited(self.tab_name)}" if self.tab_name else place


def column_letters(column: int) -> str:
    """A spreadsheet's name for a column, counting from 1: A, B, and after Z, AA."""
    return column_letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def games_in(
    block: Block, source: Source, are_totals: bool, settings: ReadSettings, uses: Mapping[str, int]
) -> Iterator[SheetGame]:
    """A block's games of three or more players. `uses` counts the tab's cells by their text."""
    options = options_from(settings.rules)
    for found in split_block(block, are_totals, int(options["target"]), settings.split):
        if sum(plays := _who_plays(block, found, settings.playing, options)) < 3:
            continue
        names = tuple(compress(block.names, plays))
        hands = list(_hands(found, plays, names, source))
        game = SheetGame(
            names,
            hands,
            found.date or date_in(source.tab_name),
            [name for name, is_in in zip(block.names, plays, strict=True) if name and not is_in],
            list(_notes_on_rows(block, found, source)),
            _with_rules(hands[-1].rules, found.last_rules),
            _odd_name(block, found, source, uses),
            found.unexplained,
            sum(not _wrong_totals(block, found, row) for row in found.totals_rows),
        )
        game.notes.extend(_notes_on_game(game, settings.rules))
        yield game


def _who_plays(
    block: Block, found: BlockGame, playing: frozenset[str], options: Options
) -> list[bool]:
    """Whether each of the block's columns is a player of this game.

    A column with any number in it is a player. Columns of zeros are left out, or blank columns are
    added, if more of the game's hands then have valid scores.
    """
    written, scored = [], []
    for seat, name in enumerate(block.names):
        numbers = [hand.cells[seat].number for hand in found.hands]
        written.append(name in playing or any(n is not None for n in numbers))
        scored.append(name in playing or any(numbers))
    everyone = [True] * len(block.names)
    seatings = [each for each in (written, scored, everyone) if 3 <= sum(each) <= MOST_PLAYERS]

    def count_possible(seating: list[bool]) -> int:
        hands = (tuple(compress(row.points, seating)) for row in found.hands if not row.margin.note)
        return sum(looks_possible(points) and not flaw_in(points, options) for points in hands)

    if len({*map(tuple, seatings)}) > 1:
        return max(seatings, key=count_possible)
    return seatings[0] if seatings else scored


def _hands(
    found: BlockGame, plays: list[bool], names: Names, source: Source
) -> Iterator[SheetHand]:
    rules: Options = {}
    for row in found.hands:
        points, margin = tuple(compress(row.points, plays)), row.margin
        words = [] if looks_possible(points) else [cell.text for cell in row.cells if cell.is_word]
        rules, is_unchecked = _with_rules(rules, margin.rules), margin.note.endswith(UNCHECKED)
        noted = _noted_entries(margin.note.removesuffix(UNCHECKED), names)
        place, bad_cell = source.place(row.number), "".join(words[:1])
        yield SheetHand(
            row.number, place, points, bad_cell, margin.dealer, is_unchecked, noted, rules
        )


def _with_rules(rules: Options, text: str) -> Options:
    """Some rules, with the changes in a cell. A cell in someone's own words changes nothing."""
    if text:
        with suppress(Refusal):
            return {**rules, **read_rules(HEARTS.options, text)}
    return rules


def _noted_entries(note: str, names: Names) -> tuple[Entry, ...]:
    if note:
        with suppress(Refusal):
            entries = (
                read_entry(words, HEARTS, names) for words in entry_words(note, HEARTS, names)
            )
            return tuple(each for each in entries if isinstance(each, Fined | Forfeits | NextPass))
    return ()


def _odd_name(
    block: Block, found: BlockGame, source: Source, uses: Mapping[str, int]
) -> OddName | None:
    """In long form, the rarer of two names of which each of a game's hands has exactly one."""
    if not found.hands[0].sources:
        return None
    seats = range(len(block.names))
    has = [tuple(bool(hand.sources[seat]) for hand in found.hands) for seat in seats]
    by_hands = {hands: seat for seat, hands in enumerate(has) if any(hands)}
    for seat in sorted(seats, key=lambda seat: (sum(has[seat]), uses[block.names[seat]], -seat)):
        usual = by_hands.get(tuple(not is_in for is_in in has[seat]))
        if usual is not None and any(has[seat]):
            rows = [hand.sources[seat] for hand in found.hands if hand.sources[seat]]
            names = block.names[seat], block.names[usual]
            return OddName(*names, source.tab, rows, source.place(rows[0]))
    return None


def _notes_on_rows(block: Block, found: BlockGame, source: Source) -> Iterator[str]:
    for number in sorted(found.left_out):
        yield f"What is in {source.place(number)} was left out, as it is no hand."
    for number in found.stray_rows:
        yield (
            f"What is in {source.place(number)} was left out, as it is no hand. If the players"
            " changed, write all their names there."
        )
    if found.gaps:
        yield (
            f"The game goes on after the break or new date at {source.place(found.gaps[0])}. If it"
            " had ended, write the names again there."
        )
    for hand in islice((hand for hand in found.hands[1:] if hand.margin.skips_a_number), 1):
        yield (
            f"The hands' numbers jump or repeat at {source.place(hand.number)}. Check for a"
            " missing or doubled hand."
        )
    yield from block.notes
    for totals in found.totals_rows:
        if wrong := _wrong_totals(block, found, totals):
            place = source.place(totals[0].number)
            yield f"The totals in {place} disagree: hands give {listed(wrong)}."
    for seat, name in enumerate(block.names) if found.hands[0].sources else ():
        if 0 < 2 * sum(bool(hand.sources[seat]) for hand in found.hands) < len(found.hands):
            place = source.place(found.hands[0].number)
            yield f"{name} is in few hands of the game at {place}. Check the name."


def _wrong_totals(block: Block, found: BlockGame, totals: TotalsRow) -> list[str]:
    row, expected = totals
    sums = zip(block.names, row.scores, expected or found.totals, strict=True)
    return [f"{who} {n}, not {cell.text}" for who, cell, n in sums if cell.number not in (None, n)]


def _notes_on_game(game: SheetGame, rules: Options) -> Iterator[str]:
    where, date = f"The game at {game.hands[0].place}", game.date
    if date and not (date.day_first or date.month_first):
        yield f"{where} has no date, since {cited(date.text)} is not a whole one."
    for name, *points in zip(game.names, *(hand.points for hand in game.hands), strict=True):
        if len(points) > 2 and not any(points):
            yield f"{where} has {cited(name)} as a player, with no points at all."
    if target := raised_target(game, rules):
        usual = options_from(game.last_rules, rules)["target"]
        yield f"{where} went on past {usual}, so it is played to {target}."
