"""Actions as the JSON that a database keeps. docs/storage.md describes it.

Every key is spelled out here or in an entry's `slots`, and must stay readable for good.
"""

from functools import cache, partial
from typing import Any

from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.dates import Day
from companion.scoring.basics.options import check_options, with_defaults
from companion.scoring.entries.common import Heading
from companion.scoring.formats.rows import (
    COIN,
    DAY,
    FLAG,
    NAMES,
    NUMBER,
    TEXT,
    Codec,
    Json,
    Layouts,
    checked,
    dump_action,
    each,
    load_action,
    load_row,
    load_texts,
    optional,
)
from companion.scoring.games.registry import GAMES
from companion.scoring.log.actions import (
    Action,
    ChangeGroup,
    ChangeSettings,
    Correct,
    Enter,
    LetStand,
    NextRound,
    PlayAgain,
    Redo,
    Rename,
    ReplaceLinks,
    Scope,
    Start,
    Undo,
    UseGroupCoin,
)
from companion.scoring.log.book import Line
from companion.scoring.table.entry import PLAYER_SLOTS, ResultRow
from companion.scoring.table.game import Game
from companion.scoring.table.header import Header


def dump(action: Action) -> str:
    """The JSON of one row of the log."""
    return dump_action(_layouts(None), action)


def load(text: str, game: Game | None, version: int = 1) -> Action:
    """The action in one row. `game` is None for a table's first row, which names the game."""

    def read(data: Json) -> Action:
        if (data["action"] == "start") != (game is None):
            raise ValueError("a log has one start, which is its first row")
        scope = "entry" if data.get("hand") is None else "hand"
        once_missing = {"scope": scope, "names": None, "date": None, "former": "", "same": False}
        layouts = _layouts(game or GAMES[data["header"]["game"]])
        action: Action = load_action(layouts, once_missing | data)
        return action

    return load_row(text, read, version, "table")


@cache
def _layouts(game: Game | None) -> Layouts:
    """The layout of each action. Only loading needs the game, to know its entries."""
    lines, index = Codec(partial(_load_lines, game=game), _dump_lines), Codec(_index)
    where = {"scope": Codec(Scope), "hand": Codec(optional(_index)), "start": index, "stop": index}
    settings = {"title": TEXT, "coin": COIN, "dim_played": FLAG, "date": DAY}
    return {
        "start": (Start, {"header": Codec(_load_header, _dump_header), "lines": lines}),
        "record": (Enter, {"lines": lines}),  # Elsewhere, a "record" is a book as text.
        "correct": (Correct, {**where, "lines": lines, "names": Codec(optional(NAMES.load))}),
        "rename": (Rename, {"player": index, "name": TEXT, "same": FLAG}),
        "describe": (ChangeSettings, settings),
        "let-stand": (LetStand, {"serial": index, "player": index, "rule": TEXT, "card": _CARD}),
        "undo": (Undo, {}),
        "redo": (Redo, {}),
        "replace-links": (ReplaceLinks, {"former": Codec(TEXT.load, omit_if_empty=True)}),
        "group": (ChangeGroup, {"name": TEXT, "joined": FLAG}),
        "play-again": (PlayAgain, {"key": TEXT}),
        "next-round": (NextRound, {"number": index, "date": Codec(Day.fromisoformat, DAY.dump)}),
        "group-coin": (UseGroupCoin, {"coin": COIN}),
    }


def _dump_header(header: Header) -> Json:
    return {
        "game": header.game.id,
        "names": header.names,
        "options": header.options,
        "title": header.title,
        "coin": COIN.dump(header.coin),
        "date": DAY.dump(header.day),
    }


def _load_header(data: Json) -> Header:
    game = GAMES[data["game"]]
    return Header(
        game,
        NAMES.load(data["names"]),
        with_defaults(game.options, check_options(game.options, load_texts(data["options"]))),
        TEXT.load(data["title"]),
        COIN.load(data["coin"]),
        DAY.load(data.get("date")),
    )


def _dump_lines(lines: tuple[Line, ...]) -> list[Json]:
    return [
        {
            "kind": entry.kind,
            **{slot: _SLOTS[slot].dump(value) for slot, value in entry.filled.items()},
            **({} if dealer is None else {"dealer": dealer}),
        }
        for entry, dealer in lines
    ]


def _load_lines(data: Any, game: Any) -> tuple[Line, ...]:
    kinds = {entry.kind: entry for entry in game.entries if entry is not Heading}

    def load_line(line: Json) -> Line:
        slots = dict(line)
        entry, dealer = kinds[slots.pop("kind")], slots.pop("dealer", None)
        values = {slot: _SLOTS[slot].load(value) for slot, value in slots.items()}
        return Line(entry.from_slots(values), None if dealer is None else _index(dealer))

    return each(load_line, data)


def _index(value: Any) -> int:
    if (index := checked(int, value)) < 0:
        raise ValueError("negative")
    return index


def _cards(codes: Any) -> tuple[Card, ...]:
    if not codes:
        raise ValueError("no cards")
    return each(_CARD.load, codes)


def _row(row: Any) -> ResultRow:
    player, number, marks = row
    return ResultRow(_index(player), NUMBER.load(number), NAMES.load(marks))


_CARD = Codec(BY_CODE.__getitem__, lambda card: card.code)
_SLOTS = {
    **dict.fromkeys(PLAYER_SLOTS, Codec(_index)),
    "name": TEXT,
    "choice": TEXT,
    "amount": NUMBER,
    "number": NUMBER,
    "card": _CARD,
    "cards": Codec(_cards, lambda cards: [card.code for card in cards]),
    "rows": Codec(partial(each, _row)),
    "changes": Codec(load_texts, dict),
}
"""How the value of each slot of an entry is stored."""
