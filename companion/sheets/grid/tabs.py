"""Reading a CSV or TSV file, pasted cells or a workbook into tabs of text, within size limits."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from companion.files import decode
from companion.scoring.basics.errors import OverLimit, Refusal, Unreadable
from companion.scoring.basics.limits import MAX_BYTES
from companion.sheets.grid.cells import read_cell

MAX_ROWS = 100_000
MAX_COLUMNS = 16_384
MAX_CELLS = 1_000_000
MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_WORKBOOK_TAGS = 1_500_000
LONGEST_CELL = 200

_SEPARATORS = "\t,;| "
_READABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_UNREADABLE_SUFFIXES = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")


class Tab(NamedTuple):
    """One worksheet of a workbook, or the whole of a text file. Its rows may differ in length."""

    name: str
    rows: list[list[str]]


def is_sheet(file_name: str) -> bool:
    """Whether a file's name says that it is a spreadsheet."""
    return PurePath(file_name).suffix.lower() in _READABLE_SUFFIXES + _UNREADABLE_SUFFIXES


def tabs_in_file(file_name: str, data: bytes) -> list[Tab]:
    """The tabs of a spreadsheet file. The file's name says whether it is a workbook or text."""
    if len(data) > MAX_BYTES:
        raise OverLimit("A sheet has at most 2 megabytes. Split it into several files.")
    suffix = PurePath(file_name).suffix.lower()
    if suffix in _UNREADABLE_SUFFIXES:
        raise Unreadable(f"A {suffix} file cannot be read. Save it as .xlsx or .csv.")
    return _tabs_in_workbook(data) if suffix == ".xlsx" else tabs_in_text(decode(data))


def tabs_in_text(text: str) -> list[Tab]:
    """The single tab in CSV or TSV text, split by the separator that gives the most numbers."""

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )

    def count_numbers(separator: str) -> tuple[int, int]:
        texts = (text for row in islice(rows(separator), 500) for text in row[:100])
        cells = [read_cell(text[:LONGEST_CELL]) for text in texts]
        return sum(c.number is not None for c in cells), sum(c.begins_with_a_number for c in cells)

    try:
        return within_limits([("", rows(max(_SEPARATORS, key=count_numbers)))])
    except csv.Error:
        raise Unreadable("A cell never ends. Look for a stray quotation mark.") from None


def within_limits(tabs: Iterable[tuple[str, Iterable[Sequence[object]]]]) -> list[Tab]:
    """Tabs of text, from named rows of values. Raises OverLimit once a limit is passed."""
    found, rows_left, cells_left, cells_read = list[Tab](), MAX_ROWS, MAX_CELLS, 0
    for name, values in tabs:
        rows, width = list[list[str]](), 0
        for number, row in enumerate(values):
            cells_read += len(row) + 1
            if texts := _trimmed([_text(value) for value in row]):
                width = max(width, len(texts))
                if number >= rows_left:
                    raise OverLimit(f"A sheet has at most {MAX_ROWS:,} rows. Split it up.")
                rows += [*([] for _ in range(number - len(rows))), texts]
            if width > MAX_COLUMNS:
                raise OverLimit(f"A sheet has at most {MAX_COLUMNS:,} columns. Split it up.")
            if len(rows) * width > cells_left or cells_read > 3 * MAX_CELLS:
                raise OverLimit(f"A sheet has at most {MAX_CELLS:,} cells. Split it up.")
        rows_left, cells_left = rows_left - len(rows), cells_left - len(rows) * width
        found.append(Tab(name, rows))
    return found


def _tabs_in_workbook(data: bytes) -> list[Tab]:
    from openpyxl import load_workbook  # Slow to import, and only a workbook needs it.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_workbook(archive)
        with (
            warnings.catch_warnings(action="ignore"),  # openpyxl warns about unused styles.
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            for tab in book.worksheets:
                tab.reset_dimensions()  # Some programs save a wrong size for a tab.
            return within_limits((tab.title, tab.values) for tab in book.worksheets)
    except Refusal:
        raise
    except Exception as error:  # openpyxl raises many kinds of exception for a broken file.
        raise Unreadable(
            "This is not a workbook that can be opened. Save it again as .xlsx, with no password."
        ) from error


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that openpyxl would be slow to read, or would find empty."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise OverLimit("A workbook unpacks to at most 20 megabytes. Save the scores as CSV.")
    if b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
        raise Unreadable(
            "This is a Strict Open XML spreadsheet, which cannot be read. Save it as an ordinary"
            " Excel Workbook (.xlsx), or as CSV."
        )
    # The cost of reading XML goes by its tags, and a tag of a style costs the most.
    tags = {part.filename: archive.read(part).count(b"<") for part in parts}
    cost = sum(count * (8 if "styles" in name else 1) + 500 for name, count in tags.items())
    if cost > MAX_WORKBOOK_TAGS:
        raise OverLimit("This workbook has too many cells, tabs or styles. Save the scores as CSV.")


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else str(value)[:LONGEST_CELL].strip()


def _trimmed(texts: list[str]) -> list[str]:
    while texts and not texts[-1]:
        texts.pop()
    return texts
