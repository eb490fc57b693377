"""The group that the current request is for, and drawing its screens."""

import time
from typing import Any, NamedTuple

from flask import Blueprint, abort, g, request, url_for

from companion.reports import groups as words
from companion.reports.games import reporter_type
from companion.reports.group_history import describe
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.groups.roster import Person
from companion.scoring.groups.seasons import ranks
from companion.service.opened import OpenedGroup
from companion.storage.log_store import group_store
from companion.web.core.access import open_group
from companion.web.core.page import page
from companion.web.core.remembered import my_tables
from companion.web.core.screens import keyed_blueprint, render_screen

EVENING_SECONDS = 12 * 3600


def group_blueprint(name: str) -> Blueprint:
    """A blueprint under /g/KEY. Its views get their group from `current_group()` or `group()`."""
    return keyed_blueprint(name, "/g/<key>", open_group, group_store)


def current_group() -> OpenedGroup:
    """The group that the request's address names, with its keys."""
    opened: OpenedGroup = g.opened
    return opened


def group() -> Group:
    """The people, tables and payments of `current_group()`."""
    return current_group().group


def person_asked_for() -> Person:
    """The person named in the query, by their current name or an earlier name."""
    name, roster = request.args.get("name", ""), group().roster
    found = [roster.find(name), *map(roster.number, reversed(group().gave_up(name)))]
    person = next((person for person in found if person is not None), None)
    return abort(404) if person is None else person


def draw(name: str, title: str, url: str | None = None, /, **context: Any) -> str:
    """Draw `group/<name>.html`. A whole path works too.

    Give `url` if the screen's address has a query. Every template gets the variables below.
    """
    opened, current = current_group(), group()
    page().subject, page().home = current.name, url_for("nights.overview")
    context.update(
        frame="group/screen.html",
        opened=opened,
        can_write=opened.can_write,
        group=current,
        names=current.names,
        money=words.money_words(current),
        words=words,
        reporter_type=reporter_type,
        ranks=ranks,
        describe=describe,
        news=describe(current, current.events[-1]),
    )
    return render_screen(name if "/" in name else f"group/{name}.html", title, url, context)


class InPlay(NamedTuple):
    """A table that is being played, and whether this phone has been at it."""

    member: MemberTable
    is_known: bool


def table_in_play() -> InPlay | None:
    """The group's newest table, if it was started this evening and is not over."""
    newest, now = group().newest, time.time()
    if not newest or newest[0].scorecard.is_over or now - newest[1].at > EVENING_SECONDS:
        return None
    member = newest[0]
    is_recent = member.day.isoformat() >= time.strftime("%Y-%m-%d", time.gmtime(now - 2 * 86400))
    is_known = current_group().table_key(member.number) in my_tables.keys()  # noqa: SIM118
    return InPlay(member, is_known) if is_recent else None
