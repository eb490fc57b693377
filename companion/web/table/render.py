"""Drawing a table's screen, alone for htmx or inside a whole page."""

from typing import Any

from flask import Response, current_app, render_template, request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from companion.reports.games import reporter_of
from companion.reports.history import describe
from companion.reports.wording import title_of
from companion.scoring.notation.writer import written_names
from companion.web.core.app_state import htmx
from companion.web.core.page import page
from companion.web.games import screens_of
from companion.web.table.current import link, me


def draw(name: str, title: str, url: str | None = None, /, **context: Any) -> str:
    """Draw `table/<name>.html`, or the game's own template of that name.

    `url` is the screen's address, if a query chooses between its looks.
    """
    log = link().log
    screens = screens_of(log.game)
    folder = f"games/{log.game.id}" if name in screens.templates else "table"
    return draw_template(
        name if "/" in name else f"{folder}/{name}.html",
        (title, title_of(log.book), "play.play"),
        url,
        log.version,
        context,
        frame="table/screen.html",
        can_write=link().can_write,
        log=log,
        book=log.book,
        table=log.table,
        game=log.game,
        screens=screens,
        say=reporter_of(log.book),
        names=log.table.names,
        written=written_names(log.game, log.table.names),
        me=me(),
        news=describe(log.last_event),
    )


def draw_template(
    template: str,
    titles: tuple[str, str, str],
    url: str | None,
    version: int,
    context: dict[str, Any],
    /,
    **shared: Any,
) -> str:
    """Draw a screen of a table or a group. `titles` are the page's title, subject and home."""
    current = page()
    current.title, current.subject, current.home = titles
    current.url, current.version = url or request.script_root + request.path, version
    current.csrf = None if htmx else generate_csrf()
    return current_app.jinja_env.get_template(template).render(context, page=current, **shared)


def respond(screen: str) -> Response:
    """Answer with a drawn screen: as it is for htmx, and otherwise inside the page around it."""
    if htmx:
        return Response(screen)
    return Response(render_template("core/page.html", screen=Markup(screen), page=page()))
