"""What the APIs of tables and groups share: reading a JSON body, and answering with a table."""

import json
from typing import Any

from flask import Response, request, url_for

from companion.reports.summary import summary_json
from companion.scoring.basics.errors import Unreadable
from companion.service.logs import Request
from companion.service.opened import OpenedTable

MAX_ID_LENGTH = 64


def json_body(advice: str, /, **needed: type) -> dict[str, Any]:
    """The request's JSON object, which must have these keys. Any refusal ends with `advice`."""
    try:
        data = json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise Unreadable(f"The body is not JSON. {advice}") from None
    for name, kind in needed.items():
        if not isinstance(data, dict) or type(data.get(name)) is not kind:
            words = {str: "a string", int: "a whole number", list: "a list"}[kind]
            raise Unreadable(f"The body needs “{name}”, as {words}. {advice}")
    return dict(data)


def write_request(body: dict[str, Any], content: str) -> Request:
    """The request for a write, from the `id` and the `version` in a JSON body."""
    if len(body["id"]) > MAX_ID_LENGTH:
        raise Unreadable(f"An id has at most {MAX_ID_LENGTH} characters. Pick a shorter one.")
    return Request(body["id"], body["version"], content)


def table_summary(table: OpenedTable, status: int = 200, **extra: str) -> Response:
    """Answer with a table's summary."""
    body = summary_json(table.log.book, version=table.log.version, **extra)
    return Response(body, status, mimetype="application/json")


def table_created(table: OpenedTable) -> Response:
    """Answer with the summary, the keys and the address of a table that has just been made."""
    url = url_for("play.play", key=table.key, _external=True)
    return table_summary(table, 201, key=table.key, watch_key=table.watch_key, url=url)
