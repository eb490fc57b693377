"""The addresses under /t/KEY: opening the table that a request names, and who may change it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from flask import Blueprint, g

from companion.scoring.basics.names import Player
from companion.service.links import Link
from companion.web.core.access import open_table
from companion.web.core.remembered import find_owner, kept_tables

P = ParamSpec("P")
T = TypeVar("T")


def table_blueprint(name: str) -> Blueprint:
    """A blueprint whose views get their table from `link()`, and whose `url_for` needs no key."""
    return keyed_blueprint(name, "/t/<key>", reopen)


def keyed_blueprint(name: str, prefix: str, open_by_key: Callable[[], None]) -> Blueprint:
    """A blueprint that puts the key of each address in `g.key`, and has it opened."""
    blueprint = Blueprint(name, __name__, url_prefix=prefix)
    blueprint.url_value_preprocessor(_take_key)
    blueprint.url_defaults(_add_key)
    blueprint.before_request(open_by_key)
    return blueprint


def link() -> Link:
    """The table that this request is for."""
    current: Link = g.link
    return current


def reopen() -> None:
    """Bring this request's table up to date."""
    g.link = open_table(g.key)


def me() -> Player | None:
    """The player whose phone this is, if its owner has said."""
    return find_owner(link().log.table.names, kept_tables().get(link().key))


def for_scorers(view: Callable[P, T]) -> Callable[P, T]:
    """Refuse a view to the link for watching."""

    @wraps(view)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        link().require_scorer()
        return view(*args, **kwargs)

    return checked


def _take_key(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.key = (values or {}).pop("key")


def _add_key(endpoint: str, values: dict[str, Any]) -> None:
    if "key" not in values:
        values["key"] = g.key
