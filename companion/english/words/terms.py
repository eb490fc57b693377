"""A term is the meaning of a word or phrase. A reading is the terms of a whole sentence."""

from collections.abc import Iterable, Mapping
from enum import Enum, StrEnum, auto
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player


class Role(StrEnum):
    """What several kinds of term have in common. Shared code knows a game's kinds only by these."""

    FACT = auto()
    """Says that something happened. A topic that has no use for the term rejects the reading."""
    RESULT = auto()
    """Can belong to a player in the result of a hand, as a number does."""
    PRIZE = auto()
    """Can be won, held or avoided, as a card can, so no word before it may be left over."""
    FINISH = auto()
    """Says that a player has no cards left, so it can stand in place of their number."""
    EVIDENCE = auto()
    """Can be given as the reason for a challenge."""
    DENIAL = auto()
    """Says that its clause may not be so. Such a word is never passed over beside a fact."""
    CAPTURE = auto()
    """Says who won the cards on the table, so the name beside it is not that of a card's player."""


class BaseKind(Enum):
    """The base of `Kind`, and of each game's own kinds. A member is set to its roles, if any."""

    labels: frozenset["Label"]
    """The kind itself and its roles."""

    def __new__(cls, *roles: Role) -> Self:
        kind = object.__new__(cls)
        kind._value_ = len(cls.__members__)  # Kinds with the same roles must not become aliases.
        kind.labels = frozenset((kind, *roles))
        return kind

    __hash__ = object.__hash__  # Enum's own hash is slow, and needs a name that is not set yet.


Label = BaseKind | Role
"""What terms are searched by: a kind, or a role, which matches every kind that has the role."""


class Kind(BaseKind):
    """The kinds of term that belong to no one game. To see what a kind means, find its phrases."""

    # People.
    PLAYER = ()
    ME = ()
    HE = ()
    HIM = ()
    MY = ()
    OTHERS = ()
    # Amounts and cards.
    NUMBER = Role.FACT, Role.RESULT, Role.EVIDENCE
    REST = Role.FACT, Role.RESULT
    COMPARED = Role.FACT, Role.RESULT
    CARD = Role.FACT, Role.RESULT, Role.PRIZE, Role.EVIDENCE
    RANK = Role.FACT, Role.PRIZE, Role.EVIDENCE
    NEXT = Role.FACT
    THROUGH = Role.FACT
    HAND = Role.FACT
    MONEY = Role.FACT
    TIMES = Role.FACT
    ALL = Role.FACT
    MORE = ()
    THAN = ()
    TOGETHER = ()
    UNIT = ()
    SUIT = ()
    # What happened.
    SHOW = Role.FACT
    PAY = Role.FACT
    SETTLE = Role.FACT
    FORGIVE = Role.FACT
    UNPAID = Role.FACT
    CHALLENGE = Role.FACT
    FINE = Role.FACT
    VOID = Role.FACT
    DEAL = Role.FACT
    JOIN = Role.FACT
    LEAVE = Role.FACT
    TARGET = Role.FACT
    UNDO = Role.FACT
    REDO = Role.FACT
    SPLIT = Role.FACT
    SWAP = Role.FACT
    # Lesser words. Each is left over unless the topic uses it.
    FUTURE = Role.DENIAL
    NOT = Role.DENIAL
    HEDGE = Role.DENIAL
    SUPPOSE = Role.DENIAL
    CORRECTION = ()
    EARLIER = ()
    REASON = ()
    CHANGE = ()
    PLAY = ()
    LEAD = ()
    DUMP = ()
    GIVE = ()
    HOLD = ()
    GET = ()
    FOUL = ()
    THIS_HAND = ()
    CURRENCY = ()
    SAY = ()
    AFTER = ()
    BEFORE = ()
    BESIDE = ()
    TO = ()
    FROM = ()
    EACH = ()
    JUST = ()
    AND = ()
    PAUSE = ()
    UNKNOWN = ()
    # These are dealt with before any topic sees the reading.
    FILLER = ()
    SELF_CORRECTION = ()
    ASIDE = ()
    VETO = ()


class Term(NamedTuple):
    """The meaning of one word or phrase."""

    kind: BaseKind
    value: Any = None
    """A player, number, card, rank, suit or unit, or what tells apart terms of one kind."""
    said: str = ""
    """The words as they were typed. It is empty for a term that the interpreter supplied."""

    @property
    def ends_sentence(self) -> bool:
        """Whether the term is a full stop."""
        return self.kind is Kind.PAUSE and self.said in (".", "!")

    def means(self, other: "Term") -> bool:
        """Whether two terms mean the same, however they were said."""
        return self[:2] == other[:2]

    def is_a(self, *labels: Label) -> bool:
        """Whether the term has one of these kinds or roles."""
        return not self.kind.labels.isdisjoint(labels)


