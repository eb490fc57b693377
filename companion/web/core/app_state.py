"""What one running app keeps between requests."""

from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache
from flask import Flask, current_app
from flask_htmx import HTMX

from companion.config import Config
from companion.service.services import Services
from companion.web.core.host import Host

DRAWN_CHARACTERS = 8_000_000

htmx = HTMX()


@dataclass(frozen=True)
class AppState:
    """The objects that all views share."""

    config: Config
    host: Host
    services: Services
    drawn: LRUCache[tuple[object, ...], str] = field(
        default_factory=lambda: LRUCache(DRAWN_CHARACTERS, getsizeof=len)
    )
    """Screens that have been drawn, since every phone at a table asks for the same one at once."""
    drawn_lock: Lock = field(default_factory=Lock)


def app_state(app: Flask = current_app) -> AppState:
    """The state of an app. By default, that is the app which is answering this request."""
    state: AppState = app.extensions["companion"]
    return state


def services() -> Services:
    """The tables and groups of the current app."""
    return app_state().services


def host() -> Host:
    """Where the current app is running."""
    return app_state().host
