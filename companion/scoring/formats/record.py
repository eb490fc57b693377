"""Reading a whole record: its header, and then its entries."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import TypeVar

from companion.scoring.basics.dates import read_day
from companion.scoring.basics.errors import Refusal, Unreadable, at_line
from companion.scoring.basics.names import one_line, spelling_key
from companion.scoring.basics.options import with_defaults
from companion.scoring.basics.words import cited, did_you_mean
from companion.scoring.games.registry import find_game
from companion.scoring.log.book import Book
from companion.scoring.money.coin import read_coin
from companion.scoring.notation.grammar import HEADER_LABELS, RECORD_VERSION
from companion.scoring.notation.tokens import (
    QUOTED,
    as_name,
    numbered_lines,
    split,
    tokenize,
    unquoted,
)
from companion.scoring.notation.values import read_rules
from companion.scoring.table.header import Header, check_players

Lines = Iterator[tuple[int, str]]
T = TypeVar("T")

_BLANK = re.compile(r"[\s,;\u200b]*(#.*)?")
_LABELLED = re.compile(r"[\s,;]*(\w+)\s*:(.*)")
_EXAMPLES = {"game": "game: hearts", "players": "players: Ann, Ben, Cat, Dan"}


def read_record(record: str) -> Book:
    """The book that a record describes. A refusal carries the number of the line at fault."""
    try:
        return _read(record, HEADER_LABELS)
    except Refusal as refusal:
        if refusal.code in ("bad-date", "named-twice"):
            # In a record older than `date:`, the line may be an entry by a player "Date: Mike".
            with suppress(Refusal):
                return _read(record, tuple(label for label in HEADER_LABELS if label != "date"))
        raise


def _read(record: str, labels: tuple[str, ...]) -> Book:
    lines = numbered_lines(record)
    found, ending = _labelled_lines(lines, labels)

    def value(label: str, read: Callable[[str], T]) -> T:
        if label in _EXAMPLES and label not in found:
            raise _missing_header(label, ending)
        number, text = found.get(label, (1, ""))
        with at_line(number):
            return read(text)

    game = value("game", lambda text: find_game(_clean(text)))
    names = value("players", lambda text: check_players(game, map(as_name, split(tokenize(text)))))
    chosen = value("rules", lambda text: read_rules(game.options, text))
    coin = value("coin", lambda text: read_coin(_clean(text)))
    day, title = value("date", lambda text: read_day(_clean(text))), value("title", _title)
    header = Header(game, names, with_defaults(game.options, chosen), title, coin, day)
    return value("rules", lambda _: Book.begin(header)).enter_text(chain(ending, lines))


def _labelled_lines(
    lines: Lines, labels: tuple[str, ...]
) -> tuple[dict[str, tuple[int, str]], list[tuple[int, str]]]:
    """The header's lines by label, and a list of the first line after the header, if any."""
    found: dict[str, tuple[int, str]] = {}
    for number, line in lines:
        if _BLANK.fullmatch(line):
            continue
        match = _LABELLED.fullmatch(line)
        if not match or (label := spelling_key(match[1])) not in labels:
            return found, [(number, line)]
        if label in found:
            raise Unreadable(
                f"The header already has a {label}: line, at line {found[label][0]}. Keep one.",
                number,
                code="named-twice",
            )
        if label == "record":
            _check_version(_clean(match[2]), number)
        found[label] = number, match[2]
    return found, []


def _missing_header(label: str, ending: list[tuple[int, str]]) -> Unreadable:
    number, line = ending[0] if ending else (1, "")
    first_word = line.partition(":")[0].strip()
    hint = did_you_mean(first_word, [f"{name}:" for name in HEADER_LABELS]) if ":" in line else ""
    seen = f", and {cited(line.strip())} is not a header line" if line else ""
    return Unreadable(
        f"The record has no {label}: line before its entries{seen}.{hint} A record is plain"
        f" text, and begins with a line like “{_EXAMPLES[label]}”.",
        number,
        code="header-missing",
    )


def _check_version(text: str, line: int) -> None:
    version = text.lstrip("0")
    if version == str(RECORD_VERSION):
        return
    if re.fullmatch(r"[0-9]+", version):
        raise Unreadable(
            f"This record is in format {cited(version)}, and this Companion reads format"
            f" {RECORD_VERSION}. Upgrade Companion to open it.",
            line,
            code="newer-record",
        )
    raise Unreadable(
        f"{cited(text)} is not a format version. Write record: {RECORD_VERSION}.", line
    )


def _clean(text: str) -> str:
    return " ".join(text.partition("#")[0].split()).strip(",; ")


def _title(text: str) -> str:
    """Read a title, which is free text. A title in quotation marks may contain a #."""
    whole = re.fullmatch(rf"\s*({QUOTED})\s*(#.*)?", text)
    return one_line(unquoted(whole[1]) if whole else text.partition("#")[0], "A title")
