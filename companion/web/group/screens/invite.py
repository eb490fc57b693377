"""Bringing other phones to a group."""

from flask import Response, url_for

from companion.scoring.groups.actions import NewLinks
from companion.web.core.access import replace_group_links
from companion.web.core.responses import go_to
from companion.web.core.screens import invite_screen, live
from companion.web.group.current import current_group, draw, group, group_blueprint

blueprint = group_blueprint("group_invite")


@blueprint.get("/invite")
@live
def invite() -> str:
    """Show the link for watching. A scorer can switch to the link for keeping score."""
    url, content = invite_screen("nights.overview")
    just_replaced = isinstance(group().events[-1].action, NewLinks)
    return draw("invite", "Invite", url, just_replaced=just_replaced, **content)


@blueprint.post("/links")
def replace_links() -> Response:
    """Give the group and its tables new keys, and give this browser the group's new key."""
    key = replace_group_links(current_group()).key
    return go_to(url_for(".invite", key=key))
