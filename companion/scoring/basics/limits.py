"""The limits of a table and its record."""

from companion.scoring.basics.errors import OverLimit

MAX_BYTES = 2 * 1024 * 1024
MAX_ENTRIES = 20_000
MAX_NAMES = 30
MAX_NAME_LENGTH = 30
MAX_NUMBER = 1_000_000

TOO_BIG = "That is too much: 2 megabytes at most. Split the game over two tables."
NUMBER_TOO_BIG = f"No number may be above {MAX_NUMBER:,}. Check the amount."


def check_input_size(size: int) -> None:
    """Raise OverLimit if a record has too many bytes. Call it before reading the record."""
    if size > MAX_BYTES:
        raise OverLimit(TOO_BIG, line=1)


def check_record_size(entries: int, size: int) -> None:
    """Raise OverLimit if a table's record would have too many entries or bytes."""
    if entries > MAX_ENTRIES:
        raise OverLimit(f"A table holds at most {MAX_ENTRIES:,} entries. Go on at a new table.")
    if size > MAX_BYTES:
        raise OverLimit("This table is full, at 2 megabytes. Go on at a new table.")
