"""Explaining why some words are not an entry, with a suggestion if one is close."""

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.words import cited, closest, did_you_mean, listed
from companion.scoring.notation.grammar import HEADER_LABELS, Grammar, Matcher, Mismatch, Phrase
from companion.scoring.notation.tokens import SEPARATORS, as_name, as_typed
from companion.scoring.notation.values import number_in
from companion.scoring.notation.writer import example_of


def diagnose(matcher: Matcher) -> Unreadable:
    """The refusal for words that fit no phrase."""
    keys, grammar = matcher.keys, matcher.grammar
    text = cited(as_typed(matcher.tokens))
    if keys[1:2] == (":",) and keys[0] not in grammar.labels and keys[0] not in matcher.players:
        if keys[0] in HEADER_LABELS:
            return Unreadable(
                f"The {keys[0]}: line belongs in the header. Move it above the first entry."
            )
        labels = [f"{label}:" for label in (*sorted(grammar.labels), *HEADER_LABELS)]
        hint = did_you_mean(keys[0], labels)
        return Unreadable(
            f"{cited(keys[0] + ':')} begins no line of this game.{hint or ' Use # for a note.'}"
        )
    worded = [phrase for phrase in grammar.phrases if grammar.verbs & {*phrase.words} & {*keys}]
    if not worded and (advice := _hint_for_no_verb(matcher)):
        return Unreadable(f"{text} is not an entry. {advice}")
    bare = [phrase for phrase in grammar.phrases if not phrase.words]
    mismatches = [(_mismatch(matcher, phrase), phrase) for phrase in worded or bare]
    has_a_card = any(key in matcher.grammar.cards.words or key[0].isdigit() for key in keys)
    if mismatches and (worded or has_a_card):
        mismatch, phrase = max(mismatches, key=lambda pair: _rank(matcher, pair[0]))
        return _explain(matcher, mismatch, phrase)
    return Unreadable(f"{text} is not an entry of this game. {_examples(matcher)}")


def _hint_for_no_verb(matcher: Matcher) -> str | None:
    keys, grammar = matcher.keys, matcher.grammar
    if "and" in keys or "then" in keys:
        return f"Put a comma or a new line between entries. {_examples(matcher)}"
    for key in keys[:6]:
        is_known = key in matcher.players or key in matcher.grammar.cards.words
        if not is_known and (verb := closest(key, sorted(grammar.verbs), cutoff=0.8)):
            return f"Did you mean “{verb}” for {cited(key)}?"
    results = [
        example_of(phrase.entry, matcher.names)
        for phrase in grammar.phrases
        if "{rows}" in phrase.parts
    ]
    after_name = next((keys[end:] for _, end in matcher.players_at(0)), ())
    if results and len(after_name) == 1 and number_in(after_name[0]) is not None:
        return f"A hand's result is written like {listed(map(cited, results), 'or')}."
    return None


def _examples(matcher: Matcher) -> str:
    entries = (phrase.entry for phrase in matcher.grammar.phrases)
    examples = list(dict.fromkeys(cited(example_of(entry, matcher.names)) for entry in entries))
    return f"Entries are like {listed(examples[:4], 'or')}."


def _mismatch(matcher: Matcher, phrase: Phrase) -> Mismatch:
    matcher.matches(phrase)
    return matcher.mismatch


def _rank(matcher: Matcher, mismatch: Mismatch) -> tuple[int, bool]:
    """A sort key for mismatches: the furthest wins, and then the one that the word resembles."""
    key = matcher.keys[min(mismatch.position, len(matcher.keys) - 1)]
    looks_like_card = key in matcher.grammar.cards.words or key[0].isdigit()
    return mismatch.position, mismatch.wanted in (
        ("card", "cards") if looks_like_card else ("player",)
    )


def _explain(matcher: Matcher, mismatch: Mismatch, phrase: Phrase) -> Unreadable:
    names, grammar = matcher.names, matcher.grammar
    start, example = mismatch.position, f"Write it like “{example_of(phrase.entry, names)}”."
    rest, text = matcher.tokens[start:], cited(as_typed(matcher.tokens))
    if not rest:
        return Unreadable(f"{text} is not complete. {example}")
    if mismatch.wanted == "player":
        if number_in(rest[0].key) is not None:
            return Unreadable(f"A name must come before {rest[0].text}. {example}")
        name = as_name(matcher.tokens[start : _end_of_name(matcher, start)])
        hint = did_you_mean(name, names)
        return Unreadable(
            f"Nobody here is called {cited(name)}.{hint} The players are {listed(names)}.",
            code="unknown-player",
        )
    if mismatch.wanted in ("card", "cards"):
        if next(matcher.players_at(start), None):
            return Unreadable(
                f"{text} runs two entries together. Put a comma before {rest[0].text}."
            )
        words = as_typed(rest[:3] if "of" in matcher.keys[start : start + 2] else rest[:1])
        hint = did_you_mean(words, grammar.cards.suggestions) or _code_hint(words, grammar)
        if not hint and words.isalpha() and not phrase.words:
            examples = _examples(matcher)
            return Unreadable(
                f"{cited(words)} is neither a card nor a word of this game. {examples}"
            )
        return Unreadable(
            f"{cited(words)} is not a card.{hint} Cards are like 10D, Q♦ or queen of diamonds.",
            code="unknown-card",
        )
    if mismatch.wanted in ("amount", "number"):
        return Unreadable(f"{cited(rest[0].text)} is not a whole number. {example}")
    return Unreadable(f"{text} cannot be read from {cited(rest[0].text)} on. {example}")


def _code_hint(word: str, grammar: Grammar) -> str:
    """Suggest a card for a mistyped code, such as `D4` or `1OD`."""
    for guess in (word[1:] + word[:1], word.upper().replace("O", "0"), word[:-1]):
        if found := grammar.cards.at((guess.lower(),), 0):
            return f" Did you mean {found[0]}?"
    return ""


def _end_of_name(matcher: Matcher, start: int) -> int:
    known = {*matcher.grammar.words, *matcher.grammar.cards.words, *SEPARATORS}
    for end, key in enumerate(matcher.keys[start + 1 :], start + 1):
        if key in known or number_in(key) is not None:
            return end
    return len(matcher.keys)
