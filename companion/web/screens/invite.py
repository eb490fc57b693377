"""Bringing other phones to the table."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, request
from markupsafe import Markup

from companion.network import is_loopback, lan_address
from companion.tables import OpenTable
from companion.web.access import forget, keep, kept_tables, open_table
from companion.web.forms import player_field, read
from companion.web.responses import go_to
from companion.web.screen import Context, Screen, table_path
from companion.web.services import services

blueprint = Blueprint("invite", __name__)


class Invitation(NamedTuple):
    link: str
    code: Markup
    reachable: bool


def invitation(key: str) -> Invitation:
    """By an address that other phones can reach, if there is one."""
    root = urlsplit(request.url_root)
    reachable = not is_loopback(root.hostname or "") and root.hostname != "0.0.0.0"
    if not reachable and services().config.lan and (address := lan_address()):
        root, reachable = root._replace(netloc=f"{address}:{root.port or 80}"), True
    link = f"{root.geturl()}t/{key}"
    code = segno.make_qr(link).svg_inline(
        omitsize=True, light="#fff", svgclass=None, lineclass=None
    )
    return Invitation(link, Markup(code), reachable)


def _invitations(table: OpenTable) -> Context:
    to_score = table.can_write and request.args.get("to") == "score"
    return {
        "to_score": to_score,
        "invitation": invitation(table.key if to_score else table.watch_key),
        "watch_path": f"{request.script_root}/t/{table.watch_key}",
        "lan": services().config.lan,
    }


Screen(
    blueprint,
    "invite",
    "/invite",
    "Invite",
    _invitations,
    query=lambda table: "?to=score" if request.args.get("to") == "score" else "",
)


@blueprint.post("/t/<key>/me")
def choose_me(key: str) -> Response:
    """Kept in this browser alone, so a watcher may do it too."""
    table = open_table(key)
    keep(key, read(me=player_field(range(len(table.log.table.names)), blank=True))["me"])
    return go_to(table_path(table))


@blueprint.post("/t/<key>/links")
def replace_links(key: str) -> Response:
    table = services().tables.replace_links(open_table(key))
    keep(table.key, kept_tables().get(key))
    forget(key)
    return go_to(f"{table_path(table)}/invite")
