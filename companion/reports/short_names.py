"""Shortens long names for sentences and charts. A name loses its end, and never its middle."""

import re
from functools import lru_cache
from os.path import commonprefix

from companion.scoring.basics.names import Names

MAX_LETTERS = 12
"""A name of up to this many letters is always shown whole."""


@lru_cache(maxsize=256)
def short_names(names: Names) -> Names:
    """Each name in about a dozen letters, or in as many as tell it from a similar name."""
    return tuple(_short(name, [other for other in names if other != name]) for name in names)


def shorten(text: str, names: Names) -> str:
    """The text with each long name replaced by its short form."""
    names = tuple(dict.fromkeys(names))
    short = dict(zip(names, short_names(names), strict=True))
    if all(name == short[name] for name in names):
        return text
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(any_name, lambda found: short[found[0]], text)


def _short(name: str, others: list[str]) -> str:
    shared = max((len(commonprefix([name, other])) for other in others), default=0)  # noqa: RUF071
    letters = max(MAX_LETTERS - 1, shared + 1)
    return name if len(name) <= letters + 1 else f"{name[:letters].rstrip()}…"
