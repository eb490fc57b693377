"""Actions as the JSON that a database keeps. docs/storage.md describes it.

Every key is spelled out here or in an entry's `slots`, and must stay readable for good.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, assert_never

from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.options import check_options, with_defaults
from companion.scoring.entries.common import Heading
from companion.scoring.formats.rows import (
    Json,
    checked,
    dump_coin,
    dump_day,
    dump_row,
    each,
    load_coin,
    load_day,
    load_row,
    load_text,
    load_texts,
)
from companion.scoring.games.registry import GAMES
from companion.scoring.log.actions import (
    Action,
    ChangeGroup,
    ChangeSettings,
    Correct,
    Enter,
    LetStand,
    PlayAgain,
    Redo,
    Rename,
    ReplaceLinks,
    Scope,
    Start,
    Undo,
)
from companion.scoring.log.book import Line
from companion.scoring.table.entry import PLAYER_SLOTS, ResultRow
from companion.scoring.table.game import Game
from companion.scoring.table.header import Header


def dump(action: Action) -> str:
    """The JSON of one row of the log."""
    return dump_row(_dump_action(action))


def load(text: str, game: Game | None, version: int = 1) -> Action:
    """The action in one row. `game` is None for a table's first row, which names it."""
    read: Callable[[Json], Action] = partial(_load_action, game=game) if game else _load_start
    return load_row(text, read, version, "table")


def _dump_action(action: Action) -> Json:
    match action:
        case Start(header, lines):
            return {"action": "start", "header": _dump_header(header), "lines": _dump_lines(lines)}
        case Enter(lines):  # Stored as "record", which elsewhere means a book as text.
            return {"action": "record", "lines": _dump_lines(lines)}
        case Correct(scope, hand, start, stop, lines, names):
            splice = {"start": start, "stop": stop, "lines": _dump_lines(lines), "names": names}
            return {"action": "correct", "scope": scope.value, "hand": hand, **splice}
        case Rename(player, name):
            return {"action": "rename", "player": player, "name": name}
        case ChangeSettings(title, coin, dim_played, day):
            settings = {"title": title, "coin": dump_coin(coin), "dim_played": dim_played}
            return {"action": "describe", **settings, "date": dump_day(day)}
        case LetStand(serial, player, rule, card):
            foul = {"player": player, "rule": rule, "card": card.code}
            return {"action": "let-stand", "serial": serial, **foul}
        case Undo() | Redo():
            return {"action": "undo" if isinstance(action, Undo) else "redo"}
        case ReplaceLinks(former):
            return {"action": "replace-links"} | ({"former": former} if former else {})
        case ChangeGroup(name, is_joined):
            return {"action": "group", "name": name, "joined": is_joined}
        case PlayAgain(key):
            return {"action": "play-again", "key": key}
        case _:
            assert_never(action)


def _load_start(data: Json) -> Start:
    header = _load_header(data["header"])
    return Start(header, _load_lines(data["lines"], header.game))


def _load_action(data: Json, game: Game) -> Action:
    match data["action"]:
        case "record":
            return Enter(_load_lines(data["lines"], game))
        case "correct":
            hand = None if data["hand"] is None else _index(data["hand"])
            scope = Scope(data.get("scope", "entry" if hand is None else "hand"))
            start, stop = _index(data["start"]), _index(data["stop"])
            names = None if data.get("names") is None else each(load_text, data["names"])
            return Correct(scope, hand, start, stop, _load_lines(data["lines"], game), names)
        case "rename":
            return Rename(_index(data["player"]), load_text(data["name"]))
        case "describe":
            dim_played, day = checked(bool, data["dim_played"]), load_day(data)
            return ChangeSettings(
                load_text(data["title"]), load_coin(data["coin"]), dim_played, day
            )
        case "group":
            return ChangeGroup(load_text(data["name"]), checked(bool, data["joined"]))
        case "replace-links":
            return ReplaceLinks(load_text(data.get("former", "")))
        case "play-again":
            return PlayAgain(load_text(data["key"]))
        case "let-stand":
            serial, player = _index(data["serial"]), _index(data["player"])
            return LetStand(serial, player, load_text(data["rule"]), _card(data["card"]))
    bare: dict[str, Action] = {"undo": Undo(), "redo": Redo()}
    return bare[data["action"]]


def _dump_header(header: Header) -> Json:
    return {
        "game": header.game.id,
        "names": header.names,
        "options": header.options,
        "title": header.title,
        "coin": dump_coin(header.coin),
        "date": dump_day(header.day),
    }


def _load_header(data: Json) -> Header:
    game = GAMES[data["game"]]
    return Header(
        game,
        each(load_text, data["names"]),
        with_defaults(game.options, check_options(game.options, load_texts(data["options"]))),
        load_text(data["title"]),
        load_coin(data["coin"]),
        load_day(data),
    )


def _dump_lines(lines: tuple[Line, ...]) -> list[Json]:
    return [
        {
            "kind": entry.kind,
            **{slot: _SLOTS[slot][0](value) for slot, value in entry.filled.items()},
            **({} if dealer is None else {"dealer": dealer}),
        }
        for entry, dealer in lines
    ]


def _load_lines(data: Any, game: Game) -> tuple[Line, ...]:
    kinds = {entry.kind: entry for entry in game.entries if entry is not Heading}

    def load_line(line: Json) -> Line:
        slots = dict(line)
        entry, dealer = kinds[slots.pop("kind")], slots.pop("dealer", None)
        values = {slot: _SLOTS[slot][1](value) for slot, value in slots.items()}
        return Line(entry.from_slots(values), None if dealer is None else _index(dealer))

    return each(load_line, data)


def _number(value: Any) -> int:
    return checked(int, value)


def _index(value: Any) -> int:
    if _number(value) < 0:
        raise ValueError("negative")
    return _number(value)


def _card(code: Any) -> Card:
    return BY_CODE[code]


def _cards(codes: Any) -> tuple[Card, ...]:
    if not codes:
        raise ValueError("no cards")
    return each(_card, codes)


def _row(row: Any) -> ResultRow:
    player, number, marks = row
    return ResultRow(_index(player), _number(number), each(load_text, marks))


# How the value of each slot is dumped, and how it is loaded.
_SLOTS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    **dict.fromkeys(PLAYER_SLOTS, (int, _index)),
    "name": (str, load_text),
    "amount": (int, _number),
    "number": (int, _number),
    "card": (lambda card: card.code, _card),
    "cards": (lambda cards: [card.code for card in cards], _cards),
    "rows": (list, partial(each, _row)),
    "changes": (dict, load_texts),
}
