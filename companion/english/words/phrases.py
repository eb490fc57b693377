"""How a phrase is written, and the patterns and values that many phrases share."""

import re
from enum import IntEnum, auto
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from companion.english.words.terms import BaseKind, Kind, Term
from companion.english.words.values import NUMBERS
from companion.scoring.basics.names import Player

COUNT = rf"(?:\d+|{'|'.join(NUMBERS)})"
NEVER = "(?:never|didnt|did not|hasnt|has not|havent|have not|hadnt|wasnt|not)(?: even| yet| ever)?"
EVERYONE = "(?:everyone|everybody|every one|all of you|all of us|you all|yall|you lot|you guys)"
NOBODY = "(?:nobody|no one|noone|no 1|none of us|none of the others)"


class PhrasePattern(NamedTuple):
    """A regular expression over plain words, and the terms that a match stands for."""

    pattern: str
    terms: tuple[Term, ...]
    doubt: float
    """A phrase with doubt is only an alternative, so shorter phrases are still tried."""


compiled = cache(re.compile)
"""Patterns are compiled on first use, so that the app starts sooner when it runs on a phone."""


def phrase(
    pattern: str, *meaning: BaseKind | Term | tuple[BaseKind, Any], doubt: float = 0
) -> PhrasePattern:
    """Build a phrase. A long pattern may break its lines after a `|`, or in place of a space."""
    terms = (Term(part) if isinstance(part, BaseKind) else Term(*part[:2]) for part in meaning)
    compact = re.sub(r"\n\s*", " ", re.sub(r"(?<=\|)\n\s*", "", pattern))
    longest_first = sorted(_alternatives(compact), key=_length, reverse=True)
    return PhrasePattern(f"(?:{'|'.join(longest_first)})(?= )", tuple(terms), doubt)


def _alternatives(pattern: str) -> list[str]:
    """A pattern cut at each `|` that is outside brackets."""
    found, depth = list[str](), 0
    for piece in pattern.split("|"):
        found.append(f"{found.pop()}|{piece}" if depth else piece)
        depth += piece.count("(") - piece.count(")")
    return found


def _length(alternative: str) -> int:
    """Roughly how many words an alternative can match. A regular expression takes the first."""
    return re.split(r"\(\?[=!]", alternative)[0].count(" ")


# Values that tell apart terms of the same kind.
LAST_HAND = "last"
ADDED = "added"
ALREADY_DEALT = "done"
MONEY, HUNDREDTHS, PENNIES = "money", "hundredths", "pennies"
CURRENCIES = {
    "£|pounds?|quid": frozenset(["gbp"]),
    "€|euros?": frozenset(["eur"]),
    "[$]|dollars?|bucks?": frozenset(["usd", "aud", "cad", "nzd", "sgd", "hkd"]),
    "rupees?": frozenset(["inr", "pkr", "lkr", "npr"]),
    "pesos?": frozenset(["ars", "clp", "cop", "mxn", "php"]),
    "kron(?:a|e|er|or)": frozenset(["dkk", "isk", "nok", "sek"]),
    "shillings?": frozenset(["kes", "tzs", "ugx"]),
    "francs?": frozenset(["chf"]),
    "naira": frozenset(["ngn"]),
    "rands?": frozenset(["zar"]),
    "ringgit": frozenset(["myr"]),
    "¥|yen": frozenset(["jpy"]),
}
NEXT_HAND = "the next hand"
WHOLE_SENTENCE = "the whole sentence"
EVERYTHING = "everything"
HAND_BEFORE_LAST = "the hand before last"
ZERO = (Kind.NUMBER, 0)


class Sign(IntEnum):
    """How strongly some words say that the sentence corrects a recorded hand."""

    NONE = auto()
    SLIGHT = auto()
    """`Six, not five`, which may as well put right a slip of the tongue."""
    LIKELY = auto()
    """`Sorry`, at the start."""
    SURE = auto()
    """`We miscounted`."""


class Comparison(NamedTuple):
    """An amount that is given by other players' amounts, or with none by the last one said."""

    players: tuple[Player, ...] = ()
    times: Fraction = Fraction(1)
    more: int = 0
