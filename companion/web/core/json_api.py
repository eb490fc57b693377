"""The JSON that a program sends."""

import json
from typing import Any

from flask import request

from companion.scoring.basics.errors import Unreadable

MAX_ID_LENGTH = 64


def json_body(shape: str, /, **needed: type) -> dict[str, Any]:
    """The request's object, which must have these keys. `shape` is advice for one that has not."""
    try:
        data = json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise Unreadable(f"The body is not JSON. {shape}") from None
    for name, kind in needed.items():
        if not isinstance(data, dict) or type(data.get(name)) is not kind:
            words = "a string" if kind is str else "a whole number"
            raise Unreadable(f"The body needs “{name}”, as {words}. {shape}")
    return dict(data)


def checked_id(text: str) -> str:
    """The id that a program picked for a write."""
    if len(text) > MAX_ID_LENGTH:
        raise Unreadable(f"An id has at most {MAX_ID_LENGTH} characters. Pick a shorter one.")
    return text
