"""The History screen, which lists everything that was done in a group."""

from flask import request, url_for

from companion.scoring.groups.decisions import can_take_back
from companion.web.core.screens import GET_AND_POST, live
from companion.web.group.current import draw, group, group_blueprint
from companion.web.group.taps import TakeBackForm, takes_taps

PAGE = 200

blueprint = group_blueprint("group_history")


@blueprint.route("/history", methods=GET_AND_POST)
@takes_taps(TakeBackForm)
@live
def history() -> str:
    """List one page of the group's events, newest first."""
    events = group().events[::-1]
    skip = min(max(request.args.get("skip", 0, type=int), 0), len(events) - 1)
    return draw(
        "history",
        "History",
        url_for(".history", skip=skip),
        events=[(event, can_take_back(group(), event)) for event in events[skip : skip + PAGE]],
        older=skip + PAGE < len(events) and skip + PAGE,
    )
