"""Saving a table or a group as a copy, and importing a copy."""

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
    opened = open_table(key)
    opened.require_scorer()
    if opened.is_in_group:
        abort(409, "This game's debts are settled in its group. Back up the group.")
    file = export_copy([], [opened.head])
    return attachment(file, dated_title(opened.log.book), f"table{SUFFIX}")


@blueprint.get("/g/<key>/copy")
def group(key: str) -> Response:
    """Send a group with all its tables."""
    opened = open_group(key)
    opened.require_scorer()
    file = export_copy([opened.head], [])
    return attachment(file, opened.group.name, f"{today()}{SUFFIX}")


def import_and_report(file: bytes) -> str:
    """Import a copy, add its keys to this browser's lists, and draw the page of results."""
    host().count_new_table()
    imported = import_copy(file, {*my_tables.keys(), *my_groups.keys()})
    titles = []
    for each in imported:
        if each.is_group:
            my_groups.add(each.key)
            titles.append(services().groups.open(each.key).group.name)
        else:
            my_tables.renew(each.key)
            titles.append(dated_title(services().tables.open(each.key).log.book))
    return render_template("site/imported.html", imported=list(zip(imported, titles, strict=True)))
