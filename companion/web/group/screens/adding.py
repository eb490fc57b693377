"""Adding a table that was played without the group."""

from typing import Any

from flask import Response, request, url_for

from companion.reports.groups import describe
from companion.scoring.basics.errors import Impossible, Refusal
from companion.service.group_writes import Move, adding
from companion.service.groups import day_begun
from companion.service.keys import NoSuchTable, WatchOnly, key_in
from companion.service.links import Link
from companion.web.core.access import open_table
from companion.web.core.page import page
from companion.web.core.remembered import kept_links
from companion.web.group.current import draw, group, group_blueprint, link, live
from companion.web.group.taps import GroupForm, take_tap
from companion.web.taps.tap import Duplicate

blueprint = group_blueprint("adding")


class MatchForm(GroupForm):
    """Adds an earlier table, with the person behind each of its names."""

    do, says = "add", "An earlier table"

    def more_fields(self) -> dict[str, Any]:
        self.table, fields = _table_asked_for(), {}
        for name in self.table.log.table.names:
            known = self.group.roster.find(name, self.group.version)
            default = "" if known is None else self.group.names[known]
            field = self.person_field(name, "Someone new" if known is None else "", default)
            fields[f"is-{name}"] = field
        return fields

    def decide(self) -> Move:
        if (member := self.table.member) and member.group_id == link().head.id:
            added = self.group.event(member.number)
            raise Duplicate(describe(self.group, added) if added else "the table", member.number)
        _require_no_group(self.table)
        names = self.table.log.table.names
        picked = (name for name in names if self.sent.get(f"is-{name}"))
        matches = {name: self.group.names[self.person(f"is-{name}")] for name in picked}
        if len({*matches.values()}) < len(matches):
            raise Impossible("Two names have one person. Pick another for one.", code="same-player")
        differing = {name: person for name, person in matches.items() if name != person}
        return adding(self.table, day_begun(self.table), differing)


@blueprint.get("/add")
@live
def add() -> str:
    """List this browser's tables that are in no group, or match the names of the one chosen."""
    link().require_scorer()
    form, asked = None, request.args.get("table")
    try:
        if asked:
            _require_no_group(_table_asked_for())
            form = MatchForm(group())
    except Refusal as refusal:
        page().problem = str(refusal)
    loose = [table for table in kept_links() if table.can_write and not table.member]
    return draw("add", "Add a table", url_for(".add", table=asked), form=form, tables=loose)


@blueprint.post("/add")
def add_table() -> Response:
    """Add an earlier table."""
    return take_tap([MatchForm], add, then=url_for("nights.all_nights"))


def _table_asked_for() -> Link:
    """The table whose scoring key or link is in the address."""
    try:
        table = open_table(key_in(request.args.get("table", "")))
        table.require_scorer()
    except (NoSuchTable, WatchOnly) as failure:
        raise Impossible(str(failure), code="no-table") from None
    return table


def _require_no_group(table: Link) -> None:
    if table.member:
        raise Impossible(
            "That table is in a group. Take it out in its settings.", code="in-a-group"
        )
