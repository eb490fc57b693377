"""The JSON API of groups."""

import json

from flask import Blueprint, Response, request, url_for

from companion.files import read_book
from companion.reports.groups import group_json
from companion.scoring.groups.actions import Pay
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.decisions import name_group
from companion.scoring.groups.group import Group
from companion.scoring.money.settlement import Payment
from companion.service.links import GroupLink
from companion.service.requests import Request
from companion.web.core.access import count_new_table, open_group
from companion.web.core.app_state import app_state
from companion.web.core.json_api import checked_id, json_body
from companion.web.forms.fields import today
from companion.web.group.screens.season import dates_asked_for
from companion.web.table.api import created

blueprint = Blueprint("group_api", __name__, url_prefix="/api/groups")


@blueprint.post("")
def create() -> Response:
    """Found a group with no tables."""
    name = name_group(json_body('Send JSON like {"name": "Fridays"}.', name=str)["name"])
    count_new_table()
    link = app_state().groups.found(name)
    url = url_for("nights.overview", key=link.key, _external=True)
    return _account(link, 201, key=link.key, watch_key=link.watch_key, url=url)


@blueprint.get("/<key>")
def show(key: str) -> Response:
    """Give a group, with its tables and standings between any two dates."""
    return _account(open_group(key))


@blueprint.post("/<key>/tables")
def add_table(key: str) -> Response:
    """Make a table in a group from the record in the body."""
    link = open_group(key)
    link.require_scorer()
    book = read_book(request.get_data())
    count_new_table()
    return created(app_state().groups.start_table(link, book, today()))


@blueprint.post("/<key>/payments")
def pay(key: str) -> Response:
    """Record a payment, exactly once."""
    link = open_group(key)
    link.require_scorer()
    shape = 'Send JSON like {"id": "a1", "version": 3, "from": "Ben", "to": "Cat", "coins": 6}.'
    sent = json_body(shape, **{"id": str, "version": int, "from": str, "to": str, "coins": int})
    content = json.dumps([sent["from"], sent["to"], sent["coins"]])

    def decide(group: Group) -> Pay:
        payer, payee = group.person(sent["from"]), group.person(sent["to"])
        return Debts(group).pay(Payment(payer, payee, sent["coins"]))

    asked = Request(checked_id(sent["id"]), sent["version"], content)
    return _account(app_state().groups.act(link, asked, decide).link)


def _account(link: GroupLink, status: int = 200, **extra: str) -> Response:
    def url_of(number: int) -> str:
        return url_for("play.play", key=link.table_key(number), _external=True)

    tables = link.group.season(*dates_asked_for()) if request.method == "GET" else link.group.tables
    body = json.dumps(group_json(link.group, tables, url_of) | extra, ensure_ascii=False)
    return Response(body, status, mimetype="application/json")
