"""The table that the current request is for, and drawing its screens."""

from typing import Any

from flask import Blueprint, g, url_for

from companion.reports.games import reporter_of
from companion.reports.history import describe, recent_correction
from companion.reports.wording import title_of
from companion.scoring.basics.names import Player
from companion.scoring.groups.actions import InRound
from companion.scoring.groups.debts import Debts, debts_of
from companion.scoring.groups.group import MemberTable
from companion.scoring.notation.writer import written_names
from companion.service.opened import OpenedGroup, OpenedTable
from companion.storage.log_store import table_store
from companion.web.core.access import group_of, open_table
from companion.web.core.page import page
from companion.web.core.remembered import owner_at
from companion.web.core.screens import keyed_blueprint, render_screen
from companion.web.games import screens_of


def table_blueprint(name: str) -> Blueprint:
    """A blueprint under /t/KEY. Its views get their table from `current_table()`."""
    return keyed_blueprint(name, "/t/<key>", open_table, table_store)


def current_table() -> OpenedTable:
    """The table that the request's address names."""
    table: OpenedTable = g.opened
    return table


def group_debts() -> Debts | None:
    """The debts of the table's group, if it has one. The screen then follows their changes."""
    if (group := group_of(current_table())) is None:
        return None
    page().group_version = group.head.version
    return debts_of(group.group)


def as_member() -> tuple[OpenedGroup, MemberTable] | None:
    """The table's group, and the table as a member. Reading a group is too slow for every tap."""
    table = current_table()
    member = (group := group_of(table)) and group.group.member(table.head.number)
    return (group, member) if group and member else None


def in_round() -> InRound | None:
    """The round that the table is part of, if it is. The group is read once for each screen."""
    if "in_round" not in g:
        g.in_round = found[1].in_round if (found := as_member()) else None
    where: InRound | None = g.in_round
    return where


def moved_on_words() -> str:
    """The news that the table's players have gone on to another table, or to a round."""
    if (following := current_table().log.next_round) is None:
        return "A new game has begun"
    is_own = (where := in_round()) and where.round == following.number
    return f"Round {following.number} {'was drawn again' if is_own else 'has begun'}"


def me() -> Player | None:
    """The player whose phone sent the request, if they have said so under Menu."""
    return owner_at(current_table())


def draw(name: str, title: str, url: str | None = None, /, **context: Any) -> str:
    """Draw `table/<name>.html`, or the game's template of that name. A whole path works too.

    Give `url` if the screen's address has a query. Every template gets the variables below.
    """
    table = current_table()
    log, screens = table.log, screens_of(table.log.game)
    folder = f"games/{log.game.id}" if name in screens.templates else "table"
    page().subject, page().home = title_of(log.book), url_for("play.play")
    context.update(
        frame="core/screen.html",
        opened=table,
        can_write=table.can_write,
        log=log,
        book=log.book,
        table=log.table,
        game=log.game,
        screens=screens,
        say=reporter_of(log.book),
        names=log.table.names,
        written=written_names(log.game, log.table.names),
        me=me(),
        in_round=in_round,
        moved_on_words=moved_on_words,
        corrected=table.can_write and recent_correction(log),
        news=describe(log.last_event),
    )
    return render_screen(name if "/" in name else f"{folder}/{name}.html", title, url, context)
