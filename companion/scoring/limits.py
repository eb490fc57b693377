"""The limits of a table and its record."""

from companion.scoring.errors import OverLimit

MAX_BYTES = 2 * 1024 * 1024
MAX_ENTRIES = 20_000
MAX_NAMES = 30
MAX_NAME_LENGTH = 30
MAX_NUMBER = 1_000_000

TOO_BIG = "A record or request may be at most 2 MiB. Split the game over two tables."
NUMBER_TOO_BIG = f"No number may be above {MAX_NUMBER:,}. Check the amount."


def check_record_size(entries: int, size: int) -> None:
    if entries > MAX_ENTRIES:
        raise OverLimit(f"A table holds at most {MAX_ENTRIES:,} entries. Go on at a new table.")
    if size > MAX_BYTES:
        raise OverLimit("A table's record may be at most 2 MiB. Go on at a new table.")
