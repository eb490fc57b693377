"""A group's actions, and its tables' scorecards, as the JSON that a database keeps."""

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import starmap
from typing import Any

from companion.scoring.basics.dates import Day
from companion.scoring.formats.groups_by_name import NAMED_KEYS, NamedAction, load_named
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
    dump_action,
    each,
    load_action,
    load_row,
    optional,
)
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.actions import (
    AddTable,
    Discard,
    FinishNight,
    GroupAction,
    InRound,
    MergePeople,
    NameGroup,
    NewLinks,
    PaidAtTable,
    Pay,
    PersonId,
    RemoveTable,
    RenamePerson,
    Retire,
    SeatPeople,
    SettleFor,
    TakeBack,
    TakeBackAtTable,
    Transfer,
    ValueCoins,
)
from companion.scoring.groups.scorecard import SCORECARD_VERSION, Scorecard, ScorecardRow
from companion.scoring.log.origins import Arrival
from companion.scoring.money.ledger import PaymentMade
from companion.scoring.money.settlement import Payment


def dump(action: GroupAction) -> str:
    """The JSON of one row of a group's log."""
    return dump_action(_LAYOUTS, action)


def load(text: str, version: int) -> GroupAction | NamedAction:
    """The action in one row. Pass any NamedActions to `identified`, with the rest of the log."""

    def read(data: Json) -> GroupAction | NamedAction:
        if data["format"] < 3 and data["action"] in NAMED_KEYS:
            return load_named(data)
        action: GroupAction = load_action(_LAYOUTS, {"table_version": 0, "round": None} | data)
        return action

    return load_row(text, read, version, "group")


def dump_scorecard(scorecard: Scorecard, version: int) -> str:
    """The JSON of a table's scorecard at a version. It is a cache, so its format may change."""
    game, title, day, coin, own_coin, *rest, payments, rows = scorecard
    setup = game.id, title, DAY.dump(day), COIN.dump(coin), COIN.dump(own_coin)
    paid = [(*made[:-1], COIN.dump(made.coin)) for made in payments]
    return json.dumps([SCORECARD_VERSION, version, setup, rest, paid, rows], separators=(",", ":"))


def load_scorecard(text: str, version: int) -> Scorecard | None:
    """Parse a stored scorecard. Returns None if it is out of date or cannot be read."""
    try:
        scorecard_version, table_version, setup, rest, paid, rows = json.loads(text)
        if (scorecard_version, table_version) != (SCORECARD_VERSION, version):
            return None
        game, title, day, coin, own_coin = setup
        return Scorecard._make(
            [
                *(GAMES[game], title, DAY.load(day), COIN.load(coin), COIN.load(own_coin), *rest),
                [PaymentMade._make([Payment(*p), *when, COIN.load(c)]) for p, *when, c in paid],
                tuple(map(_load_row, rows)),
            ]
        )
    except (LookupError, TypeError, ValueError):
        return None


@lru_cache(maxsize=4096, typed=True)
def _person(since: Any, name: Any) -> PersonId:
    """A group's log names the same few people over and over, so each is made once."""
    return PersonId(NUMBER.load(since), TEXT.load(name))


@lru_cache(maxsize=4096, typed=True)
def _seat(version: Any, arrived_as: Any, since: Any, name: Any) -> tuple[Arrival, PersonId]:
    return _arrival(version, arrived_as), _person(since, name)


@lru_cache(maxsize=4096, typed=True)
def _arrival(version: Any, name: Any) -> Arrival:
    return Arrival(NUMBER.load(version), TEXT.load(name))


def _load_row(row: list[Any]) -> ScorecardRow:
    row[1] = _arrival(*row[1])
    return ScorecardRow._make(row)


def _load_transfer(data: Any) -> Transfer:
    payer, payee, coins = data
    return Transfer(_person(*payer), _person(*payee), NUMBER.load(coins))


def _dump_transfer(transfer: Transfer) -> list[Any]:
    return [_PERSON.dump(transfer.payer), _PERSON.dump(transfer.payee), transfer.coins]


def _load_people(data: Any) -> dict[Arrival, PersonId]:
    return dict(starmap(_seat, data))


def _dump_people(people: Mapping[Arrival, PersonId]) -> list[Any]:
    return [[*arrival, *_PERSON.dump(person)] for arrival, person in people.items()]


def _list_of(codec: Codec) -> Codec:
    return Codec(partial(each, codec.load), lambda values: list(map(codec.dump, values)))


_PERSON = Codec(lambda data: _person(*data), lambda person: person and [person.since, person.name])
_PEOPLE, _TRANSFER = Codec(_load_people, _dump_people), Codec(_load_transfer, _dump_transfer)
_DATE, _TRANSFERS = Codec(Day.fromisoformat, DAY.dump), _list_of(_TRANSFER)
_NEW_TABLE = {
    "game": Codec(lambda game_id: GAMES[game_id].id),
    "players": NAMES,
    "date": _DATE,
    "people": _PEOPLE,
    "source": TEXT,
    "earlier": FLAG,
    "former": NUMBER,
    "list": _TRANSFERS,
    "round": Codec(optional(lambda data: InRound(*each(NUMBER.load, data))), omit_if_empty=True),
}
_PAYMENT = {
    "transfer": _TRANSFER,
    "date": _DATE,
    "forgiven": FLAG,
    "on_behalf": _TRANSFERS,
    "list": _TRANSFERS,
}
_SETTLING = {"people": _list_of(_PERSON), "by": _PERSON._replace(load=optional(_PERSON.load))}
_NOTED = {"number": NUMBER, "version": NUMBER, "on_behalf": _TRANSFERS, "list": _TRANSFERS}
_STRUCK = {"number": NUMBER, "transfer": _TRANSFER, "forgiven": FLAG}
_LAYOUTS: Layouts = {
    "name": (NameGroup, {"name": TEXT}),
    "value": (ValueCoins, {"coin": COIN}),
    "add": (AddTable, _NEW_TABLE),
    "seat": (SeatPeople, {"number": NUMBER, "people": _PEOPLE}),
    "remove": (RemoveTable, {"number": NUMBER, "deleted": FLAG, "table_version": NUMBER}),
    "finish-night": (FinishNight, {"date": _DATE}),
    "pay": (Pay, _PAYMENT),
    "paid-at-table": (PaidAtTable, _NOTED),
    "take-back-at-table": (TakeBackAtTable, _STRUCK),
    "rename": (RenamePerson, {"person": _PERSON, "old": TEXT, "new": TEXT}),
    "merge": (MergePeople, {"person": _PERSON, "old": TEXT, "into": _PERSON, "new": TEXT}),
    "retire": (Retire, {"person": _PERSON, "retired": FLAG}),
    "settle-for": (SettleFor, _SETTLING),
    "take-back": (TakeBack, {"version": NUMBER}),
    "replace-links": (NewLinks, {"former": TEXT}),
    "discard": (Discard, {}),
}
