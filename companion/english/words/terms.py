"""What the words of a sentence stand for, and one reading of them all."""

from enum import IntEnum, auto
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from companion.scoring.basics.names import Player


class Kind(IntEnum):
    """The part that a word or a phrase plays."""

    # Who.
    PLAYER = auto()
    ME = auto()
    HE = auto()
    HIM = auto()
    MY = auto()
    OTHERS = auto()
    # What, and how much.
    NUMBER = auto()
    UNIT = auto()
    REST = auto()
    SAME = auto()
    CARD = auto()
    RANK = auto()
    SUIT = auto()
    HAND = auto()
    # What happened. A topic has to account for each of these, as for numbers and cards.
    MOON = auto()
    SUBTRACT = auto()
    LAST_TRICK = auto()
    OUT = auto()
    STOP = auto()
    NEXT = auto()
    THROUGH = auto()
    SHOW = auto()
    PAY = auto()
    SETTLE = auto()
    UNPAID = auto()
    CLAIM = auto()
    IN_TIME = auto()
    MISS = auto()
    CHALLENGE = auto()
    FINE = auto()
    FORFEIT = auto()
    VOID = auto()
    DEAL = auto()
    JOIN = auto()
    LEAVE = auto()
    TARGET = auto()
    UNDO = auto()
    REDO = auto()
    SPLIT = auto()
    FUTURE = auto()
    # Hints, which a topic may pass over.
    PLAY = auto()
    LEAD = auto()
    DUMP = auto()
    TAKES_TRICK = auto()
    GIVE = auto()
    GET = auto()
    FOUL = auto()
    THIS_HAND = auto()
    CURRENCY = auto()
    SAY = auto()
    AFTER = auto()
    BEFORE = auto()
    BESIDE = auto()
    TO = auto()
    FROM = auto()
    EACH = auto()
    JUST = auto()
    AND = auto()
    BREAK = auto()
    WORD = auto()
    FILLER = auto()
    # Dealt with before any topic sees them.
    REPAIR = auto()
    NOT = auto()
    HEDGE = auto()
    VETO = auto()


CONTENT = frozenset(kind for kind in Kind if Kind.NUMBER <= kind <= Kind.FUTURE) - {
    Kind.UNIT,
    Kind.SUIT,
}


class Token(NamedTuple):
    """A word or a phrase, understood."""

    kind: Kind
    value: Any = None
    """A player, number, card, rank, suit or unit, or an unknown word as it was typed."""


SOMEONE = Token(Kind.WORD, "they")
"""A `he` or `she` with nobody named before it."""


class Reading(tuple[Token, ...]):
    """One way to understand each word of a sentence."""

    @cached_property
    def kinds(self) -> set[Kind]:
        """The kinds of its tokens."""
        return {token.kind for token in self}

    def has(self, *kinds: Kind) -> bool:
        """Whether any token is of one of these kinds."""
        return not self.kinds.isdisjoint(kinds)

    def values(self, *kinds: Kind) -> list[Any]:
        """The different values of the tokens of these kinds, in order."""
        return list(dict.fromkeys(token.value for token in self if token.kind in kinds))

    def only(self, *kinds: Kind) -> "Reading":
        """The tokens of these kinds."""
        return Reading(token for token in self if token.kind in kinds)

    def says_only(self, *kinds: Kind) -> bool:
        """Whether these kinds account for all that the sentence says has happened."""
        return (self.kinds & CONTENT).issubset(kinds)

    def around(self, *kinds: Kind) -> tuple["Reading", "Reading"]:
        """The tokens before the first of these kinds, and those after it."""
        at = next((i for i, token in enumerate(self) if token.kind in kinds), len(self))
        return Reading(self[:at]), Reading(self[at + 1 :])

    def clauses(self) -> list["Reading"]:
        """The parts, each with the pause that ends it."""
        parts: list[list[Token]] = [[]]
        for token in self:
            parts[-1].append(token)
            parts += [[]] if token.kind is Kind.BREAK else []
        return [Reading(part) for part in parts if part]

    @property
    def players(self) -> list[Player]:
        """Everyone who is named, in order."""
        return self.values(Kind.PLAYER)

    def marked(self, *kinds: Kind) -> Player | None:
        """The first player who comes straight after a word of these kinds, such as `from`."""
        pairs = pairwise(self)
        return next((b.value for a, b in pairs if a.kind in kinds and b.kind is Kind.PLAYER), None)

    def subject(self, *kinds: Kind) -> Player | None:
        """The player named last before a word of these kinds, or else first after it."""
        before, after = (part.only(Kind.PLAYER) for part in self.around(*kinds))
        return before[-1].value if before else after[0].value if after else None
