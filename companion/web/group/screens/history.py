"""The History screen, which lists everything that was done in a group, and every payment."""

from typing import NamedTuple

from flask import request, url_for

from companion.scoring.groups.actions import GroupEvent, PaidAtTable
from companion.scoring.groups.debts import GroupPayment, debts_of
from companion.scoring.groups.decisions import can_take_back
from companion.web.core.screens import GET_AND_POST, live
from companion.web.group.current import draw, group, group_blueprint
from companion.web.group.taps import TakeBackForm, takes_taps

PAGE = 200

blueprint = group_blueprint("group_history")


class Happening(NamedTuple):
    """One row of the history: an event of the group's, a payment that stands, or both."""

    version: int
    at: float
    event: GroupEvent | None
    paid: GroupPayment | None


@blueprint.route("/history", methods=GET_AND_POST)
@takes_taps(TakeBackForm)
@live
def history() -> str:
    """List one page of the group's events and its tables' payments, newest first."""
    debts = debts_of(group())
    standing = {paid.version: paid for paid in debts.payments if not paid.table}
    events = (e for e in group().events if not isinstance(e.action, PaidAtTable))
    rows = [Happening(e.version, e.at, e, standing.get(e.version)) for e in events]
    rows += [
        Happening(p.version or p.table.number, p.at, None, p) for p in debts.payments if p.table
    ]
    rows.sort(key=lambda row: row.version)
    skip = min(max(request.args.get("skip", 0, type=int), 0), len(rows) - 1)
    return draw(
        "history",
        "History",
        url_for(".history", skip=skip),
        rows=list(enumerate(rows))[::-1][skip : skip + PAGE],
        can_take_back=can_take_back,
        take_back=TakeBackForm.fields_for,
        older=skip + PAGE < len(rows) and skip + PAGE,
    )
