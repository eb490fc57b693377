"""Matching words against the phrases of a game's entries."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from companion.scoring.entry import LAST_TRICK, PLAYER_FIELDS, Entry, Row
from companion.scoring.game import Game
from companion.scoring.limits import MAX_NAME_LENGTH
from companion.scoring.names import Names, Player, by_spelling, fold
from companion.scoring.record.tokens import SEPARATORS, Tokens, as_name
from companion.scoring.record.values import card_at, number_in, read_changes

HEADER_LABELS = ("record", "game", "players", "rules", "title", "coin")


class Phrase(NamedTuple):
    entry: type[Entry]
    parts: tuple[str, ...]
    words: tuple[str, ...]
    """The parts that are not fields. A colon may be left out, so it is not among them."""


@dataclass(frozen=True)
class Grammar:
    phrases: tuple[Phrase, ...]
    labels: frozenset[str]
    """Words such as `tally`, whose entry takes the rest of its line."""
    verbs: frozenset[str]
    words: frozenset[str]


@cache
def grammar_of(game: Game) -> Grammar:
    phrases = tuple(
        Phrase(entry, parts, tuple(part for part in parts if part.isalpha()))
        for entry in game.entries
        for parts in (tuple(phrase.split()) for phrase in entry.phrases)
    )
    return Grammar(
        phrases,
        labels=frozenset(phrase.parts[0] for phrase in phrases if ":" in phrase.parts),
        verbs=frozenset(max(phrase.words, key=len) for phrase in phrases if phrase.words),
        words=frozenset(word for phrase in phrases for word in phrase.words),
    )


class Reading(NamedTuple):
    entry: Entry
    name_lengths: tuple[int, ...]


class Snag(NamedTuple):
    """How far a phrase got, and what it wanted there."""

    position: int
    wanted: str


class Matcher:
    """Finds every way in which one entry's words fit a phrase."""

    def __init__(self, tokens: Tokens, names: Names, grammar: Grammar) -> None:
        self.tokens = tokens
        self.keys = tuple(token.key for token in tokens)
        self.players = by_spelling(names)
        self.grammar = grammar
        self.snag = Snag(-1, "")

    def readings(self, phrase: Phrase) -> list[Reading]:
        self.snag = Snag(-1, "")
        return [
            Reading(phrase.entry(**fields), lengths)
            for fields, lengths in self._match(phrase.parts, 0)
        ]

    def _match(
        self, parts: tuple[str, ...], start: int
    ) -> Iterator[tuple[dict[str, Any], tuple[int, ...]]]:
        if not parts:
            if start == len(self.keys):
                yield {}, ()
            self._snagged(start, "end")
            return
        part, field = parts[0], parts[0].strip("{}")
        is_player = part != field and field in PLAYER_FIELDS
        self._snagged(start, "player" if is_player else field if part != field else "word")
        for value, end in self._values(part, start):
            for fields, lengths in self._match(parts[1:], end):
                yield (
                    fields if part == field else {field: value, **fields},
                    (end - start, *lengths) if is_player else lengths,
                )

    def _snagged(self, position: int, wanted: str) -> None:
        if position > self.snag.position:
            self.snag = Snag(position, wanted)

    def _values(self, part: str, start: int) -> Iterator[tuple[Any, int]]:
        key = self.keys[start] if start < len(self.keys) else ""
        match part:
            case "{player}" | "{other}" | "{after}":
                yield from self.players_at(start)
            case "{name}":
                yield from self._newcomers(start)
            case "{card}":
                yield from filter(None, [card_at(self.keys, start)])
            case "{cards}":
                yield from self._cards(start)
            case "{amount}" | "{number}" if (number := number_in(key)) is not None:
                yield number, start + 1
            case "{rows}":
                yield from self._rows(start)
            case "{changes}" if changes := read_changes(self.tokens[start:]):
                yield changes, len(self.keys)
            case _ if part == ":" or (key == part and part.isalpha()):
                yield None, start + (key == part)

    def players_at(self, start: int) -> Iterator[tuple[Player, int]]:
        """The longest name first."""
        for end in range(min(start + MAX_NAME_LENGTH, len(self.keys)), start, -1):
            spelling = " ".join(self.keys[start:end])
            if end == start + 1 and self.tokens[start].is_quoted:
                spelling = spelling[1:-1]
            if spelling in self.players:
                yield self.players[spelling], end

    def _newcomers(self, start: int) -> Iterator[tuple[str, int]]:
        for end in range(start + 1, min(start + MAX_NAME_LENGTH, len(self.keys)) + 1):
            if end > start + 1 and self.keys[end - 1] in self.grammar.verbs:
                return  # `Ann leaves Eve joins` lacks a comma; it seats no "Ann leaves Eve".
            name = as_name(self.tokens[start:end])
            if fold(name) not in self.players:
                yield name, end

    def _cards(self, start: int) -> Iterator[tuple[Any, int]]:
        cards = []
        while found := card_at(self.keys, start):
            cards.append(found[0])
            start = found[1]
        self._snagged(start, "cards")
        if cards:
            yield tuple(cards), start

    def _rows(self, start: int) -> Iterator[tuple[Any, int]]:
        rows = []
        while start < len(self.keys):
            if self.keys[start] in SEPARATORS:
                start += 1
            elif found := self._row(start):
                rows.append(found[0])
                start = found[1]
            else:
                return
        yield tuple(rows), start

    def _row(self, start: int) -> tuple[Row, int] | None:
        self.snag = Snag(start, "player")
        for player, end in self.players_at(start):
            end += self.keys[end : end + 1] == (":",)
            self._snagged(end, "amount")
            if end < len(self.keys) and (number := number_in(self.keys[end])) is not None:
                marks, end = self._marks(end + 1)
                return Row(player, number, marks), end
        return None

    def _marks(self, start: int) -> tuple[tuple[str, ...], int]:
        marks = []
        while True:
            if self.keys[start : start + 1] == (LAST_TRICK,):
                marks.append(LAST_TRICK)
                start += 1
            elif found := card_at(self.keys, start):
                marks.append(found[0].code)
                start = found[1]
            else:
                return tuple(marks), start
