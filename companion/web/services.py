"""What one running app keeps between requests."""

from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache
from flask import Flask, current_app
from flask_htmx import HTMX
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from companion.config import Config
from companion.tables import Tables

DRAWN_CHARACTERS = 8_000_000

htmx = HTMX()


@dataclass(frozen=True)
class Services:
    config: Config
    tables: Tables
    limiter: FixedWindowRateLimiter = field(
        default_factory=lambda: FixedWindowRateLimiter(MemoryStorage())
    )
    drawn: LRUCache[tuple[object, ...], str] = field(
        default_factory=lambda: LRUCache(DRAWN_CHARACTERS, getsizeof=len)
    )
    """Screens by link and version, since every phone at a table asks for the same one at once."""
    drawn_lock: Lock = field(default_factory=Lock)


def services_of(app: Flask) -> Services:
    services: Services = app.extensions["companion"]
    return services


def services() -> Services:
    return services_of(current_app)
