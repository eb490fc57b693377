"""The JSON API of groups."""

import json

from flask import Blueprint, Response, request, url_for

from companion.files import read_book
from companion.reports.groups import group_json
from companion.scoring.basics.dates import read_day
from companion.scoring.basics.errors import Unreadable
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.decisions import name_group
from companion.scoring.money.settlement import Payment
from companion.service.group_writes import GroupChange
from companion.service.groups import GroupChanges
from companion.service.opened import OpenedGroup
from companion.web.core.access import open_group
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


def _group_summary(opened: OpenedGroup, status: int = 200, **extra: str) -> Response:
    def url_of(number: int) -> str:
        return url_for("play.play", key=opened.table_key(number), _external=True)

    tables = (
        opened.group.season(*dates_asked_for()) if request.method == "GET" else opened.group.tables
    )
    body = json.dumps(group_json(opened.group, tables, url_of) | extra, ensure_ascii=False)
    return Response(body, status, mimetype="application/json")
