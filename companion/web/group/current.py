"""The group that the current request is for, and drawing its screens."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, abort, g, request, url_for
from markupsafe import Markup

from companion.reports import groups as words
from companion.reports import nights as night_words
from companion.reports.games import reporter_type
from companion.reports.group_history import describe
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.groups.nights import Night, finished_at, night_of
from companion.scoring.groups.roster import Person
from companion.scoring.groups.seasons import ranks
from companion.service.groups import local_day
from companion.service.opened import OpenedGroup
from companion.storage.log_store import group_store
from companion.web.core.access import open_group
from companion.web.core.page import page
from companion.web.core.remembered import my_tables, usual_owner
from companion.web.core.screens import drawn_once, keyed_blueprint, render_screen

EVENING_SECONDS = 12 * 3600
RECENT_TABLES = 50
"""The tables at which a phone's owner is looked for under a name that has since been changed."""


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
    page().is_group = True
    context.update(
        frame="group/screen.html",
        opened=opened,
        can_write=opened.can_write,
        group=current,
        names=current.names,
        money=words.money_words(current),
        words=words,
        night_words=night_words,
        tonight=tonight(),
        me=me(),
        has_been_at=_has_been_at,
        shared=partial(_shared, opened),
        reporter_type=reporter_type,
        ranks=ranks,
        describe=describe,
        news=describe(current, current.events[-1]),
    )
    return render_screen(name if "/" in name else f"group/{name}.html", title, url, context)


def tonight() -> Night | None:
    """The night of the table that was started last, if that was lately and the night goes on."""
    current, now = group(), time.time()
    earliest = local_day(now - 2 * 86400)  # A table with an older date has only been brought in.
    recent = (member for member in current.tables if member.in_round or member.day >= earliest)
    newest = max(recent, key=lambda member: member.first_number, default=None)
    added = newest and current.event(newest.first_number)
    if not (newest and added) or now - added.at > EVENING_SECONDS:
        return None
    night = night_of(current, newest.day)
    return None if finished_at(current, night) else night


def is_tonight(night: Night) -> bool:
    """Whether a night is the one that is going on."""
    return bool((going_on := tonight()) and going_on.day == night.day)


def _has_been_at(member: MemberTable) -> bool:
    head = current_group().tables[member.number]
    return not {head.key, head.watch_key}.isdisjoint(my_tables.keys())


def _shared(opened: OpenedGroup, *part: object, caller: Callable[[], str]) -> Markup:
    """Draw the block of a template's `call` once for all phones, until the group changes."""
    key = (opened.head, opened.key, request.script_root, *part)
    return Markup(drawn_once(key, caller))


def me() -> Person | None:
    """The person whose phone sent the request, if they have said so at one of its tables."""
    recent = (member.rows for member in group().tables[-RECENT_TABLES:])
    at_tables = {row.name: person for rows in recent for person, row in rows}
    return usual_owner(at_tables | {name: person for person, name in enumerate(group().names)})
