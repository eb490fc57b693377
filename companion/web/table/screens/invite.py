"""Bringing other phones to the table."""

from flask import Response, abort, url_for

from companion.scoring.log.actions import ReplaceLinks
from companion.web.core.access import group_of, replace_group_links
from companion.web.core.app_state import services
from companion.web.core.links import successor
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
    group = group_of(current_table())
    return draw("invite", "Invite", url, just_replaced=just_replaced, group=group, **content)


@blueprint.post("/links")
def replace_links() -> Response:
    """Give the table new keys. In a group, the group and all its tables get new keys.

    One of a group's links leads to the next, so replacing just some would shut nobody out.
    """
    table = current_table()
    table.require_scorer()
    if (group := group_of(table)) is None:
        services().tables.replace_links(table, successor)
        my_tables.follow_new_links()
    elif group.can_write:
        replace_group_links(group)
    else:
        abort(403, "This game is in a group. Only the group's scoring link can replace its links.")
    return go_to(url_for(".invite", key=successor(table.key)))