PAUSE = Term(Kind.PAUSE)
BUT = Term(Kind.PAUSE, "but")
LEAVING = Term(Kind.PAUSE, "leaving")
ASIDE = Term(Kind.ASIDE)
"""Marks a clause that has been understood, and adds nothing to the result."""
PEOPLE = (Kind.PLAYER, Kind.OTHERS)


class SentenceReading(tuple[Term, ...]):
    """One way to understand a sentence, or a part of one: its terms, in order."""

    @classmethod
    def joined(cls, parts: Iterable[Iterable[Term]]) -> Self:
        """The terms of several parts, one after another."""
        return cls(term for part in parts for term in part)

    @cached_property
    def labels(self) -> set[Label]:
        """The kinds and roles of all the terms."""
        return set().union(*[term.kind.labels for term in self])

    @cached_property
    def facts(self) -> set[BaseKind]:
        """The kinds of the terms that say that something happened."""
        return {term.kind for term in self if Role.FACT in term.kind.labels}

    def has(self, *labels: Label) -> bool:
        """Whether any term has one of these kinds or roles."""
        return not self.labels.isdisjoint(labels)

    def values(self, *kinds: BaseKind) -> list[Any]:
        """The distinct values of the terms of these kinds, in order."""
        return list(dict.fromkeys(term.value for term in self if term.kind in kinds))

    def only(self, *kinds: BaseKind) -> "SentenceReading":
        """The terms of these kinds."""
        return SentenceReading(term for term in self if term.kind in kinds)

    def without(self, *labels: Label) -> "SentenceReading":
        """The terms that have none of these kinds or roles."""
        return SentenceReading(term for term in self if not term.is_a(*labels))

    def kind_at(self, at: int) -> BaseKind | None:
        """The kind of the term at this index, or None beyond either end."""
        return self[at].kind if 0 <= at < len(self) else None

    def skip(self, at: int, *labels: Label) -> int:
        """The first index from `at` on whose term has none of these kinds or roles."""
        return next((i for i in range(at, len(self)) if not self[i].is_a(*labels)), len(self))

    def says_only(self, *labels: Label) -> bool:
        """Whether every fact in the reading has one of these kinds or roles."""
        return not any(kind.labels.isdisjoint(labels) for kind in self.facts)

    def split_at(self, *labels: Label) -> tuple["SentenceReading", "SentenceReading"]:
        """The terms before and after the first match. If nothing matches, all are before."""
        at = next((i for i, term in enumerate(self) if term.is_a(*labels)), len(self))
        return SentenceReading(self[:at]), SentenceReading(self[at + 1 :])

    def clauses(self, *also_after: BaseKind) -> list["SentenceReading"]:
        """The reading, cut after each pause and each term of these kinds."""
        parts: list[list[Term]] = [[]]
        for term in self:
            parts[-1].append(term)
            parts += [[]] if term.kind is Kind.PAUSE or term.kind in also_after else []
        return [SentenceReading(part) for part in parts if part]

    def clause_with(self, *labels: Label) -> "SentenceReading":
        """The first clause that has one of these kinds or roles. There must be such a clause."""
        return next(clause for clause in self.clauses() if clause.has(*labels))

    def with_ranks_as(self, cards: Mapping[int, Card]) -> "SentenceReading":
        """The reading with each bare rank, such as `the queen`, turned into its card or None."""
        return SentenceReading(
            Term(Kind.CARD, cards.get(t.value), t.said) if t.kind is Kind.RANK else t for t in self
        )

    @property
    def players(self) -> list[Player]:
        """Everyone who is named, in order."""
        return self.values(Kind.PLAYER)

    def player_after(self, kind: BaseKind) -> Player | None:
        """The first player who comes straight after a term of this kind, as in `from Ben`."""
        pairs = pairwise(self)
        return next((b.value for a, b in pairs if a.kind is kind and b.kind is Kind.PLAYER), None)

    def subject(self, verb: BaseKind) -> Player | None:
        """The player who is named last before a verb, or else first after the verb."""
        before, after = (part.only(Kind.PLAYER) for part in self.split_at(verb))
        return before[-1].value if before else after[0].value if after else None
