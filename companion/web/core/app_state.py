"""What one running app keeps between requests."""

from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache
from flask import Flask, current_app
from flask_htmx import HTMX

from companion.config import Config
from companion.service.groups import Groups
from companion.service.tables import Service

if TYPE_CHECKING:
    from limits.strategies import RateLimiter

DRAWN_CHARACTERS = 8_000_000

htmx = HTMX()


@dataclass(frozen=True)
class AppState:
    """What the views share."""

    config: Config
    service: Service
    groups: Groups
    drawn: LRUCache[tuple[object, ...], str] = field(
        default_factory=lambda: LRUCache(DRAWN_CHARACTERS, getsizeof=len)
    )
    """Screens by link and version, since every phone at a table asks for the same one at once."""
    drawn_lock: Lock = field(default_factory=Lock)

    @cached_property
    def limiter(self) -> "RateLimiter":
        """Counts what visitors do. It starts a thread, which a phone alone has none of."""
        from limits.storage import MemoryStorage
        from limits.strategies import FixedWindowRateLimiter

        return FixedWindowRateLimiter(MemoryStorage())


def state_of(app: Flask) -> AppState:
    """The state of an app."""
    state: AppState = app.extensions["companion"]
    return state


def app_state() -> AppState:
    """The state of the app that is answering this request."""
    return state_of(current_app)
