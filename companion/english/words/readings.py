"""Finds the likeliest readings of a sentence, by a beam search over its words."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from companion.english.words.phrases import PhrasePattern, compiled
from companion.english.words.players import named_in, players_at
from companion.english.words.splitting import Word
from companion.english.words.talk import HARMLESS
from companion.english.words.terms import Kind, Role, SentenceReading, Term
from companion.english.words.values import split_digits, values_at
from companion.scoring.basics.names import Names, Player

MOST_READINGS = 40
MOST_WORDS_READ = 600
"""The limit on words times readings, so that a long sentence is nearly as quick as a short one."""
_NEVER_NAMES = (Kind.VETO, Kind.SUPPOSE, Kind.NOT, Kind.PAUSE, Kind.ME, Kind.MY, Kind.HE)
_NEVER_BEFORE_A_NAME = frozenset(("a", "an", "no", "any", "some", "be", "i"))
_AMOUNTS = (Kind.NUMBER, Kind.CARD, Kind.SETTLE, Kind.UNIT, Kind.REST, Kind.COMPARED)


class _Span(NamedTuple):
    """One way to read the next `length` words."""

    terms: tuple[Term, ...]
    length: int
    doubt: float


def readings_of(
    words: Sequence[Word], names: Names, phrases: Sequence[PhrasePattern]
) -> list[tuple[float, SentenceReading]]:
    """The likeliest readings, each with its doubt, least doubtful first."""
    plain = [word.plain for word in words]
    text, starts = " ".join(plain) + " ", list(accumulate((len(w) + 1 for w in plain), initial=0))
    named, most = named_in(plain, names), min(MOST_READINGS, MOST_WORDS_READ // (len(words) or 1))
    plain_words = _unlike_names(words, names)
    paths: list[dict[tuple[Term, ...], float]] = [{(): 0}, *({} for _ in words)]
    for at, word in enumerate(words):
        best = nsmallest(most, paths[at].items(), key=itemgetter(1))
        found = list(_phrases_at(text, starts[at], phrases)) if best else []
        is_word = at in plain_words
        for match in _matches_at(word, plain[at:], found, names, named, is_word) if best else ():
            terms = _as_said(match, words[at : at + match.length])
            ends = paths[at + match.length]
            for before, doubt in best:
                doubt += match.doubt + _doubt_of_sequence(before, match)
                ends[before + terms] = min(doubt, ends.get(before + terms, doubt))
    end = _Span((Term(Kind.PAUSE),), 0, 0)
    whole = {terms: doubt + _doubt_of_sequence(terms, end) for terms, doubt in paths[-1].items()}
    likeliest = nsmallest(most, whole, key=whole.__getitem__)
    return [(whole[terms], SentenceReading(terms)) for terms in likeliest]


def _as_said(match: _Span, words: Sequence[Word]) -> tuple[Term, ...]:
    """A match's terms, of which the first is given the words as they were typed."""
    terms = [term for term in match.terms if term.kind is not Kind.FILLER]
    said = " ".join(word.typed for word in words if word.typed)
    return (*(Term(kind, value, said) for kind, value, _ in terms[:1]), *terms[1:])


def _unlike_names(words: Sequence[Word], names: Names) -> set[int]:
    """The places of words that are spelled as a name, but do not look like one: `the bill`.

    A small letter counts only if the sentence gives capitals to most of its names.
    """
    spelled = [at for at, word in enumerate(words) if named_in([word.plain], names)]
    small = {at for at in spelled if words[at].typed.islower()}
    has_capitals = any(at and at not in small for at in spelled) and len(small) * 2 <= len(spelled)
    before = {at: words[at - 1].plain for at in spelled if at}
    nouns = {
        at
        for at, word in before.items()
        if word == "the" or (at in small and word in _NEVER_BEFORE_A_NAME)
    }
    return nouns | small if has_capitals else nouns


def _phrases_at(text: str, start: int, phrases: Sequence[PhrasePattern]) -> Iterator[_Span]:
    for pattern, terms, doubt in phrases:
        if found := compiled(pattern).match(text, start):
            yield _Span(terms, found[0].rstrip().count(" ") + 1, doubt)


