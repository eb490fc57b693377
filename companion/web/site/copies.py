"""Saving a table, a group or everything as one file, and taking such a file in."""

from flask import Blueprint, Response, abort, render_template

from companion.reports.wording import dated_title
from companion.service.copies import export_copy, import_copy
from companion.service.keys import NoSuchTable
from companion.storage.log_store import group_store, table_store
from companion.storage.transfer.copy_file import SUFFIX
from companion.web.core.access import count_new_table, open_group, open_table
from companion.web.core.app_state import app_state
from companion.web.core.remembered import group_keys, keep, keep_group, kept_tables, table_keys
from companion.web.core.responses import attachment
from companion.web.forms.fields import today

blueprint = Blueprint("moving", __name__)


@blueprint.get("/t/<key>/copy")
def table(key: str) -> Response:
    """Send a table with its history. The file holds its keys, so only a scorer gets it."""
    link = open_table(key)
    link.require_scorer()
    if (head := table_store.find(key)) is None:
        raise NoSuchTable
    if head.group_id:
        abort(409, "This table's debts are settled in its group. Save a copy of the group.")
    return attachment(export_copy([], [head]), dated_title(link.log.book), f"table{SUFFIX}")


@blueprint.get("/g/<key>/copy")
def group(key: str) -> Response:
    """Send a group with all its tables."""
    link = open_group(key)
    link.require_scorer()
    file = export_copy([link.head], [])
    return attachment(file, link.group.name, f"{today()}{SUFFIX}")


@blueprint.get("/copy")
def everything() -> Response:
    """Send all that a phone keeps by itself."""
    if not app_state().config.pocket:
        abort(404)
    alone = [head for head in table_store.heads() if not head.group_id]
    file = export_copy(group_store.heads(), alone)
    return attachment(file, "games", f"{today()}{SUFFIX}")


def take_in(file: bytes) -> str:
    """Store what a file holds, remember it in this browser, and say what came of it."""
    count_new_table()
    state = app_state()
    arrived = import_copy(file, {*table_keys(), *group_keys()})
    titles = []
    for each in arrived:
        if each.is_group:
            keep_group(each.key)
            titles.append(state.groups.open(each.key).group.name)
        else:
            keep(each.key, kept_tables().get(each.key))
            titles.append(dated_title(state.service.open(each.key).log.book))
    return render_template("site/arrived.html", arrived=list(zip(arrived, titles, strict=True)))
