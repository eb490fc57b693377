"""A group's actions, and its tables' scorecards, as the JSON that a database keeps."""

import json
from functools import partial
from typing import Any, assert_never

from companion.scoring.basics.dates import Day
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
from companion.scoring.groups.actions import (
    AddTable,
    Discard,
    GroupAction,
    MergePeople,
    NameGroup,
    NewLinks,
    Pay,
    RemoveTable,
    RenamePerson,
    Retire,
    SettleFor,
    TakeBack,
    Transfer,
    ValueCoins,
)
from companion.scoring.groups.scorecard import SCORECARD_VERSION, Scorecard, ScorecardRow


def dump(action: GroupAction) -> str:
    """The JSON of one row of a group's log."""
    return dump_row(_dump_action(action))


def load(text: str, version: int) -> GroupAction:
    """The action in one row."""
    return load_row(text, _load_action, version, "group")


def dump_scorecard(scorecard: Scorecard, version: int) -> str:
    """The JSON of a table's scorecard at a version. It is a cache, so its format may change."""
    game, title, day, coin, *rest = scorecard
    fields = [game.id, title, dump_day(day), dump_coin(coin), *rest]
    return json.dumps([SCORECARD_VERSION, version, *fields], separators=(",", ":"))


def load_scorecard(text: str, version: int) -> Scorecard | None:
    """Parse a stored scorecard. Returns None if it is out of date or cannot be read."""
    try:
        scorecard_version, table_version, game, title, day, coin, *rest, rows = json.loads(text)
        if (scorecard_version, table_version) != (SCORECARD_VERSION, version):
            return None
        setup = GAMES[game], title, day and Day.fromisoformat(day), load_coin(coin)
        return Scorecard._make([*setup, *rest, tuple(map(ScorecardRow._make, rows))])
    except (LookupError, TypeError, ValueError):
        return None


def _dump_action(action: GroupAction) -> Json:
    match action:
        case NameGroup(name):
            return {"action": "name", "name": name}
        case ValueCoins(coin):
            return {"action": "value", "coin": dump_coin(coin)}
        case AddTable(game, players, day, matches, source, is_founding):
            table = {"game": game, "players": players, "date": dump_day(day)}
            return {
                "action": "add",
                **table,
                "matches": matches,
                "source": source,
                "founds": is_founding,
            }
        case RemoveTable(number, is_deleted):
            return {"action": "remove", "number": number, "deleted": is_deleted}
        case Pay(transfer, on_behalf, basis):
            return {"action": "pay", "transfer": transfer, "on_behalf": on_behalf, "basis": basis}
        case RenamePerson(old, new, late_at):
            kind = "merge" if isinstance(action, MergePeople) else "rename"
            return {"action": kind, "old": old, "new": new, "late_at": late_at}
        case Retire(name, is_retired):
            return {"action": "retire", "name": name, "retired": is_retired}
        case SettleFor(name, by):
            return {"action": "settle-for", "name": name, "by": by}
        case TakeBack(version):
            return {"action": "take-back", "version": version}
        case NewLinks(former):
            return {"action": "replace-links", "former": former}
        case Discard():
            return {"action": "discard"}
        case _:
            assert_never(action)


def _load_action(data: Json) -> GroupAction:
    match kind := data["action"]:
        case "name":
            return NameGroup(load_text(data["name"]))
        case "value":
            return ValueCoins(load_coin(data["coin"]))
        case "add":
            game, day = GAMES[data["game"]].id, checked(Day, load_day(data))
            players, matches = each(load_text, data["players"]), load_texts(data["matches"])
            source, is_founding = load_text(data["source"]), checked(bool, data["founds"])
            return AddTable(game, players, day, matches, source, is_founding)
        case "remove":
            return RemoveTable(checked(int, data["number"]), checked(bool, data["deleted"]))
        case "pay":
            on_behalf = each(_transfer, data["on_behalf"])
            return Pay(_transfer(data["transfer"]), on_behalf, checked(int, data["basis"]))
        case "rename" | "merge":
            change = MergePeople if kind == "merge" else RenamePerson
            late_at = each(partial(checked, int), data["late_at"])
            return change(load_text(data["old"]), load_text(data["new"]), late_at)
        case "retire":
            return Retire(load_text(data["name"]), checked(bool, data["retired"]))
        case "settle-for":
            by = None if data["by"] is None else load_text(data["by"])
            return SettleFor(load_text(data["name"]), by)
        case "take-back":
            return TakeBack(checked(int, data["version"]))
        case "replace-links":
            return NewLinks(load_text(data["former"]))
    return {"discard": Discard()}[kind]


def _transfer(data: Any) -> Transfer:
    payer, payee, coins = data
    return Transfer(load_text(payer), load_text(payee), checked(int, coins))
