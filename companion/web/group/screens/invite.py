"""Bringing other phones to a group."""

from flask import Response, url_for

from companion.scoring.groups.actions import NewLinks
from companion.web.core.app_state import app_state
from companion.web.core.invitations import invite_screen
from companion.web.core.remembered import forget_group, keep_group
from companion.web.core.responses import go_to
from companion.web.group.current import draw, group, group_blueprint, link, live

blueprint = group_blueprint("group_invite")


@blueprint.get("/invite")
@live
def invite() -> str:
    """Show the link for watching or, to a scorer who asks, the link for keeping score."""
    url, content = invite_screen("nights.overview", link())
    just_replaced = isinstance(group().events[-1].action, NewLinks)
    return draw("invite", "Invite", url, just_replaced=just_replaced, **content)


@blueprint.post("/links")
def replace_links() -> Response:
    """Give the group and its tables new keys, and keep this browser in it."""
    key = app_state().groups.replace_links(link()).key
    forget_group(link().key)
    keep_group(key)
    return go_to(url_for(".invite", key=key))
