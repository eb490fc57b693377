"""Reading entries from a line of text."""

from collections.abc import Iterator

from companion.scoring.entry import Entry
from companion.scoring.errors import Ambiguous, Unreadable
from companion.scoring.game import Game
from companion.scoring.names import Names, by_spelling
from companion.scoring.record.diagnosis import diagnose
from companion.scoring.record.grammar import Matcher, Reading, grammar_of
from companion.scoring.record.tokens import SEPARATORS, Tokens, as_typed, tokenize
from companion.scoring.words import cited


def entry_words(line: str, game: Game, names: Names) -> Iterator[Tokens]:
    """The words of each entry on a line."""
    tokens, labels, start = tokenize(line), grammar_of(game).labels, 0
    for end, token in enumerate(tokens):
        if end == start and token.key in labels:
            has_colon = end + 1 < len(tokens) and tokens[end + 1].key == ":"
            if has_colon or not any(n.split()[0] == token.key for n in by_spelling(names)):
                break
        if token.key in SEPARATORS:
            if end > start:
                yield tokens[start:end]
            start = end + 1
    if start < len(tokens):
        yield tokens[start:]


def read_entry(tokens: Tokens, game: Game, names: Names) -> Entry:
    matcher = Matcher(tokens, names, grammar_of(game))
    readings = _readings(matcher)
    if not readings and tokens[-1].key.endswith((".", "!")):  # Dictation ends in a full stop.
        last = tokens[-1]
        bare = [last._replace(key=last.key[:-1], text=last.text[:-1])] if last.key[:-1] else []
        if tokens := [*tokens[:-1], *bare]:
            matcher = Matcher(tokens, names, grammar_of(game))
            readings = _readings(matcher)
    if not readings:
        raise Unreadable(diagnose(matcher, names))
    best = max(readings, key=lambda reading: reading.name_lengths)
    if best.name_lengths and any(not reading.name_lengths for reading in readings):
        raise Ambiguous(
            f"{cited(as_typed(tokens))} can be read with a name or without one. If"
            f" {names[next(best.entry.players())]} is meant, put the name in double quotes."
        )
    return best.entry


def _readings(matcher: Matcher) -> list[Reading]:
    present = set(matcher.keys)
    return [
        reading
        for phrase in matcher.grammar.phrases
        if present.issuperset(phrase.words)
        for reading in matcher.readings(phrase)
    ]
