"""Reading and writing the JSON rows of any log, with type checks for their values."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple, TypeVar

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import CompanionError
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.money.coin import Coin

FORMAT = 3

Json = dict[str, Any]
T = TypeVar("T")


class Unloadable(CompanionError):
    """A stored table or group cannot be opened."""


class NewerFormat(Unloadable):
    """A row was written in a newer format than this version of Companion can read."""

    def __init__(self, what: str) -> None:
        super().__init__(f"This {what} was saved by a newer Companion. Upgrade to open it.")


class Damaged(Unloadable):
    """A row of a log is invalid: no version of Companion would have written it."""

    def __init__(self, version: int, what: str = "table") -> None:
        super().__init__(
            f"This {what} is damaged: row {version} of its log cannot be read. Restore a backup"
            " into an empty folder to get it back."
        )


class Codec(NamedTuple):
    """How one kind of value is loaded from JSON, with a check, and how it is dumped."""

    load: Callable[[Any], Any]
    dump: Callable[[Any], Any] = lambda value: value
    omit_if_empty: bool = False


Layouts = Mapping[str, tuple[Callable[..., Any], Mapping[str, Codec]]]
"""For each stored name of an action: its class, and a JSON key for each of its fields, in order."""


def dump_action(layouts: Layouts, action: object) -> str:
    """The JSON text of an action's row, which begins with the format's number."""
    name, keys = next((n, keys) for n, (kind, keys) in layouts.items() if kind is type(action))
    values = zip(keys.items(), vars(action).values(), strict=True)
    data = {key: c.dump(value) for (key, c), value in values if value or not c.omit_if_empty}
    return json.dumps({"format": FORMAT, "action": name, **data}, separators=(",", ":"))


def load_action(layouts: Layouts, data: Json) -> Any:
    """The action in a row's parsed JSON."""
    kind, keys = layouts[data["action"]]
    return kind(*(codec.load(data[key]) for key, codec in keys.items()))


def load_row(text: str, read: Callable[[Json], T], version: int, what: str) -> T:
    """Parse a row's JSON and pass it to `read`. Raises NewerFormat, or Damaged if invalid."""
    try:
        data = json.loads(text)
        if checked(int, data["format"]) > FORMAT:
            raise NewerFormat(what)
        if data["format"] < 1:
            raise ValueError("no such format")
        return read(data)
    except (LookupError, TypeError, ValueError, ArithmeticError, RecursionError) as error:
        raise Damaged(version, what) from error


def former_key(text: str) -> str | None:
    """The previous scoring key in a table's or group's `replace-links` row, or else None.

    The key is empty for a row of format 1, which did not store it.
    """

    def read(data: Json) -> str | None:
        return TEXT.load(data.get("former", "")) if data["action"] == "replace-links" else None

    with suppress(Unloadable):
        return load_row(text, read, 0, "") if "replace-links" in text else None
    return None


def checked(kind: type[T], value: Any) -> T:
    """Return the value if it has exactly this type, and otherwise raise TypeError."""
    if type(value) is not kind:
        raise TypeError(f"not a {kind.__name__}")
    return value


def each(load_one: Callable[[Any], T], values: Any) -> tuple[T, ...]:
    """Check that `values` is a list, and load each of its items with `load_one`."""
    return tuple(map(load_one, checked(list, values)))


def load_texts(values: Any) -> dict[str, str]:
    """Check that a JSON value is an object whose values are strings, and return it."""
    return {name: TEXT.load(value) for name, value in checked(dict, values).items()}


def dump_coin(coin: Coin | None) -> list[str] | None:
    """A coin as a JSON list of its worth and its currency."""
    return None if coin is None else [f"{coin.worth:f}", coin.currency]


def load_coin(data: Any) -> Coin | None:
    """The coin that `dump_coin` wrote."""
    if data is None:
        return None
    worth, currency = each(TEXT.load, data)
    if not 0 < Decimal(worth) <= MAX_NUMBER:
        raise ValueError("no coin is worth that")
    return Coin(Decimal(worth), currency)


def optional(load: Callable[[Any], T]) -> Callable[[Any], T | None]:
    """A loader like `load` that also takes null."""
    return lambda value: None if value is None else load(value)


TEXT, NUMBER, FLAG = (Codec(partial(checked, kind)) for kind in (str, int, bool))
NAMES, COIN = Codec(partial(each, TEXT.load)), Codec(load_coin, dump_coin)
DAY = Codec(optional(Day.fromisoformat), lambda day: day and day.isoformat())
