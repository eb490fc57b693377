"""Reading entries from a line of text."""

from collections.abc import Iterator

from companion.scoring.basics.errors import Ambiguous
from companion.scoring.basics.names import Names, by_spelling
from companion.scoring.basics.words import cited
from companion.scoring.notation.diagnosis import diagnose
from companion.scoring.notation.grammar import Grammar, Matcher, PhraseMatch, grammar_of
from companion.scoring.notation.tokens import (
    SEPARATORS,
    Token,
    Tokens,
    as_typed,
    tokens_in,
    within_limit,
)
from companion.scoring.table.entry import Entry
from companion.scoring.table.game import Game


def entry_words(line: str, game: Game, names: Names) -> Iterator[Tokens]:
    """Split a line into the tokens of each of its entries."""
    grammar, words, takes_the_rest = grammar_of(game), list[Token](), False
    for token in tokens_in(line):
        if len(words) == 1 and words[0].key in grammar.labels:
            takes_the_rest = _is_label(words[0].key, token.key == ":", grammar, names)
        if takes_the_rest or token.key not in SEPARATORS:
            words.append(token)
            within_limit(words)
        elif words:
            yield words
            words = []
    if words:
        yield words


def _is_label(key: str, has_colon: bool, grammar: Grammar, names: Names) -> bool:
    """Whether a word such as `tally` begins a labelled entry here, and not a player's name."""
    opening = f"{key} : " if has_colon else f"{key} "
    is_a_name = any(f"{name} ".startswith(opening) for name in by_spelling(names))
    return not is_a_name or (has_colon and key in grammar.reserved)


def read_entry(tokens: Tokens, game: Game, names: Names) -> Entry:
    """Parse the tokens of one entry, or raise a Refusal. Longer names are preferred."""
    matcher = Matcher(tokens, names, grammar_of(game))
    matches = _matches(matcher)
    if not matches and tokens[-1].key.endswith((".", "!")):  # Dictation ends in a full stop.
        last = tokens[-1]
        bare = [last._replace(key=last.key[:-1], text=last.text[:-1])] if last.key[:-1] else []
        if tokens := [*tokens[:-1], *bare]:
            matcher = Matcher(tokens, names, grammar_of(game))
            matches = _matches(matcher)
    if not matches:
        raise diagnose(matcher)
    best = max(matches, key=lambda match: match.name_lengths)
    if best.name_lengths and any(not match.name_lengths for match in matches):
        raise Ambiguous(
            f"{cited(as_typed(tokens))} can be read with a name or without one. If"
            f" {names[next(best.entry.players())]} is meant, put the name in double quotes."
        )
    return best.entry


def _matches(matcher: Matcher) -> list[PhraseMatch]:
    present = set(matcher.keys)
    return [
        match
        for phrase in matcher.grammar.phrases
        if present.issuperset(phrase.words)
        for match in matcher.matches(phrase)
    ]
