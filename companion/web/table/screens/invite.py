"""Bringing other phones to the table."""

from flask import Response, url_for

from companion.scoring.log.actions import ReplaceLinks
from companion.web.core.app_state import app_state
from companion.web.core.invitations import invite_screen
from companion.web.core.remembered import forget, keep, kept_tables
from companion.web.core.responses import go_to
from companion.web.core.screens import live
from companion.web.table.current import link, table_blueprint
from companion.web.table.render import draw

blueprint = table_blueprint("invite")


@blueprint.get("/invite")
@live
def invite() -> str:
    """Show the link for watching or, to a scorer who asks, the link for keeping score."""
    url, content = invite_screen("play.play", link())
    just_replaced = isinstance(link().log.last_event.action, ReplaceLinks)
    return draw(
        "invite", "Invite", url, watch_key=link().watch_key, just_replaced=just_replaced, **content
    )


@blueprint.post("/links")
def replace_links() -> Response:
    """Give the table new keys, and keep this browser at it."""
    key = app_state().service.replace_links(link()).key
    keep(key, kept_tables().get(link().key))
    forget(link().key)
    return go_to(url_for(".invite", key=key))
