"""Reading what people bring: the bytes of a file, or pasted text."""

from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.limits import MAX_BYTES, check_input_size
from companion.scoring.formats.record import read_record
from companion.scoring.log.book import Book

# Mac Roman is left out: in a few names it cannot be told from Windows-1252, which is far commoner.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    """The text in a file."""
    import chardet

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable("This is not all plain text. Save the file as UTF-8.", line) from None


def read_book(record: str | bytes) -> Book:
    """The book in a game record, of no more than the size allowed."""
    if isinstance(record, str):
        check_input_size(len(record.encode(errors="replace")))
        return read_record(record)
    check_input_size(len(record))
    return read_record(decode(record))


def is_database(data: bytes) -> bool:
    """Whether a file begins as a SQLite database does, and so as a backup does."""
    return data.startswith(b"SQLite format 3\0")


def is_copy(data: bytes) -> bool:
    """Whether a file looks like a copy, whatever a phone has renamed it to."""
    return data.startswith(b"\x1f\x8b")


def is_record(data: bytes) -> bool:
    """Whether a file is a valid record, as it may be whatever its name."""
    try:
        return bool(read_book(data))
    except Refusal:
        return False
