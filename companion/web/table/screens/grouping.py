"""Making a group from a table, going to a table's group, and taking a table out of it."""

from flask import Response, abort, make_response, request, url_for

from companion.reports.wording import title_for_group
from companion.scoring.basics.errors import Refusal
from companion.scoring.groups.decisions import name_group
from companion.web.core.access import founding_secret, group_of, remember_group_of, remove_table
from companion.web.core.app_state import services
from companion.web.core.page import page
from companion.web.core.remembered import my_groups, my_tables
from companion.web.core.responses import go_to
from companion.web.core.screens import for_scorers, respond
from companion.web.forms.base import AppForm
from companion.web.forms.fields import TextField
from companion.web.table.current import current_table, draw, table_blueprint

blueprint = table_blueprint("grouping")


class KeepForm(AppForm):
    """Names the group that is made from a table."""

    name = TextField("What is it called?")


@blueprint.get("/group")
def group() -> Response:
    """Go to the table's group. If it has none, offer a new group or one of this browser's."""
    if found := group_of(current_table()):
        if name := request.args.get("name"):
            return go_to(url_for("debts.balance", key=found.key, name=name))
        if "night" in request.args and (member := found.group.member(current_table().head.number)):
            return go_to(url_for("night.night", key=found.key, date=member.day))
        endpoint = "debts.settle" if "settle" in request.args else "nights.overview"
        return go_to(url_for(endpoint, key=found.key))
    current_table().require_scorer()
    form = KeepForm(request.form, {"name": title_for_group(current_table().log.book)})
    groups = [kept for kept in my_groups.open_all() if kept.can_write]
    return respond(draw("keep", "Make a group", form=form, groups=groups))


@blueprint.post("/group")
@for_scorers
def keep_as_group() -> Response:
    """Make a group from the table, unless another phone just has."""
    try:
        table = services().groups.create_from_table(
            current_table(),
            name_group(KeepForm(request.form).name.data),
            founding_secret(current_table()),
        )
    except Refusal as refusal:
        page().problem = str(refusal)
        return make_response(group(), 422)
    found = remember_group_of(table) or abort(410, "The game has just been taken out of its group.")
    return go_to(url_for("nights.overview", key=found.key))


@blueprint.post("/leave-group")
def leave() -> Response:
    """Take the table out of its group, with its debts."""
    remove_table(current_table(), delete=False)
    my_tables.renew(current_table().key)
    return go_to(url_for("play.play"))
