"""All that was done in a group."""

from flask import Response, request, url_for

from companion.scoring.groups.decisions import can_take_back
from companion.web.group.current import draw, group, group_blueprint, live
from companion.web.group.taps import TakeBackForm, take_tap

PAGE = 200

blueprint = group_blueprint("group_history")


@blueprint.get("/history")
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


@blueprint.post("/history")
def take_back() -> Response:
    """Cancel a payment or a merge."""
    return take_tap([TakeBackForm], history)
