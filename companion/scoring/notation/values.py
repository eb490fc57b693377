"""The ways in which people write cards, numbers and options."""

import re
from collections.abc import Mapping

from companion.scoring.basics.cards import (
    DECK,
    JACK,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
)
from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.basics.limits import MAX_NUMBER, NUMBER_TOO_BIG
from companion.scoring.basics.options import Option, Options, check_options
from companion.scoring.basics.words import cited
from companion.scoring.notation.tokens import Tokens, as_typed, split, tokenize

_OUTLINED = {"C": "♧", "D": "♢", "S": "♤", "H": "♡"}
_OTHER_RANKS = {10: ("t",), JACK: ("knave",)}
_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
)  # fmt: skip


def _spellings(card: Card) -> list[str]:
    letter, suit = RANK_LETTERS[card.rank].lower(), SUIT_NAMES[card.suit]
    ranks = (letter, RANK_NAMES[card.rank], *_OTHER_RANKS.get(card.rank, ()))
    short_ranks = [rank for rank in ranks if rank in (letter, "t")]
    symbols = (SUIT_SYMBOLS[card.suit], _OUTLINED[card.suit])
    return [
        *(
            f"{r}{gap}{s}"
            for r in short_ranks
            for s in (card.suit.lower(), *symbols)
            for gap in ("", " ")
        ),
        *(f"{s}{gap}{r}" for r in short_ranks for s in symbols for gap in ("", " ")),
        *(f"{r} {of}{suit}{s}" for r in ranks for of in ("of ", "") for s in ("s", "")),
    ]


class CardSpellings:
    """Every way of writing a card: codes, symbols, words, and the names that a game gives."""

    def __init__(self, card_names: Mapping[str, Card]) -> None:
        self._cards = {spelling: card for card in DECK for spelling in _spellings(card)}
        self._cards |= {name.lower(): card for name, card in card_names.items()}
        self._most_words = max(len(spelling.split()) for spelling in self._cards)
        self.words = frozenset(word for text in self._cards for word in text.split()) | {"the"}
        self.suggestions = (*(card.spoken for card in DECK), *card_names)

    def at(self, keys: tuple[str, ...], start: int) -> tuple[Card, int] | None:
        """The card that is written at index `start`, and the index after it, or None."""
        if keys[start : start + 1] == ("the",):
            start += 1
        for end in range(start + 1, min(start + self._most_words, len(keys)) + 1):
            if card := self._cards.get(" ".join(keys[start:end])):
                return card, end
        return None


def number_in(key: str) -> int | None:
    """The whole number that a token spells, if any."""
    if key in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(key)
    match = re.fullmatch(r"([-+−–]?)0*([0-9]+)", key[:200])
    if not match:
        return None
    if len(key) > 200 or int(match[2]) > MAX_NUMBER:
        raise OverLimit(NUMBER_TOO_BIG)
    return int(match[2]) if match[1] in ("", "+") else -int(match[2])


def read_rules(known: tuple[Option, ...], text: str) -> Options:
    """The checked options in text that is written as in a `rules:` line."""
    return check_options(known, read_changes(tokenize(text)))


def read_changes(tokens: Tokens) -> Options:
    """Parse `option=value, option=value`. Whether the game has the options is checked later."""
    changes: dict[str, str] = {}
    for part in split(tokens):
        name, equals, value = " ".join(token.key for token in part).partition("=")
        name, value = _hyphenated(name), _hyphenated(value)
        if not (name and equals and value) or "=" in value:
            raise Unreadable(
                f"{cited(as_typed(part))} is not a rule. Write option=value, with commas between."
            )
        if name in changes:
            raise Unreadable(
                f"The option {cited(name)} is given twice. Keep one.", code="named-twice"
            )
        changes[name] = value
    return changes


def _hyphenated(words: str) -> str:
    return re.sub(r"[\s‐–-]+", "-", words.strip())
