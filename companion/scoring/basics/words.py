"""Small pieces of English for messages."""

from collections.abc import Iterable
from difflib import get_close_matches


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 coin`, `3 coins`."""
    return f"{number:,} {noun}" if abs(number) == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items joined as in a sentence: `Ann`, `Ann and Ben`, `Ann, Ben and Cat`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def signed(number: int) -> str:
    """A number with its sign: `+3`, `−3`, `0`."""
    return f"{number:+}".replace("-", "−") if number else "0"


def cited(text: str) -> str:
    """A user's text in quotation marks, cut to 60 characters, for use in a message."""
    return f"“{text}”" if len(text) <= 60 else f"“{text[:57]}…”"


def closest(text: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that is spelled most like the text, if any is near enough."""
    by_spelling = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(text[:60].casefold(), by_spelling, n=1, cutoff=cutoff)
    return by_spelling[matches[0]] if matches else None


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    """A sentence that suggests the closest choice, after a space. Empty if none is close."""
    match = closest(text, choices)
    return f" Did you mean {match}?" if match else ""
