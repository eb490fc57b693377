"""Adding a table that was played without the group."""

from collections.abc import Callable
from typing import Any

from flask import request, url_for

from companion.reports.group_history import describe
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.limits import MAX_NAMES
from companion.scoring.groups.actions import PersonId
from companion.scoring.groups.group import Group
from companion.scoring.log.actions import ChangeGroup
from companion.scoring.log.origins import Origins
from companion.service.errors import NoSuchTable, WatchOnly
from companion.service.group_writes import GroupChange, add_table
from companion.service.groups import day_begun, times_taken_out
from companion.service.opened import OpenedTable, key_in
from companion.web.core.access import open_table
from companion.web.core.page import page
from companion.web.core.remembered import my_tables
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.base import FormData
from companion.web.group.current import draw, group, group_blueprint
from companion.web.group.taps import GroupContext, GroupForm, PersonField, takes_taps
from companion.web.taps.outcomes import TapOutcome, already_recorded

blueprint = group_blueprint("adding")


class MatchForm(GroupForm):
    """Adds the table that the address names, and says which person each of its names is."""

    do, says = "add", "An earlier game"

    def __init__(
        self, group: Group, sent: FormData | None = None, table: OpenedTable | None = None
    ) -> None:
        self._table = table
        super().__init__(group, sent)

    def more_fields(self) -> dict[str, Any]:
        if self._table is None:
            sent = [name for name in self.sent if name.startswith("is-")][:MAX_NAMES]
            return {name: PersonField(name.removeprefix("is-")) for name in sent}
        group, before, fields = self.group, _as_before(self.group, self._table), {}
        for name in self._table.log.table.names:
            if name in before:
                field = PersonField(name, f"{group.roster.name_of(before[name])}, as before")
            elif (known := group.roster.find(name)) is not None:
                field = PersonField(name, "", group.names[known])
            else:
                field = PersonField(name, "Someone new")
            fields[f"is-{name}"] = field
        return fields

    def values(self) -> dict[str, Any]:
        people = {field.label.text: field.data for field in self if field.data}
        return {"link": request.args.get("table", ""), "people": people}

    @staticmethod
    def decide(
        context: GroupContext, link: str, people: dict[str, str]
    ) -> GroupChange | TapOutcome:
        group, table = context.group, _open_to_add(context.open_table, link)
        if table.head.group_id == context.group_id:
            added = group.event(number := table.head.number)
            return already_recorded(describe(group, added) if added else "the table", number)
        _require_no_group(table)
        chosen = {name: group.roster.ids[context.person(who)] for name, who in people.items()}
        matches = _as_before(group, table) | chosen
        arrivals = Origins(table.log).arrivals
        seated = {arrivals[name]: matches[name] for name in matches if name in arrivals}
        if chosen and len({*seated.values()}) < len(seated):
            raise Impossible("Two names have one person. Pick another for one.", code="same-player")
        return add_table(
            table,
            day_begun(table),
            seated,
            former_number=group.taken_out_at(times_taken_out(table)) or 0,
        )


def _as_before(group: Group, table: OpenedTable) -> dict[str, PersonId]:
    """Who each name was when a table was last in this group, if it has been."""
    if (number := group.taken_out_at(times_taken_out(table))) is None:
        return {}
    # A player who arrived after the table was taken out is not known.
    arrivals = Origins(table.log).arrivals.items()
    left_at = max(e.version for e in table.log.events if isinstance(e.action, ChangeGroup))
    known = {
        name: group.seats.whose(number, came) for name, came in arrivals if came.version < left_at
    }
    return {name: person for name, person in known.items() if person}


@blueprint.route("/add", methods=GET_AND_POST)
@takes_taps(MatchForm, then="nights.all_nights")
@for_scorers
@live
def add() -> str:
    """List this browser's tables that have no group. For a chosen table, ask who is who."""
    form, book, asked = None, None, request.args.get("table")
    try:
        if asked:
            _require_no_group(table := _open_to_add(open_table, asked))
            form, book = MatchForm(group(), table=table), table.log.book
    except Refusal as refusal:
        page().problem = str(refusal)
    loose = [table for table in my_tables.open_all() if table.can_write and not table.is_in_group]
    url = url_for(".add", table=asked)
    return draw("add", "Add an old game", url, form=form, book=book, tables=loose)


def _open_to_add(open_key: Callable[[str], OpenedTable], link: str) -> OpenedTable:
    """Open a table by its scoring link or key. Any failure is raised as a Refusal."""
    try:
        table = open_key(key_in(link))
        table.require_scorer()
    except (NoSuchTable, WatchOnly) as failure:
        raise Impossible(str(failure), code="no-table") from None
    return table


def _require_no_group(table: OpenedTable) -> None:
    if table.is_in_group:
        raise Impossible("That game is in a group. Take it out in its settings.", code="in-a-group")
