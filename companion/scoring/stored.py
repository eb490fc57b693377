"""Actions as the JSON that a database keeps. What is written here must stay readable for good."""

import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from companion.scoring import actions
from companion.scoring.actions import Action
from companion.scoring.book import Line
from companion.scoring.cards import BY_CODE
from companion.scoring.coin import Coin
from companion.scoring.entry import Row
from companion.scoring.errors import Unreadable
from companion.scoring.game import Game
from companion.scoring.games import GAMES
from companion.scoring.header import Header
from companion.scoring.options import with_defaults

FORMAT = 1

Json = dict[str, Any]

_ACTIONS: dict[str, type[Action]] = {
    "start": actions.Start,
    "record": actions.Record,
    "correct": actions.Correct,
    "rename": actions.Rename,
    "describe": actions.Describe,
    "let-stand": actions.LetStand,
    "undo": actions.Undo,
    "redo": actions.Redo,
    "replace-links": actions.ReplaceLinks,
}
_NAMES = {action: name for name, action in _ACTIONS.items()}


class NewerFormat(Unreadable):
    def __init__(self) -> None:
        super().__init__("This table was saved by a newer Companion. Upgrade to open it.")


def dump(action: Action) -> str:
    data = {"format": FORMAT, "action": _NAMES[type(action)], **_dumped(vars(action))}
    return json.dumps(data, separators=(",", ":"))


def load(text: str, game: Game | None) -> Action:
    """`game` is None for a table's first action, which names it."""
    data = json.loads(text)
    if data.pop("format") > FORMAT:
        raise NewerFormat
    try:
        game = game or GAMES[data["header"]["game"]]
        return _ACTIONS[data.pop("action")](**_loaded(data, game))
    except KeyError:
        raise NewerFormat from None


def _dumped(fields: Json) -> Json:
    writers: dict[str, Callable[[Any], Any]] = {
        "card": lambda card: card.code,
        "cards": lambda cards: [card.code for card in cards],
        "coin": lambda coin: coin and [f"{coin.worth:f}", coin.currency],
        "game": lambda game: game.id,
        "header": lambda header: _dumped(vars(header)),
        "lines": lambda lines: [_dumped_line(line) for line in lines],
    }
    return {name: writers[name](v) if name in writers else v for name, v in fields.items()}


def _dumped_line(line: Line) -> Json:
    dealer = {} if line.dealer is None else {"dealer": line.dealer}
    return {"kind": line.entry.kind, **_dumped(line.entry.filled), **dealer}


def _loaded(fields: Json, game: Game) -> Json:
    readers: dict[str, Callable[[Any], Any]] = {
        "card": BY_CODE.__getitem__,
        "cards": lambda codes: tuple(BY_CODE[code] for code in codes),
        "coin": lambda coin: coin and Coin(Decimal(coin[0]), coin[1]),
        "game": GAMES.__getitem__,
        "header": lambda header: Header(**_loaded(header, game)),
        "lines": lambda lines: tuple(_loaded_line(line, game) for line in lines),
        "names": tuple,
        "options": lambda options: with_defaults(game.options, options),
        "rows": lambda rows: tuple(Row(player, n, tuple(marks)) for player, n, marks in rows),
    }
    return {name: readers[name](v) if name in readers else v for name, v in fields.items()}


def _loaded_line(data: Json, game: Game) -> Line:
    entry = {entry.kind: entry for entry in game.entries}[data.pop("kind")]
    dealer = data.pop("dealer", None)
    return Line(entry(**_loaded(data, game)), dealer)
