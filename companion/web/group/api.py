"""The JSON API of groups."""

import json
import secrets
from functools import partial

from flask import Blueprint, Response, abort, request, url_for

from companion.files import read_book
from companion.reports.groups import group_json
from companion.reports.nights import night_json
from companion.scoring.basics.dates import read_day
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.options import with_defaults
from companion.scoring.games.registry import find_game
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.decisions import name_group
from companion.scoring.groups.nights import night_of
from companion.scoring.groups.rounds import MIX, Round
from companion.scoring.money.settlement import Payment
from companion.scoring.notation.values import read_rules
from companion.service.group_writes import GroupChange
from companion.service.groups import GroupChanges
from companion.service.nights import date_in_group, start_round
from companion.service.opened import OpenedGroup
from companion.web.core.access import open_group, open_table
from companion.web.core.app_state import host, services
from companion.web.core.json_api import json_body, table_created, write_request
from companion.web.forms.fields import today
from companion.web.group.screens.season import dates_asked_for

blueprint = Blueprint("group_api", __name__, url_prefix="/api/groups")


@blueprint.post("")
def create() -> Response:
    """Create a group with no tables."""
    name = name_group(json_body('Send JSON like {"name": "Fridays"}.', name=str)["name"])
    host().count_new_table()
    opened = services().groups.create(name)
    url = url_for("nights.overview", key=opened.key, _external=True)
    return _group_summary(opened, 201, key=opened.key, watch_key=opened.watch_key, url=url)


@blueprint.get("/<key>")
def show(key: str) -> Response:
    """Answer with a group. The query can limit its tables and standings to some dates."""
    return _group_summary(open_group(key))


@blueprint.post("/<key>/tables")
def create_table(key: str) -> Response:
    """Make a table in a group from the record in the body."""
    opened = open_group(key)
    opened.require_scorer()
    book = read_book(request.get_data())
    host().count_new_table()
    return table_created(services().groups.start_table(opened, book, today()))


@blueprint.post("/<key>/payments")
def pay(key: str) -> Response:
    """Record a payment or forgive a debt, exactly once."""
    opened = open_group(key)
    opened.require_scorer()
    advice = 'Send JSON like {"id": "a1", "version": 3, "from": "Ben", "to": "Cat", "coins": 6}.'
    sent = json_body(advice, **{"id": str, "version": int, "from": str, "to": str, "coins": int})
    date, is_forgiven = sent.get("date"), sent.get("forgiven", False)
    if not isinstance(date, str | None) or not isinstance(is_forgiven, bool):
        raise Unreadable('Give “date” like "2026-03-14", and “forgiven” as true or false.')
    day = read_day(date or "") or today()
    # These two count only if they are given, so that an older release's request is known again.
    extras = [date, is_forgiven] if date or is_forgiven else []
    content = json.dumps([sent["from"], sent["to"], sent["coins"], *extras])

    def decide(now: OpenedGroup) -> GroupChanges:
        payer, payee = now.group.person(sent["from"]), now.group.person(sent["to"])
        return [
            GroupChange(
                debts_of(now.group).pay(Payment(payer, payee, sent["coins"]), day, is_forgiven)
            )
        ]

    return _group_summary(
        services().groups.act(opened, write_request(sent, content), decide).opened
    )


@blueprint.post("/<key>/rounds")
def create_round(key: str) -> Response:
    """Draw a round and make all its tables, exactly once."""
    opened, groups = open_group(key), services().groups
    opened.require_scorer()
    advice = 'Send JSON like {"id": "a1", "version": 3, "game": "hearts", "people": ["Ann", …]}.'
    sent = json_body(advice, id=str, version=int, game=str, people=list)
    people, optional = sent["people"], [sent.get(name) for name in ("rules", "date", "draw")]
    if not all(
        isinstance(text, str) for text in (*people, *(o for o in optional if o is not None))
    ):
        raise Unreadable(
            f"Give each name, and any “rules”, “date” or “draw”, as a string. {advice}"
        )
    rules, date, how = optional
    asked = write_request(sent, json.dumps([sent["game"], people, *optional]))

    def decide(now: OpenedGroup) -> GroupChanges:
        game = find_game(sent["game"])
        options = with_defaults(game.options, read_rules(game.options, rules or ""))
        day = read_day(date or "") or date_in_group(services().tables, now, today())
        planned = Round.checked(game, options, day, night_of(now.group, day).last_round + 1, people)
        drawn = planned.drawn(now.group, MIX if how is None else how, secrets.randbits(32))
        for _ in drawn.tables:
            host().count_new_table()
        return start_round(now.group, drawn)

    earlier = groups.find_written(opened, asked)
    opened, last = earlier or groups.act(opened, asked, decide)
    number, count = opened.group.seats.added[last].in_round or (0, 0)
    made = (opened.tables.get(table) for table in range(last - count + 1, last + 1))
    tables = [table_created(open_table(head.key)).json for head in made if head]
    return _as_json({"round": number, "tables": tables}, 200 if earlier else 201)


@blueprint.get("/<key>/nights/<date>")
def night(key: str, date: str) -> Response:
    """Answer with a night's tables and its ranking."""
    opened, day = open_group(key), read_day(date) or abort(404)
    return _as_json(night_json(opened.group, night_of(opened.group, day), partial(_url_of, opened)))


def _group_summary(opened: OpenedGroup, status: int = 200, **extra: str) -> Response:
    tables = (
        opened.group.season(*dates_asked_for()) if request.method == "GET" else opened.group.tables
    )
    return _as_json(group_json(opened.group, tables, partial(_url_of, opened)) | extra, status)


def _url_of(opened: OpenedGroup, number: int) -> str:
    return url_for("play.play", key=opened.table_key(number), _external=True)


def _as_json(value: object, status: int = 200) -> Response:
    """Unlike `jsonify`, this keeps the order of keys, which is that of the standings."""
    return Response(json.dumps(value, ensure_ascii=False), status, mimetype="application/json")