def _matches_at(
    word: Word,
    rest: list[str],
    phrases: list[_Span],
    names: Names,
    named: set[Player],
    is_word: bool,
) -> list[_Span]:
    """The ways to read the start of `rest`.

    `named` are the players who are named in full. `is_word` says that a name is unlikely here.
    """
    values = [_Span((term,), length, doubt) for term, length, doubt in values_at(rest[:6])]
    longest = max((m.length for m in phrases + values if not m.doubt), default=0)
    matches = [m for m in phrases if m.doubt or m.length == longest or word.plain == "-"]
    matches += [m for m in values if m.length >= longest or longest <= values[0].length]
    matches += [_Span(numbers, 1, 0.8) for numbers in split_digits(word.plain)]
    is_known = bool(longest) or word.plain in HARMLESS
    if not longest:
        skipped = () if is_known else (Term(Kind.UNKNOWN),)
        matches.append(_Span(skipped, 1, 0.6 * bool(values or (skipped and phrases))))
    # Dictation capitalises a word that it takes for a name, as in `Day 4` for Dave.
    is_name_like = word.typed[:1].isupper() and rest[1:2] and rest[1].isdecimal() and not values
    found = players_at(rest, names, is_known and not is_name_like)
    players = [_Span((term,), length, doubt) for term, length, doubt in found]
    exact = max((m.length for m in players if not m.doubt), default=0)
    is_vetoed = any(m.length > exact and Term(Kind.VETO) in m.terms for m in matches)
    if exact == 1 and is_word:
        is_a_thing = any(term.is_a(Role.FACT, Kind.CURRENCY) for m in matches for term in m.terms)
        return matches + [m._replace(doubt=0.8) for m in players if not (m.doubt or is_a_thing)]
    if exact and not is_vetoed:  # `Dad may have` is not about May.
        others = [
            m._replace(doubt=m.doubt + 1.2 * (m.length <= exact)) for m in matches if is_known
        ]
        sure = [m._replace(doubt=1.2 * (m.length < longest)) for m in players if not m.doubt]
        return [m for m in sure if m.length == exact] + others
    if longest > 1 or any(term.kind in _NEVER_NAMES for m in matches for term in m.terms):
        return matches
    players = [m._replace(doubt=m.doubt + 1.2 * (m.terms[0].value in named)) for m in players]
    # A word that is close to a player's name probably means that player.
    nearest = 0 if is_known and not is_name_like else min((m.doubt for m in players), default=9)
    extra = 2 if 0 < nearest < 1.45 else 0
    return players + [m._replace(doubt=m.doubt + extra) for m in matches]


def _doubt_of_sequence(before: tuple[Term, ...], match: _Span) -> float:
    """Extra doubt for terms that seldom follow each other, as in `five four Ann` for `for Ann`."""
    if not (before and match.terms):
        return 0
    last, kind = before[-1].kind, match.terms[0].kind
    if kind is Kind.NUMBER and match.doubt == 0.5 and last in _AMOUNTS:
        return 0.7
    if last is Kind.NUMBER and kind is Kind.UNKNOWN and before[-1].said in ("to", "for", "do"):
        return 0.7  # `to keep`
    if len(before) == 1 and last is Kind.AND and kind in (Kind.GET, Kind.PLAY, Kind.PAY):
        return 3  # `And took the queen` has lost its subject, or is about Ann.
    if last in (Kind.GET, Kind.SPLIT) and before[-1].said != "between" and kind is Kind.OTHERS:
        return 1  # `got the other two`
    if last is Kind.NUMBER and kind is Kind.OTHERS and match.length == 1:
        return 0.8  # `and two others`
    if last is Kind.TO and kind is Kind.PLAYER and before[-2:-1] and before[-2].kind is Kind.PLAYER:
        return 0.8
    return 1 if last is Kind.TO and kind in (Kind.PAUSE, Kind.AND) else 0
