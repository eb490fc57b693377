"""Cleans up a reading before the topics see it: what-ifs, pronouns and self-corrections."""

from collections.abc import Iterator
from itertools import takewhile

from companion.english.interpreter.self_corrections import with_self_corrections
from companion.english.topics.scene import Scene
from companion.english.words.phrases import WHOLE_SENTENCE
from companion.english.words.terms import BUT, PAUSE, Kind, Role, SentenceReading, Term
from companion.scoring.basics.names import Player

_BEFORE_AN_OBJECT = (Kind.TO, Kind.THAN, Kind.PAY, Kind.GIVE, Kind.FROM, Kind.CORRECTION)


def tidy(reading: SentenceReading, scene: Scene) -> Iterator[tuple[float, SentenceReading]]:
    """The reading made plain, with a doubt. There are two if a pronoun could be either player."""
    if reading.has(Kind.SUPPOSE):
        reading = SentenceReading.joined(map(_with_what_ifs_marked, _sentences(reading)))
    nearest, _ = _resolve_pronouns(reading, scene, is_further=False)
    yield 0, _with_exceptions_last(with_self_corrections(nearest))
    if reading.has(Kind.HE, Kind.HIM):
        further, doubt = _resolve_pronouns(reading, scene, is_further=True)
        yield doubt, _with_exceptions_last(with_self_corrections(further))


def _sentences(reading: SentenceReading) -> list[SentenceReading]:
    """The reading, cut after each full stop."""
    sentences: list[list[Term]] = [[]]
    for term in reading:
        sentences[-1].append(term)
        sentences += [[]] if term.ends_sentence else []
    return [SentenceReading(sentence) for sentence in sentences]


def _with_what_ifs_marked(sentence: SentenceReading) -> SentenceReading:
    """A sentence with a `SUPPOSE` term in each part that a question or an `if` covers."""
    if not sentence.has(Kind.SUPPOSE):
        return sentence
    parts = sentence.clauses(Kind.AND)
    first = next(at for at, part in enumerate(parts) if part.has(Kind.SUPPOSE))
    # The mark in `Ann 5, Ben 21, who wants tea?` ends only the last clause.
    last = sentence.clauses()[-1]
    is_tag = last.has(Kind.UNKNOWN, Kind.DEAL) and not last.has(Kind.NUMBER)
    for term in sentence.only(Kind.SUPPOSE):
        if term.value == WHOLE_SENTENCE and not (is_tag and term.said == "?"):
            first = 0
    marked = [(Term(Kind.SUPPOSE), *part) for part in parts[first:]]
    if SentenceReading.joined(parts[first:]).has(Kind.UNKNOWN, Role.FACT):  # Unlike `…, right?`
        marked = [tuple(map(_as_talk, part)) for part in marked]
    return SentenceReading.joined((*parts[:first], *marked))


def _as_talk(term: Term) -> Term:
    return Term(Kind.UNKNOWN, said=term.said) if term.kind is Kind.SUPPOSE and term.said else term


def _resolve_pronouns(
    reading: SentenceReading, scene: Scene, is_further: bool
) -> tuple[SentenceReading, float]:
    """The reading with players for pronouns, and its doubt. `I` is None if the speaker is.

    `He` is the last player named who has not been called `she`, or if `is_further` the one before.
    """
    terms, named, called, doubt = list[Term](), list[Player](), dict[str, Player](), 0.0
    for term in reading:
        is_object = term.kind is Kind.HIM and bool(terms) and terms[-1].kind in _BEFORE_AN_OBJECT
        if term.kind is Kind.HE or is_object:
            others = [player for word, player in called.items() if word != term.value]
            others += SentenceReading(terms[-2:-1]).players if is_object else []  # `Ann paid her`
            known = [player for player in dict.fromkeys(reversed(named)) if player not in others]
            if is_further and known[1:] and not called:
                clauses = SentenceReading(terms).clauses()
                last = next(clause for clause in reversed(clauses) if known[0] in clause.players)
                known, doubt = known[1:], 1 if last.players[0] == known[0] else 0.3
            if known:
                called[term.value] = known[0]
                term = Term(Kind.PLAYER, known[0], term.said)
        named += [term.value] if term.kind is Kind.PLAYER else []
        terms.append(Term(Kind.PLAYER, scene.speaker, term.said) if term.kind is Kind.ME else term)
    return SentenceReading(terms), doubt


def _with_exceptions_last(reading: SentenceReading) -> SentenceReading:
    """Reorder `everyone but Ann got two` as `everyone got two, but Ann`."""
    before, after = reading.split_at(Kind.OTHERS)
    if not (after and after[0].means(BUT)):
        return reading
    named = SentenceReading(takewhile(lambda term: term.kind in (Kind.PLAYER, Kind.AND), after[1:]))
    said, later = SentenceReading(after[1 + len(named) :]).split_at(Kind.PAUSE, Kind.AND)
    left_out = (term for player in named.only(Kind.PLAYER) for term in (BUT, player))
    return SentenceReading((*before, Term(Kind.OTHERS), *said, *left_out, PAUSE, *later))
