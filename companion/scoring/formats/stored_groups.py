"""A group's actions, and its tables' scorecards, as the JSON that a database keeps."""

import json
from functools import partial
from typing import Any

from companion.scoring.basics.dates import Day
from companion.scoring.formats.rows import (
    COIN,
    DAY,
    FLAG,
    NAMES,
    NUMBER,
    TEXT,
    Codec,
    Layouts,
    dump_action,
    each,
    load_action,
    load_row,
    load_texts,
    optional,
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
    return dump_action(_LAYOUTS, action)


def load(text: str, version: int) -> GroupAction:
    """The action in one row."""
    action: GroupAction = load_row(text, partial(load_action, _LAYOUTS), version, "group")
    return action


def dump_scorecard(scorecard: Scorecard, version: int) -> str:
    """The JSON of a table's scorecard at a version. It is a cache, so its format may change."""
    game, title, day, coin, *rest = scorecard
    fields = [game.id, title, DAY.dump(day), COIN.dump(coin), *rest]
    return json.dumps([SCORECARD_VERSION, version, *fields], separators=(",", ":"))


def load_scorecard(text: str, version: int) -> Scorecard | None:
    """Parse a stored scorecard. Returns None if it is out of date or cannot be read."""
    try:
        scorecard_version, table_version, game, title, day, coin, *rest, rows = json.loads(text)
        if (scorecard_version, table_version) != (SCORECARD_VERSION, version):
            return None
        setup = GAMES[game], title, DAY.load(day), COIN.load(coin)
        return Scorecard._make([*setup, *rest, tuple(map(ScorecardRow._make, rows))])
    except (LookupError, TypeError, ValueError):
        return None


def _transfer(data: Any) -> Transfer:
    payer, payee, coins = data
    return Transfer(TEXT.load(payer), TEXT.load(payee), NUMBER.load(coins))


_NEW_TABLE = {
    "game": Codec(lambda game_id: GAMES[game_id].id),
    "players": NAMES,
    "date": Codec(Day.fromisoformat, DAY.dump),
    "matches": Codec(load_texts),
    "source": TEXT,
    "founds": FLAG,
}
_PAYMENT = {"transfer": Codec(_transfer), "on_behalf": Codec(partial(each, _transfer))}
_NEW_NAME = {"old": TEXT, "new": TEXT, "late_at": Codec(partial(each, NUMBER.load))}
_LAYOUTS: Layouts = {
    "name": (NameGroup, {"name": TEXT}),
    "value": (ValueCoins, {"coin": COIN}),
    "add": (AddTable, _NEW_TABLE),
    "remove": (RemoveTable, {"number": NUMBER, "deleted": FLAG}),
    "pay": (Pay, {**_PAYMENT, "basis": NUMBER}),
    "rename": (RenamePerson, _NEW_NAME),
    "merge": (MergePeople, _NEW_NAME),
    "retire": (Retire, {"name": TEXT, "retired": FLAG}),
    "settle-for": (SettleFor, {"name": TEXT, "by": Codec(optional(TEXT.load))}),
    "take-back": (TakeBack, {"version": NUMBER}),
    "replace-links": (NewLinks, {"former": TEXT}),
    "discard": (Discard, {}),
}
