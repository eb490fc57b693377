"""Writing a header or an entry, for a record or for people."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.names import Names, Player, spelling_key
from companion.scoring.basics.options import Options
from companion.scoring.notation.grammar import HEADER_LABELS, RECORD_VERSION, grammar_of
from companion.scoring.notation.tokens import quoted
from companion.scoring.notation.values import number_in
from companion.scoring.table.entry import PLAYER_SLOTS, Entry, Result, ResultRow
from companion.scoring.table.game import Game
from companion.scoring.table.header import Header

_STAND_INS = ("Ann", "Ben", "Cat", "Dan")


def write_header(header: Header) -> str:
    """The header's lines, with every option spelled out."""
    title = header.title
    lines = {
        "record": RECORD_VERSION,
        "game": header.game.id,
        "title": quoted(title) if "#" in title or title.startswith(tuple('"“„”')) else title,
        "date": header.day,
        "players": ", ".join(written_names(header.game, header.names)),
        "rules": write_changes(header.options),
        "coin": header.coin,
    }
    return "".join(f"{label}: {value}\n" for label, value in lines.items() if value)


def write_entry(entry: Entry, game: Game, names: Names) -> str:
    """An entry as text for a record. Reading the text gives the same entry."""

    def newcomer(name: str) -> str:
        return written_names(game, (*names, name))[-1]

    return _fill_phrase(entry, written_names(game, names), newcomer, lambda card: card.code)


def say_entry(entry: Entry, names: Names) -> str:
    """An entry as text for a screen, with suit symbols and no quotes around names."""
    return _fill_phrase(entry, names, str, str)


def example_of(entry: type[Entry], names: Names) -> str:
    """An entry's example with the table's names. A result is cut short unless there are four."""
    example = entry.example
    if issubclass(entry, Result) and len(names) != len(_STAND_INS):
        example = ", ".join([*example.split(", ")[:2], "…"])
    own = {stand_in: names[index % len(names)] for index, stand_in in enumerate(_STAND_INS)}
    return re.sub("|".join(_STAND_INS), lambda found: own[found[0]], example)


@lru_cache(maxsize=256)
def written_names(game: Game, names: Names) -> Names:
    """The names as a record writes them: quoted unless a name is one unambiguous word."""
    grammar = grammar_of(game)
    reserved = grammar.words | grammar.cards.words | {*HEADER_LABELS, *grammar.marks}

    def is_reserved(word: str) -> bool:
        return word in reserved or not word.isalpha() or number_in(word) is not None

    spellings = [spelling_key(name).split() for name in names]
    # If another player is called "Ann plays", Ann needs quotes, as longer names are preferred.
    shadowed = {words[0] for words in spellings if len(words) > 1 and is_reserved(words[1])}
    return tuple(
        name
        if name.isalpha()
        and len(words) == 1
        and not (is_reserved(words[0]) or words[0] in shadowed)
        else quoted(name)
        for name, words in zip(names, spellings, strict=True)
    )


def _fill_phrase(
    entry: Entry, names: Names, newcomer: Callable[[str], str], card: Callable[[Card], str]
) -> str:
    def name(player: Player) -> str:
        return names[player] if player < len(names) else f"player {player + 1}"

    def row(row: ResultRow) -> str:
        marks = (card(BY_CODE[mark]) if mark in BY_CODE else mark for mark in row.marks)
        return " ".join((name(row.player), str(row.number), *marks))

    writers: dict[str, Callable[[Any], str]] = {
        **dict.fromkeys(PLAYER_SLOTS, name),
        "name": newcomer,
        "card": card,
        "cards": lambda cards: " ".join(map(card, cards)),
        "rows": lambda rows: ", ".join(map(row, rows)),
        "changes": write_changes,
    }
    values = {slot: writers.get(slot, str)(value) for slot, value in entry.filled.items()}
    return entry.phrase.replace(" :", ":").format(**values)


def write_changes(options: Options) -> str:
    """Options as a `rules:` line has them."""
    return ", ".join(f"{name}={value}" for name, value in options.items())
