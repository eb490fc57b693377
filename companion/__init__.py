"""Companion keeps score and referees while people play with real cards.

The names here are the whole of its public Python interface.
"""

import os
from typing import TYPE_CHECKING, Any

from companion.scoring.basics.errors import Refusal

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["Refusal", "create_app", "score"]


def score(record: str | bytes) -> dict[str, Any]:
    """The summary of a game record. Raises Refusal, with its `line` and `code`, for a bad one."""
    from companion.files import read_book
    from companion.reports.summary import summary

    return summary(read_book(record))


def create_app(data: str | os.PathLike[str] | None = None) -> "Flask":
    """The Flask app, keeping its database and secret in the folder `data`."""
    # Imported here so that scoring a record never loads Flask.
    from companion.config import Config
    from companion.server.host import build_server_app

    return build_server_app(Config.from_environment(data))
