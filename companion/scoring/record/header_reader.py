"""Reading the header of a record."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import TypeVar

from companion.scoring.coin import read_coin
from companion.scoring.errors import Unreadable, at_line
from companion.scoring.games import game_named
from companion.scoring.header import Header, checked_players
from companion.scoring.names import fold, one_line
from companion.scoring.options import checked_options, with_defaults
from companion.scoring.record.grammar import HEADER_LABELS
from companion.scoring.record.tokens import QUOTED, as_name, split, tokenize, unquoted
from companion.scoring.record.values import read_changes
from companion.scoring.words import cited, did_you_mean

RECORD_VERSION = 1

Lines = Iterator[tuple[int, str]]
T = TypeVar("T")

_BLANK = re.compile(r"[\s,;\u200b]*(#.*)?")
_LABELLED = re.compile(r"[\s,;]*(\w+)\s*:(.*)")
_EXAMPLES = {"game": "game: hearts", "players": "players: Ann, Ben, Cat, Dan"}


def read_header(lines: Lines) -> tuple[Header, Lines]:
    """The header, and the lines that follow it."""
    found, ending = _labelled_lines(lines)

    def value(label: str, read: Callable[[str], T]) -> T:
        if label in _EXAMPLES and label not in found:
            raise _missing(label, ending)
        number, text = found.get(label, (1, ""))
        with at_line(number):
            return read(text)

    game = value("game", lambda text: game_named(_bare(text)))
    names = value(
        "players", lambda text: checked_players(game, map(as_name, split(tokenize(text))))
    )
    chosen = value(
        "rules", lambda text: checked_options(game.options, read_changes(tokenize(text)))
    )
    coin = value("coin", lambda text: read_coin(_bare(text)))
    header = Header(game, names, with_defaults(game.options, chosen), value("title", _title), coin)
    return header, chain(ending, lines)


def _labelled_lines(lines: Lines) -> tuple[dict[str, tuple[int, str]], list[tuple[int, str]]]:
    """The header's lines by label, and the line that ended it, if any."""
    found: dict[str, tuple[int, str]] = {}
    for number, line in lines:
        if _BLANK.fullmatch(line):
            continue
        match = _LABELLED.fullmatch(line)
        if not match or (label := fold(match[1])) not in HEADER_LABELS:
            return found, [(number, line)]
        if label in found:
            raise Unreadable(
                f"The header already has a {label}: line, at line {found[label][0]}. Keep one.",
                number,
            )
        if label == "record":
            _check_version(_bare(match[2]), number)
        found[label] = number, match[2]
    return found, []


def _missing(label: str, ending: list[tuple[int, str]]) -> Unreadable:
    number, line = ending[0] if ending else (1, "")
    first_word = line.partition(":")[0].strip()
    hint = did_you_mean(first_word, [f"{name}:" for name in HEADER_LABELS]) if ":" in line else ""
    seen = f", and {cited(line.strip())} is not a header line" if line else ""
    return Unreadable(
        f"The record has no {label}: line before its entries{seen}.{hint} Begin with a line like"
        f" “{_EXAMPLES[label]}”.",
        number,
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
        )
    raise Unreadable(
        f"{cited(text)} is not a format version. Write record: {RECORD_VERSION}.", line
    )


def _bare(text: str) -> str:
    return " ".join(text.partition("#")[0].split()).strip(",; ")


def _title(text: str) -> str:
    """Free text. Quotes around the whole of it let it hold a #."""
    whole = re.fullmatch(rf"\s*({QUOTED})\s*(#.*)?", text)
    return one_line(unquoted(whole[1]) if whole else text.partition("#")[0], "A title")
