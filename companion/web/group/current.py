"""The addresses under /g/KEY: opening the group that a request names, and drawing its screens."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from flask import Blueprint, Response, abort, g, request, url_for

from companion.reports import groups as words
from companion.reports.games import reporter_type
from companion.scoring.basics.errors import Refusal
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.groups.roster import Person
from companion.service.links import GroupLink
from companion.web.core.access import open_group
from companion.web.core.app_state import htmx
from companion.web.core.headers import AFTER_VERSION, TABLE_VERSION, WAIT_ON
from companion.web.core.remembered import keep_group
from companion.web.table.current import keyed_blueprint
from companion.web.table.render import draw_template, respond

P = ParamSpec("P")

EVENING_SECONDS = 12 * 3600


def group_blueprint(name: str) -> Blueprint:
    """A blueprint whose views get their group from `group()`, and whose `url_for` needs no key."""
    return keyed_blueprint(name, "/g/<key>", reopen)


def link() -> GroupLink:
    """The link that this request came by."""
    current: GroupLink = g.group_link
    return current


def group() -> Group:
    """The group that this request is for."""
    return link().group


def reopen() -> None:
    """Bring this request's group up to date."""
    g.group_link = open_group(g.key)


def person_asked_for() -> Person:
    """The person whom the address names, by their name today or by an old one."""
    name = request.args.get("name", "")
    for version in (group().version, *(event.version - 1 for event in group().renames[::-1])):
        try:
            return group().person(name, version)
        except Refusal:
            continue
    return abort(404)


def live(view: Callable[P, str]) -> Callable[P, Response]:
    """Make a view of a function that draws a screen, which phones then keep current."""

    @wraps(view)
    def answer(*args: P.args, **kwargs: P.kwargs) -> Response:
        version = str(group().version)
        if request.headers.get(AFTER_VERSION) == version:
            return Response(status=204, headers={WAIT_ON: str(-link().head.id)})
        if not htmx:
            keep_group(link().key)
        response = respond(view(*args, **kwargs))
        response.headers[TABLE_VERSION] = version
        return response

    return answer


def draw(name: str, title: str, url: str | None = None, /, **context: Any) -> str:
    """Draw `group/<name>.html`. `url` is its address, if a query chooses between its looks."""
    current = group()
    return draw_template(
        name if "/" in name else f"group/{name}.html",
        (title, current.name, "nights.overview"),
        url,
        current.version,
        context,
        frame="group/screen.html",
        link=link(),
        can_write=link().can_write,
        group=current,
        names=current.names,
        money=words.money_words(current),
        words=words,
        reporter_type=reporter_type,
        in_play=_in_play(current),
        news=words.describe(current, current.events[-1]),
    )


def table_url(number: int) -> str:
    """The address that takes a phone to one of the group's tables."""
    return url_for("nights.table", number=number)


def _in_play(current: Group) -> MemberTable | None:
    """The newest table, if it is of this evening and is not over."""
    number, now = max(current.scorecards, default=0), time.time()
    member, added = current.member(number), current.event(number)
    if not (member and added) or member.scorecard.is_over or now - added.at > EVENING_SECONDS:
        return None
    is_recent = member.day.isoformat() >= time.strftime("%Y-%m-%d", time.gmtime(now - 2 * 86400))
    return member if is_recent else None
