"""Saving a table, a group or everything as one file, and taking such a file in."""

from flask import Blueprint, Response, abort, render_template

from companion.reports.wording import dated_title
from companion.service.copies import export_copy, import_copy
from companion.storage.transfer.copy_file import SUFFIX
from companion.web.core.access import open_group, open_table
from companion.web.core.app_state import host, services
from companion.web.core.remembered import my_groups, my_tables
from companion.web.core.responses import attachment
from companion.web.forms.fields import today

blueprint = Blueprint("copies", __name__)


@blueprint.get("/t/<key>/copy")
def table(key: str) -> Response:
    """Send a table with its history. The file holds its keys, so only a scorer gets it."""
    link = open_table(key)
    link.require_scorer()
    if link.member:
        abort(409, "This table's debts are settled in its group. Save a copy of the group.")
    return attachment(export_copy([], [link.head]), dated_title(link.log.book), f"table{SUFFIX}")


@blueprint.get("/g/<key>/copy")
def group(key: str) -> Response:
    """Send a group with all its tables."""
    link = open_group(key)
    link.require_scorer()
    file = export_copy([link.head], [])
    return attachment(file, link.group.name, f"{today()}{SUFFIX}")


def take_in(file: bytes) -> str:
    """Store what a file holds, remember it in this browser, and say what came of it."""
    host().count_new_table()
    arrived = import_copy(file, {*my_tables.keys(), *my_groups.keys()})
    titles = []
    for each in arrived:
        if each.is_group:
            my_groups.add(each.key)
            titles.append(services().groups.open(each.key).group.name)
        else:
            my_tables.renew(each.key)
            titles.append(dated_title(services().tables.open(each.key).log.book))
    return render_template("site/arrived.html", arrived=list(zip(arrived, titles, strict=True)))
