"""Bringing other phones to the table."""

from flask import Response, url_for

from companion.scoring.log.actions import ReplaceLinks
from companion.web.core.app_state import services
from companion.web.core.remembered import my_tables
from companion.web.core.responses import go_to
from companion.web.core.screens import invite_screen, live
from companion.web.table.current import current_table, draw, table_blueprint

blueprint = table_blueprint("invite")


@blueprint.get("/invite")
@live
def invite() -> str:
    """Show the link for watching. A scorer can switch to the link for keeping score."""
    url, content = invite_screen("play.play")
    just_replaced = isinstance(current_table().log.last_event.action, ReplaceLinks)
    return draw("invite", "Invite", url, just_replaced=just_replaced, **content)


@blueprint.post("/links")
def replace_links() -> Response:
    """Give the table new keys, and give this browser the new key for keeping score."""
    key = services().tables.replace_links(current_table()).key
    my_tables.renew(current_table().key, key)
    return go_to(url_for(".invite", key=key))
