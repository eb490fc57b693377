"""Writing a header or an entry, for a record or for people."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from companion.scoring.cards import BY_CODE, Card
from companion.scoring.entry import LAST_TRICK, PLAYER_FIELDS, Entry, Row
from companion.scoring.game import Game
from companion.scoring.header import Header
from companion.scoring.names import Names, Player, fold
from companion.scoring.options import Options
from companion.scoring.record.grammar import HEADER_LABELS, grammar_of
from companion.scoring.record.header_reader import RECORD_VERSION
from companion.scoring.record.tokens import quoted
from companion.scoring.record.values import CARD_WORDS, number_in


def write_header(header: Header) -> str:
    title = header.title
    lines = {
        "record": RECORD_VERSION,
        "game": header.game.id,
        "title": quoted(title) if "#" in title or title.startswith(tuple('"“„”')) else title,
        "players": ", ".join(written_names(header.game, header.names)),
        "rules": _changes(header.options),
        "coin": header.coin,
    }
    return "".join(f"{label}: {value}\n" for label, value in lines.items() if value)


def write_entry(entry: Entry, game: Game, names: Names) -> str:
    """As the record has it, so that it reads back as the same entry."""

    def newcomer(name: str) -> str:
        return written_names(game, (*names, name))[-1]

    return _filled(entry, written_names(game, names), newcomer, lambda card: card.code)


def say_entry(entry: Entry, names: Names) -> str:
    """As a screen has it, with suit symbols and no quotes."""
    return _filled(entry, names, str, str)


@lru_cache(maxsize=256)
def written_names(game: Game, names: Names) -> Names:
    """Each name, in quotes unless it is one plain word that nothing else could be taken for."""
    reserved = grammar_of(game).words | CARD_WORDS | {*HEADER_LABELS, LAST_TRICK}

    def is_reserved(word: str) -> bool:
        return word in reserved or not word.isalpha() or number_in(word) is not None

    spellings = [fold(name).split() for name in names]
    # Beside someone called "Ann plays", a bare Ann would lose to the longer name.
    shadowed = {words[0] for words in spellings if len(words) > 1 and is_reserved(words[1])}
    return tuple(
        name
        if name.isalpha()
        and len(words) == 1
        and not (is_reserved(words[0]) or words[0] in shadowed)
        else quoted(name)
        for name, words in zip(names, spellings, strict=True)
    )


def _filled(
    entry: Entry, names: Names, newcomer: Callable[[str], str], card: Callable[[Card], str]
) -> str:
    def name(player: Player) -> str:
        return names[player] if player < len(names) else f"player {player + 1}"

    def row(row: Row) -> str:
        marks = (card(BY_CODE[mark]) if mark in BY_CODE else mark for mark in row.marks)
        return " ".join((name(row.player), str(row.number), *marks))

    writers: dict[str, Callable[[Any], str]] = {
        **dict.fromkeys(PLAYER_FIELDS, name),
        "name": newcomer,
        "card": card,
        "cards": lambda cards: " ".join(map(card, cards)),
        "rows": lambda rows: ", ".join(map(row, rows)),
        "changes": _changes,
    }
    fields = {field: writers.get(field, str)(value) for field, value in entry.filled.items()}
    return entry.phrase.replace(" :", ":").format(**fields)


def _changes(options: Options) -> str:
    return ", ".join(f"{name}={value}" for name, value in options.items())
