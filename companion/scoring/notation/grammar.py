"""Matching words against the phrases of a game's entries."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from companion.scoring.basics.limits import MAX_NAME_LENGTH
from companion.scoring.basics.names import Names, Player, by_spelling, spelling_key
from companion.scoring.notation.tokens import SEPARATORS, Tokens, as_name
from companion.scoring.notation.values import CardSpellings, number_in, read_changes
from companion.scoring.table.entry import PLAYER_SLOTS, Entry, ResultRow
from companion.scoring.table.game import Game

RECORD_VERSION = 1
HEADER_LABELS = ("record", "game", "players", "rules", "title", "coin", "date")


class Phrase(NamedTuple):
    """One wording of one kind of entry, split into its words and slots."""

    entry: type[Entry]
    parts: tuple[str, ...]
    words: tuple[str, ...]
    """The parts that are not slots, apart from colons, which are optional."""


@dataclass(frozen=True)
class Grammar:
    """The phrases and words that can be written at one game's tables."""

    phrases: tuple[Phrase, ...]
    labels: frozenset[str]
    """Words such as `tally`, whose entry takes the rest of its line."""
    verbs: frozenset[str]
    """The longest word of each phrase, such as `plays`."""
    reserved: frozenset[str]
    """The verbs that a name may contain only if the name is in quotation marks."""
    words: frozenset[str]
    cards: CardSpellings
    marks: tuple[str, ...]
    choices: frozenset[str]


@cache
def grammar_of(game: Game) -> Grammar:
    """The grammar made from the phrases of a game's entries."""
    phrases = tuple(
        Phrase(entry, parts, tuple(part for part in parts if part.isalpha()))
        for entry in game.entries
        for parts in (tuple(phrase.split()) for phrase in entry.phrases)
    )
    verbs = {phrase: max(phrase.words, key=len) for phrase in phrases if phrase.words}
    return Grammar(
        phrases,
        labels=frozenset(phrase.parts[0] for phrase in phrases if ":" in phrase.parts),
        verbs=frozenset(verbs.values()),
        reserved=frozenset(verb for phrase, verb in verbs.items() if phrase.entry.reserves_words),
        words=frozenset(word for phrase in phrases for word in phrase.words),
        cards=CardSpellings(game.card_names),
        marks=game.marks,
        choices=frozenset(choice for entry in game.entries for choice in entry.choices),
    )


class PhraseMatch(NamedTuple):
    """An entry that some words could mean, with the number of words in each player's name."""

    entry: Entry
    name_lengths: tuple[int, ...]


class Mismatch(NamedTuple):
    """The furthest word that a phrase reached before it failed, and what it expected there."""

    position: int
    wanted: str


class Matcher:
    """Finds every way in which one entry's words fit a phrase."""

    def __init__(self, tokens: Tokens, names: Names, grammar: Grammar) -> None:
        self.tokens = tokens
        self.keys = tuple(token.key for token in tokens)
        self.names = names
        self.players = by_spelling(names)
        self.grammar = grammar
        self.mismatch = Mismatch(-1, "")

    def matches(self, phrase: Phrase) -> list[PhraseMatch]:
        """Every entry that the words could be in this phrase."""
        self.mismatch = Mismatch(-1, "")
        return [
            PhraseMatch(phrase.entry.from_slots(slots), lengths)
            for slots, lengths in self._match(phrase.parts, 0)
        ]

    def _match(
        self, parts: tuple[str, ...], start: int
    ) -> Iterator[tuple[dict[str, Any], tuple[int, ...]]]:
        if not parts:
            if start == len(self.keys):
                yield {}, ()
            self._note_mismatch(start, "end")
            return
        part, slot = parts[0], parts[0].strip("{}")
        is_player = part != slot and slot in PLAYER_SLOTS
        self._note_mismatch(start, "player" if is_player else slot if part != slot else "word")
        for value, end in self._values(part, start):
            for slots, lengths in self._match(parts[1:], end):
                yield (
                    slots if part == slot else {slot: value, **slots},
                    (end - start, *lengths) if is_player else lengths,
                )

    def _note_mismatch(self, position: int, wanted: str) -> None:
        if position > self.mismatch.position:
            self.mismatch = Mismatch(position, wanted)

    def _values(self, part: str, start: int) -> Iterator[tuple[Any, int]]:
        """Each value that a part of a phrase could have at `start`, with the index after it."""
        key = self.keys[start] if start < len(self.keys) else ""
        match part:
            case "{player}" | "{other}" | "{after}":
                yield from self.players_at(start)
            case "{name}":
                yield from self._newcomers(start)
            case "{card}":
                yield from filter(None, [self.grammar.cards.at(self.keys, start)])
            case "{cards}":
                yield from self._cards(start)
            case "{amount}" | "{number}" if (number := number_in(key)) is not None:
                yield number, start + 1
            case "{choice}" if key in self.grammar.choices:
                yield key, start + 1
            case "{rows}":
                yield from self._rows(start)
            case "{changes}" if changes := read_changes(self.tokens[start:]):
                yield changes, len(self.keys)
            case _ if part == ":" or (key == part and part.isalpha()):
                yield None, start + (key == part)

    def players_at(self, start: int) -> Iterator[tuple[Player, int]]:
        """The players whose names begin at `start`, and where each ends; the longest first."""
        for end in range(min(start + MAX_NAME_LENGTH, len(self.keys)), start, -1):
            spelling = " ".join(self.keys[start:end])
            if end == start + 1 and self.tokens[start].is_quoted:
                spelling = spelling[1:-1]
            if spelling in self.players:
                yield self.players[spelling], end

    def _newcomers(self, start: int) -> Iterator[tuple[str, int]]:
        for end in range(start + 1, min(start + MAX_NAME_LENGTH, len(self.keys)) + 1):
            if end > start + 1 and self.keys[end - 1] in self.grammar.reserved:
                return  # In `Ann leaves Eve joins`, a comma is missing. That is not one name.
            name = as_name(self.tokens[start:end])
            if spelling_key(name) not in self.players:
                yield name, end

    def _cards(self, start: int) -> Iterator[tuple[Any, int]]:
        cards = []
        while found := self.grammar.cards.at(self.keys, start):
            cards.append(found[0])
            start = found[1]
        self._note_mismatch(start, "cards")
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

    def _row(self, start: int) -> tuple[ResultRow, int] | None:
        self.mismatch = Mismatch(start, "player")
        for player, end in self.players_at(start):
            end += self.keys[end : end + 1] == (":",)
            self._note_mismatch(end, "amount")
            if end < len(self.keys) and (number := number_in(self.keys[end])) is not None:
                marks, end = self._marks(end + 1)
                return ResultRow(player, number, marks), end
        return None

    def _marks(self, start: int) -> tuple[tuple[str, ...], int]:
        marks = []
        while True:
            if start < len(self.keys) and self.keys[start] in self.grammar.marks:
                marks.append(self.keys[start])
                start += 1
            elif found := self.grammar.cards.at(self.keys, start):
                marks.append(found[0].code)
                start = found[1]
            else:
                return tuple(marks), start
