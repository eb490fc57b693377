"""What the screens of tables and of groups share: their addresses, drawing, and live updates."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from flask import Blueprint, Response, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from companion.service.errors import NoSuchTable
from companion.service.opened import Opened, OpenedTable
from companion.storage.log_store import LogStore
from companion.web.core.app_state import app_state, host, htmx, services
from companion.web.core.headers import AFTER_GROUP_VERSION, AFTER_VERSION, TABLE_VERSION, WAIT_ON
from companion.web.core.links import replaced_here
from companion.web.core.page import page
from companion.web.core.remembered import my_groups, owner_at, remember_owner

P = ParamSpec("P")
T = TypeVar("T")

GET_AND_POST = ("GET", "POST")
CACHED_CHARACTERS = 8_000_000


def keyed_blueprint(
    name: str, prefix: str, open_key: Callable[[str], Opened], store: LogStore
) -> Blueprint:
    """A blueprint that opens the key in each address as `g.opened`. `url_for` then needs no key."""
    blueprint = Blueprint(name, __name__, url_prefix=prefix)

    @blueprint.url_value_preprocessor
    def take_key(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.key = (values or {}).pop("key")

    @blueprint.url_defaults
    def add_key(endpoint: str, values: dict[str, Any]) -> None:
        if "key" not in values:
            values["key"] = g.key

    @blueprint.before_request
    def open_address() -> ResponseReturnValue | None:
        try:
            g.opened = open_key(g.key)
        except NoSuchTable:
            if (key := replaced_here(store, g.key)) is None:
                raise
            if request.method == "GET" and not htmx:
                return redirect(request.url.replace(g.key, key, 1), 303)
            g.key, g.opened = key, open_key(key)
        return None

    return blueprint


def for_scorers(view: Callable[P, T]) -> Callable[P, T]:
    """Decorate a view so that the key for watching is refused."""

    @wraps(view)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        g.opened.require_scorer()
        return view(*args, **kwargs)

    return checked


def live(view: Callable[P, str]) -> Callable[P, Response]:
    """Decorate a view that returns a drawn screen, so that phones can keep the screen up to date.

    A request with `After-Version` gets 204 while the table or group is still at that version.
    server/long_poll.py holds that answer back, and asks again after a change.
    """

    @wraps(view)
    def answer(*args: P.args, **kwargs: P.kwargs) -> Response:
        opened: Opened = g.opened
        version = str(opened.head.version)
        if request.headers.get(AFTER_VERSION) == version and (unchanged := _to_wait_on(opened)):
            return Response(
                status=204, headers={WAIT_ON: f"{unchanged.channel} {unchanged.head.version}"}
            )
        if not htmx:
            _remember(opened)
        if isinstance(opened, OpenedTable):
            g.opened = services().groups.with_its_coin(opened)
        # A group's screens depend on the time and on the cookie, so phones cannot share them.
        # On a phone alone, a table's screens depend on the cookie too, for the last backup.
        may_share = htmx and host().has_other_phones and not page().form
        if may_share and isinstance(opened, OpenedTable):
            groups = tuple(my_groups.in_cookie()) if opened.can_write and opened.is_in_group else ()
            key = (opened.head, opened.key, request.url, owner_at(opened), groups)
            screen = drawn_once(key, lambda: view(*args, **kwargs))
        else:
            screen = view(*args, **kwargs)
        response = respond(screen)
        response.headers[TABLE_VERSION] = version
        return response

    return answer


def render_screen(template: str, title: str, url: str | None, context: dict[str, Any]) -> str:
    """Draw a screen of the table or group. Give `url` if the screen's address has a query."""
    current = page()
    current.title, current.url = title, url or request.script_root + request.path
    current.version, current.csrf = g.opened.head.version, None if htmx else generate_csrf()
    return current_app.jinja_env.get_template(template).render(context, page=current)


def respond(screen: str) -> Response:
    """Answer with a drawn screen: alone for htmx, and otherwise inside a whole page."""
    if htmx:
        return Response(screen)
    return Response(render_template("core/page.html", screen=Markup(screen), page=page()))


def invite_screen(endpoint: str) -> tuple[str, dict[str, Any]]:
    """The address and the context of an Invite screen. Only a scorer can get the scoring link."""
    opened: Opened = g.opened
    to_score = opened.can_write and request.args.get("to") == "score"
    return url_for(".invite", to="score" if to_score else None), {
        "to_score": to_score,
        "invitation": host().invitation(endpoint, opened.key if to_score else opened.watch_key),
        "lan": app_state().config.lan,
    }


def _to_wait_on(opened: Opened) -> Opened | None:
    """What an unchanged table or group waits on. None if the screen shows a group that has changed.

    A group changes whenever one of its tables does, so waiting on the group is enough.
    """
    seen = request.headers.get(AFTER_GROUP_VERSION, type=int)
    if not (seen and opened.head.group_id):
        return opened
    group = services().groups.by_id(opened.head.group_id)
    return group if group.head.version == seen else None


def _remember(opened: Opened) -> None:
    if isinstance(opened, OpenedTable):
        remember_owner(opened, owner_at(opened))
    else:
        my_groups.add(opened.key)


@cached(LRUCache(CACHED_CHARACTERS, getsizeof=len), key=lambda key, draw: key, lock=Lock())
def drawn_once(key: tuple[object, ...], draw: Callable[[], str]) -> str:
    """After a change every phone asks for the same screen at once, so the first one is cached."""
    return draw()
