"""One screen of a table. Its address draws it, waits for its next version, and takes its taps."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
)
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from companion.reports.wording import title_of
from companion.scoring.errors import Refusal
from companion.scoring.game import Game
from companion.scoring.history import event_words
from companion.scoring.record.writer import written_names
from companion.storage.errors import StorageError
from companion.tables import Conflict, Decision, OpenTable
from companion.web import taps
from companion.web.access import keep, kept_tables, open_table
from companion.web.games import screens_of
from companion.web.page import Page, Question
from companion.web.services import htmx, services

AFTER_VERSION = "After-Version"
WAIT_ON = "Wait-On"
RECORDED = "Recorded-Version"
GO_TO = "Go-To"

Context = dict[str, Any]


class Gone(Exception):
    """What the screen showed no longer exists, so it gives way to another, or to the table."""

    def __init__(self, screen: str = "") -> None:
        self.screen = screen


def table_path(table: OpenTable) -> str:
    return f"{request.script_root}/t/{table.key}"


@dataclass(eq=False)
class Screen:
    """Drawn by `table/<name>.html`, or by the game's template of that name if it has one."""

    blueprint: Blueprint
    name: str
    rule: str
    title: str
    shows: Callable[[OpenTable], Context] = lambda table: {}
    taps: Mapping[str, Decision] = field(default_factory=dict)
    leads_to_play: bool = False
    """Whether a recorded tap goes back to the hand in progress."""
    for_scorers: bool = False
    for_game: Callable[[Game], bool] = lambda game: True
    query: Callable[[OpenTable], str] = lambda table: ""
    """The part of its address that chooses between its looks."""

    def __post_init__(self) -> None:
        methods = ["GET", "POST"]
        self.blueprint.add_url_rule(f"/t/<key>{self.rule}", self.name, self._view, methods=methods)

    def _view(self, key: str, **_rest: object) -> Response:
        table = open_table(key)
        if not self.for_game(table.log.table.game):
            abort(404)
        if self.for_scorers or request.method == "POST":
            table.require_scorer()
        try:
            return self._tapped(table) if request.method == "POST" else self._asked_for(table)
        except Gone as gone:
            return make_response(redirect(table_path(table) + gone.screen, 303))

    def _asked_for(self, table: OpenTable) -> Response:
        if request.headers.get(AFTER_VERSION) == str(table.log.version):
            return Response(status=204, headers={WAIT_ON: str(table.id)})
        if not htmx:
            keep(table.key, kept_tables().get(table.key))
        return self._answer(table)

    def _tapped(self, table: OpenTable) -> Response:
        if "back" in request.form:  # From a question, or a look at the result before saving it.
            return self._unrecorded(table, None, 200)
        try:
            table, version = taps.record(table, self._decision(table))
        except Question as question:
            page = self._page(table, form=request.form)
            return self._whole(table, self._draw(table, page, question.template, question.context))
        except Refusal as refusal:
            return self._unrecorded(table, taps.refusal_words(refusal), 422)
        except Conflict:
            table = open_table(table.key)
            return self._unrecorded(table, taps.conflict_words(table.log), 409)
        except StorageError as error:
            return self._unrecorded(table, f"Not recorded. {error}", 503)
        following = table_path(table) if self.leads_to_play else self._url(table)
        if not htmx:
            return make_response(redirect(following, 303))
        response = (
            Response(headers={GO_TO: following}) if self.leads_to_play else self._answer(table)
        )
        response.headers[RECORDED] = str(version)
        return response

    def _decision(self, table: OpenTable) -> Decision:
        name = request.form.get("do", "")
        known = {"text": taps.typed_text, **screens_of(table.log.table.game).taps, **self.taps}
        return known.get(name, taps.unknown)

    def _unrecorded(self, table: OpenTable, problem: str | None, status: int) -> Response:
        page = self._page(table, problem=problem, form=request.form)
        return make_response(self._whole(table, self._draw_own(table, page)), status)

    def _answer(self, table: OpenTable) -> Response:
        page, shared = self._page(table), services()
        if not htmx:
            return self._whole(table, self._draw_own(table, page))
        look = (table.id, request.host_url, page.url, page.version, kept_tables().get(table.key))
        with shared.drawn_lock:
            html = shared.drawn.get(look)
        if html is None:
            html = self._draw_own(table, page)
            with shared.drawn_lock, suppress(ValueError):  # It may be too big to keep.
                shared.drawn[look] = html
        return Response(html)

    def _url(self, table: OpenTable) -> str:
        return request.script_root + request.path + self.query(table)

    def _page(self, table: OpenTable, **unrecorded: Any) -> Page:
        csrf = None if htmx else generate_csrf()
        return Page(self._url(table), table.log.version, csrf, **unrecorded)

    def _draw_own(self, table: OpenTable, page: Page) -> str:
        game = table.log.table.game
        has_own = self.name in screens_of(game).templates
        template = f"games/{game.id}/{self.name}.html" if has_own else f"table/{self.name}.html"
        return self._draw(table, page, template, self.shows(table))

    def _draw(self, table: OpenTable, page: Page, template: str, context: Context) -> str:
        log, state = table.log, table.log.table
        me = kept_tables().get(table.key)
        return current_app.jinja_env.get_template(template).render(
            context,
            page=page,
            title=self.title,
            table_title=title_of(log.book),
            at=table_path(table),
            can_write=table.can_write,
            log=log,
            book=log.book,
            table=state,
            game=state.game,
            names=state.names,
            written=written_names(state.game, state.names),
            me=me if me is not None and me < len(state.names) else None,
            news=event_words(log.last_event),
        )

    def _whole(self, table: OpenTable, html: str) -> Response:
        if htmx:
            return Response(html)
        title = f"{self.title} · {title_of(table.log.book)}"
        at = table_path(table)
        return Response(render_template("table/page.html", screen=Markup(html), title=title, at=at))
