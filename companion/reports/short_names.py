"""Shortens names so that "Alexander B" can still be told from "Alexander K"."""

import re
from functools import lru_cache
from os.path import commonprefix

from companion.scoring.basics.names import Names

ALWAYS_SHOWN = 3
MAX_LETTERS = 11


def name_parts(names: Names) -> list[tuple[str, str]]:
    """Each name as a head and a tail. A screen that is short of room cuts the end off each part.

    The tail starts at the name's last difference from a similar name, or at the first difference
    if the last is ambiguous. The tail is empty if no name is similar.
    """
    cuts = {name: _differences(name, names) or [len(name)] for name in names}
    looks = {name: (name[:ALWAYS_SHOWN], name[cuts[name][-1] :][:2]) for name in names}
    places = (cuts[name][-1 if [*looks.values()].count(looks[name]) == 1 else 0] for name in names)
    return [(name[:at], name[at:]) for name, at in zip(names, places, strict=True)]


@lru_cache(maxsize=256)
def short_names(names: Names) -> Names:
    """Each name in at most about a dozen letters, for places where CSS cannot cut it."""
    first_words = [name.split()[0] for name in names]
    short = []
    for name, word in zip(names, first_words, strict=True):
        if len(name) <= MAX_LETTERS:
            short.append(name)
        elif first_words.count(word) == 1 and len(word) <= MAX_LETTERS:
            short.append(name[: len(word) + 2] if len(word) < ALWAYS_SHOWN + 3 else word)
        else:
            letters = "".join(name[at : at + 1] for at in _differences(name, names) if at >= 7)
            short.append(f"{name[:7].rstrip()}…{letters}")
    return tuple(short)


def shorten(text: str, names: Names) -> str:
    """The text with each long name replaced by its short form."""
    names = tuple(dict.fromkeys(names))
    short = dict(zip(names, short_names(names), strict=True))
    if all(name == short[name] for name in names):
        return text
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(any_name, lambda found: short[found[0]], text)


def _differences(name: str, names: Names) -> list[int]:
    """The positions at which a name first differs from each other name, past its first letters."""
    shared = {len(commonprefix([name, other])) for other in names if other != name}  # noqa: RUF071
    places = {place + (name[place : place + 1] == " ") for place in shared}
    return sorted(place for place in places if ALWAYS_SHOWN <= place < len(name))
