"""From the bytes of a file to its numbered lines."""

import codecs
import re
from collections.abc import Iterator

from companion.scoring.errors import OverLimit, Unreadable
from companion.scoring.limits import MAX_BYTES, TOO_BIG

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029\x85]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# An old Mac's accented letters, where Windows-1252 would read a capital or a sign inside a word.
_MAC_ACCENT = re.compile(
    rb"[a-z][\x87-\x90\x98\x9d\x9f]|[\x81\x83\x86-\x89\x8d\x8f\x90\x9d\x9f][a-z]"
)
_NOT_TEXT = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")


def numbered_lines(source: str | bytes) -> Iterator[tuple[int, str]]:
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    if size > MAX_BYTES:
        raise OverLimit(TOO_BIG, line=1)
    text = decode(source) if isinstance(source, bytes) else source
    return enumerate(_LINE_END.split(text.replace("\ufeff", "")), 1)


def decode(data: bytes) -> str:
    if data.startswith(_NOT_TEXT):
        raise Unreadable("This is not a plain text file. Save the record as plain text.", line=1)
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(_LINE_END.split(data[: error.start].decode(encoding, errors="replace")))
        raise Unreadable("Some characters cannot be read. Save the file as UTF-8.", line) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 gives itself away by the zero half of each Latin letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "mac-roman" if _MAC_ACCENT.search(data) else "cp1252"
    return "utf-8"
