"""Reading the groups of format 2, which stored each person by the name that they had at the time.

The rows are never rewritten, since backups and copies are matched row by row. Each name is followed
through the later renames as format 2 followed it, and so always becomes the same PersonId.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import spelling_key
from companion.scoring.formats.rows import (
    FLAG,
    NAMES,
    NUMBER,
    TEXT,
    Json,
    each,
    load_texts,
    optional,
)
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.actions import (
    AddTableByName,
    GroupAction,
    GroupEvent,
    MergePeople,
    PayWithChecksum,
    PersonId,
    RenamePerson,
    Retire,
    SettleFor,
    TakeBack,
    Transfer,
)


class NamedAction(NamedTuple):
    """An action of format 2 that names people: its stored name, and its checked values by key."""

    kind: str
    values: Json


Row = tuple[int, float, GroupAction | NamedAction]
_Loaders = dict[str, Callable[[Any], Any]]


def _named_transfer(data: Any) -> tuple[str, str, int]:
    payer, payee, coins = data
    return TEXT.load(payer), TEXT.load(payee), NUMBER.load(coins)


_NEW_NAME: _Loaders = {"old": TEXT.load, "new": TEXT.load, "late_at": partial(each, NUMBER.load)}
NAMED_KEYS: dict[str, _Loaders] = {
    "add": {
        "game": lambda game_id: GAMES[game_id].id,
        "players": NAMES.load,
        "date": Day.fromisoformat,
        "matches": load_texts,
        "source": TEXT.load,
    },
    "pay": {
        "transfer": _named_transfer,
        "on_behalf": partial(each, _named_transfer),
        "basis": NUMBER.load,
    },
    "rename": _NEW_NAME,
    "merge": _NEW_NAME,
    "take-back": {"version": NUMBER.load},
    "retire": {"name": TEXT.load, "retired": FLAG.load},
    "settle-for": {"name": TEXT.load, "by": optional(TEXT.load)},
}


def load_named(data: Json) -> NamedAction:
    """The action in the parsed JSON of a row whose `action` is one of `NAMED_KEYS`."""
    keys = NAMED_KEYS[data["action"]]
    return NamedAction(data["action"], {key: load(data[key]) for key, load in keys.items()})


def identified(rows: Sequence[Row], day_of: Callable[[float], Day]) -> list[GroupEvent]:
    """The events of a whole log. `day_of` dates a payment, of which format 2 has only the time."""
    names = _Names(rows)
    return [
        GroupEvent(version, at, names.identify(action, version, day_of(at)))
        if isinstance(action, NamedAction)
        else GroupEvent(version, at, action)
        for version, at, action in rows
    ]


class _Names:
    """Finds the person whom a name meant at some version of a log's format 2."""

    def __init__(self, rows: Sequence[Row]) -> None:
        named = [(version, a) for version, _, a in rows if isinstance(a, NamedAction)]
        gone = {action.values["version"] for _, action in named if action.kind == "take-back"}
        self._renames = [(v, a) for v, a in named if "old" in a.values and v not in gone]
        self._versions = [version for version, _ in self._renames]
        self._end = named[-1][0] + 1 if named else 0
        self._known: dict[tuple[str, int, int], PersonId] = {}

    def identify(self, action: NamedAction, version: int, day: Day) -> GroupAction:
        """The action with people in place of names."""
        kind, values = action
        who = partial(self._person, version=version)

        def transfer(payer: str, payee: str, coins: int) -> Transfer:
            return Transfer(who(payer), who(payee), coins)

        match kind:
            case "add":
                table = values["game"], values["players"], values["date"]
                player = partial(self._player, version, values)
                return AddTableByName(*table, source=values["source"], person_called=player)
            case "pay":
                paid, *moves = (transfer(*t) for t in (values["transfer"], *values["on_behalf"]))
                return PayWithChecksum(paid, day, False, tuple(moves), (), values["basis"])
            case "rename":
                return RenamePerson(who(values["new"]), values["old"], values["new"])
            case "merge":
                merged = PersonId(version, values["old"])
                return MergePeople(merged, values["old"], who(values["new"]), values["new"])
            case "retire":
                return Retire(who(values["name"]), values["retired"])
            case "settle-for":
                return SettleFor((who(values["name"]),), values["by"] and who(values["by"]))
        return TakeBack(values["version"])

    def _player(self, number: int, added: Json, name: str) -> PersonId:
        late_at = number if name not in added["players"] else 0
        return self._person(added["matches"].get(name, name), number, late_at)

    def _person(self, name: str, version: int, late_at: int = 0) -> PersonId:
        """`late_at` is the number of a table at which the name appeared after it was added."""
        key = name, bisect_right(self._versions, version), late_at
        if key not in self._known:
            self._known[key] = self._follow(name, version, late_at)
        return self._known[key]

    def _follow(self, name: str, version: int, late_at: int) -> PersonId:
        """Someone who was merged away keeps an id of their own, so the merge can be taken back."""
        path = self._path(name, version, late_at)
        last_name = path[-1][1].values["new"] if path else name
        for merged_at, (kind, values) in path:
            if kind == "merge" and self._path(values["old"], merged_at - 1, 0)[-1] is path[-1]:
                return PersonId(merged_at, values["old"])
        return PersonId(self._end, last_name)

    def _path(self, name: str, version: int, late_at: int) -> list[tuple[int, NamedAction]]:
        """The renames and merges that a name went through after a version."""
        path, key = [], spelling_key(name)
        for step in self._renames[bisect_right(self._versions, version) :]:
            values = step[1].values
            if key == spelling_key(values["old"]) and (not late_at or late_at in values["late_at"]):
                path.append(step)
                key = spelling_key(values["new"])
        return path
