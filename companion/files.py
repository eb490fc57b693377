"""Decoding a file that someone brings, and telling what kind of file it is."""

from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.limits import MAX_BYTES, check_input_size
from companion.scoring.formats.record import read_record
from companion.scoring.log.book import Book

# Mac Roman is left out: a short text in it looks like Windows-1252, which is far more common.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    """The text of a file, whose encoding is detected. Raises Unreadable if it is not text."""
    import chardet  # Slow to import, and not needed to start the server or a phone alone.

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable("This is not all plain text. Save the file as UTF-8.", line) from None


def read_book(record: str | bytes) -> Book:
    """The book that a game record describes. Raises a Refusal if it is too big or not valid."""
    if isinstance(record, str):
        check_input_size(len(record.encode(errors="replace")))
        return read_record(record)
    check_input_size(len(record))
    return read_record(decode(record))


def is_database(data: bytes) -> bool:
    """Whether a file begins like a SQLite database, which a backup is."""
    return data.startswith(b"SQLite format 3\0")


def is_copy(data: bytes) -> bool:
    """Whether a file is gzipped, as a copy of tables and groups is, whatever the file's name."""
    return data.startswith(b"\x1f\x8b")


def is_record(data: bytes) -> bool:
    """Whether a file holds a valid game record, whatever the file's name."""
    try:
        return bool(read_book(data))
    except Refusal:
        return False
