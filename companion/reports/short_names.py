"""Names cut to fit, so that "Alexander B" can still be told from "Alexander K"."""

import re
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from companion.scoring.basics.names import Names

ALWAYS_SHOWN = 3
SHORT = 11


class NameParts(NamedTuple):
    """A name in two parts, each of which may be cut at its end."""

    head: str
    tail: str
    """It begins with the letter that tells the name from those that begin like it, if any do."""


@lru_cache(maxsize=256)
def name_parts(names: Names) -> tuple[NameParts, ...]:
    """Each name, split where it parts from the name most like it, or sooner if it has to be."""
    forks = {name: _forks(name, names) or [len(name)] for name in names}
    looks = {name: (name[:ALWAYS_SHOWN], name[forks[name][-1] :][:2]) for name in names}
    places = (forks[name][-1 if [*looks.values()].count(looks[name]) == 1 else 0] for name in names)
    return tuple(NameParts(name[:at], name[at:]) for name, at in zip(names, places, strict=True))


@lru_cache(maxsize=256)
def short_names(names: Names) -> Names:
    """Each name in about a dozen letters, for where nothing can be cut as it is drawn."""
    first_words = [name.split()[0] for name in names]
    short = []
    for name, word in zip(names, first_words, strict=True):
        if len(name) <= SHORT:
            short.append(name)
        elif first_words.count(word) == 1 and len(word) <= SHORT:
            short.append(name[: len(word) + 2] if len(word) < ALWAYS_SHOWN + 3 else word)
        else:
            telling = "".join(name[fork : fork + 1] for fork in _forks(name, names) if fork >= 7)
            short.append(f"{name[:7].rstrip()}…{telling}")
    return tuple(short)


def shorten(text: str, names: Names) -> str:
    """A sentence with its long names made short."""
    names = tuple(dict.fromkeys(names))
    short = dict(zip(names, short_names(names), strict=True))
    if all(name == short[name] for name in names):
        return text
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(any_name, lambda found: short[found[0]], text)


def _forks(name: str, names: Names) -> list[int]:
    """The places, past the first few letters, at which a name first differs from some other."""
    shared = {len(commonprefix([name, other])) for other in names if other != name}  # noqa: RUF071
    places = {place + (name[place : place + 1] == " ") for place in shared}
    return sorted(place for place in places if ALWAYS_SHOWN <= place < len(name))
