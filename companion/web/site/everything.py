"""The private page of everything that a server keeps, for whoever runs it."""

import secrets

from flask import Blueprint, abort, render_template, request

from companion.storage.log_store import table_store
from companion.web.core.app_state import app_state, host, services

PAGE = 12

blueprint = Blueprint("everything", __name__)


@blueprint.get("/all/<token>")
def everything(token: str) -> str:
    """List the groups, and then the other tables, with QR codes for this computer's address."""
    if not secrets.compare_digest(token.encode(), app_state().config.owner_token().encode()):
        abort(404)
    alone = (head for head in table_store.heads() if not head.group_id)
    heads = sorted(alone, key=lambda head: -head.at)
    skip = min(max(request.args.get("skip", 0, type=int), 0), len(heads))
    groups, failed_groups = services().groups.open_all([] if skip else None)
    tables, failed_tables = services().tables.open_all(heads[skip : skip + PAGE])
    return render_template(
        "site/everything.html",
        everything=[*groups, *tables],
        failures=failed_groups | failed_tables,
        invitation=host().invitation,
        older=skip + PAGE < len(heads) and skip + PAGE,
    )
