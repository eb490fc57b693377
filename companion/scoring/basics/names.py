"""Players and their names. The rules know a player only by number, in order of arrival."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from companion.scoring.basics.errors import Impossible, OverLimit, Unreadable
from companion.scoring.basics.limits import MAX_NAME_LENGTH, MAX_NAMES
from companion.scoring.basics.words import cited

Player = int
Names = tuple[str, ...]

# The bidirectional control characters, which can reverse the text that follows them.
BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# Phones curl quotes and add invisible marks by themselves, so comparisons ignore both.
_INVISIBLE = "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060\u00ad" + BIDI_CONTROLS
_FOLDED = str.maketrans("“”„‘’", '"""\'\'', _INVISIBLE)


# Reading a record drops U+FEFF as a byte order mark, so a name could not keep it.
_DROPPED = re.compile(f"[{BIDI_CONTROLS}\ufeff]")
# Longer text cannot be a name. It is not normalised, which is quadratic on a run of accents.
_LONGEST_SPELLING = 200


def spelling_key(text: str) -> str:
    """Normalise text for comparison, so that case, Unicode form and spacing do not matter."""
    text = " ".join(text.split())
    if not text.isascii() and len(text) <= _LONGEST_SPELLING:
        text = unicodedata.normalize("NFKC", text.translate(_FOLDED)).casefold()
        text = unicodedata.normalize("NFKC", text)
    return " ".join(re.findall(r":|[^\s:]+", text.lower()))


@lru_cache(maxsize=256)
def by_spelling(names: Names) -> dict[str, Player]:
    """Map the `spelling_key` of each name to its player."""
    return {spelling_key(name): player for player, name in enumerate(names)}


def one_line(text: str, what: str) -> str:
    """Tidy the spacing of typed text, and refuse line breaks. `what` names the text in errors."""
    tidy = " ".join(_DROPPED.sub("", text).split())
    broken = len(text.strip().splitlines()) > 1
    if broken or any(unicodedata.category(char) in ("Cc", "Cs") for char in tidy):
        raise Unreadable(
            f"{what} must be plain text on one line. Type it again.", code="not-plain-text"
        )
    return tidy


def check_name(text: str, others: Iterable[str]) -> str:
    """Tidy a typed name. Raises a Refusal if it is empty, too long or among `others`."""
    name = one_line(text, "A name")
    if not spelling_key(name):
        raise Unreadable(
            f"A name cannot be empty. Give it 1 to {MAX_NAME_LENGTH} characters.", code="name-empty"
        )
    if len(unicodedata.normalize("NFC", name[:_LONGEST_SPELLING])) > MAX_NAME_LENGTH:
        raise OverLimit(
            f"{cited(name)} is too long: a name has at most {MAX_NAME_LENGTH} characters."
        )
    if spelling_key(name) in map(spelling_key, others):
        raise Impossible(
            f"Two players would be called {name}. Add an initial to tell them apart.",
            code="name-taken",
        )
    return name


def with_name(names: Names, text: str) -> Names:
    """The names with a newcomer's added at the end, after checking the name and the limit."""
    if len(names) >= MAX_NAMES:
        raise OverLimit(f"A game can have at most {MAX_NAMES} names. Start a new game.")
    return (*names, check_name(text, names))
