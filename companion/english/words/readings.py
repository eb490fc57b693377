"""Every way to read a sentence's words, likeliest first."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from companion.english.words.lexicon import ORDINARY, PhrasePattern, compiled
from companion.english.words.players import named_in, players_at
from companion.english.words.splitting import Word
from companion.english.words.terms import Kind, SentenceReading, Term
from companion.english.words.values import run_together, values_at
from companion.scoring.basics.names import Names, Player

MOST_READINGS = 40
MOST_WORDS_READ = 1000
"""Over all its readings, so that a long sentence takes little longer than a usual one."""
_NO_NAMES = (Kind.VETO, Kind.NOT, Kind.PAUSE, Kind.ME, Kind.MY, Kind.HE)
_NUMERALS = (Kind.NUMBER, Kind.CARD)
_Paths = dict[tuple[Term, ...], float]


class _Step(NamedTuple):
    terms: tuple[Term, ...]
    length: int
    doubt: float


def readings_of(
    words: Sequence[Word], names: Names, phrases: Sequence[PhrasePattern]
) -> list[tuple[float, SentenceReading]]:
    """The likeliest readings, each with its doubt."""
    plain = [word.plain for word in words]
    text, starts = " ".join(plain) + " ", list(accumulate((len(w) + 1 for w in plain), initial=0))
    named, most = named_in(plain, names), min(MOST_READINGS, MOST_WORDS_READ // (len(words) or 1))
    paths: list[_Paths] = [{(): 0}, *({} for _ in words)]
    for at, word in enumerate(words):
        best = _likeliest(paths[at], most)
        found = list(_phrases_at(text, starts[at], phrases)) if best else []
        for step in _steps(word, plain[at:], found, names, named) if best else ():
            terms = tuple(term for term in step.terms if term.kind is not Kind.FILLER)
            ends = paths[at + step.length]
            for before, doubt in best:
                doubt += step.doubt + _awkwardness(before, step)
                ends[before + terms] = min(doubt, ends.get(before + terms, doubt))
    end = _Step((Term(Kind.PAUSE),), 0, 0)
    whole = {terms: doubt + _awkwardness(terms, end) for terms, doubt in paths[-1].items()}
    return [(doubt, SentenceReading(terms)) for terms, doubt in _likeliest(whole, most)]


def _likeliest(paths: _Paths, most: int) -> list[tuple[tuple[Term, ...], float]]:
    return sorted(paths.items(), key=itemgetter(1))[:most]


def _phrases_at(text: str, start: int, phrases: Sequence[PhrasePattern]) -> Iterator[_Step]:
    for pattern, terms, doubt in phrases:
        if found := compiled(pattern).match(text, start):
            yield _Step(terms, found[0].rstrip().count(" ") + 1, doubt)


def _steps(
    word: Word, rest: list[str], phrases: list[_Step], names: Names, named: set[Player]
) -> list[_Step]:
    """The ways to read one word, alone or with those after it. `named` are surely named."""
    values = [_Step((term,), length, doubt) for term, length, doubt in values_at(rest[:6])]
    longest = max((step.length for step in phrases + values if not step.doubt), default=0)
    steps = [step for step in phrases if step.doubt or step.length == longest or word.plain == "-"]
    steps += [step for step in values if step.length >= longest or longest <= values[0].length]
    steps += [_Step(numbers, 1, 0.8) for numbers in run_together(word.plain)]
    is_known = bool(longest) or word.plain in ORDINARY
    if not longest:
        steps.append(
            _Step(() if is_known else (Term(Kind.UNKNOWN, word.typed),), 1, 0.6 * bool(values))
        )
    # A recogniser gives a capital to what it takes for a name, as in `Day 4` for Dave.
    is_name_like = word.typed[:1].isupper() and rest[1:2] and rest[1].isdecimal() and not values
    found = players_at(rest, names, is_known and not is_name_like)
    players = [_Step((term,), length, doubt) for term, length, doubt in found]
    exact = max((step.length for step in players if not step.doubt), default=0)
    is_vetoed = any(s.length > exact and Term(Kind.VETO) in s.terms for s in steps)
    if exact and not is_vetoed:  # `Dad may have` is not about May.
        others = [s._replace(doubt=s.doubt + 1.2 * (s.length <= exact)) for s in steps if is_known]
        sure = [s._replace(doubt=1.2 * (s.length < longest)) for s in players if not s.doubt]
        return [step for step in sure if step.length == exact] + others
    if longest > 1 or any(term.kind in _NO_NAMES for step in steps for term in step.terms):
        return steps
    players = [s._replace(doubt=s.doubt + (s.terms[0].value in named)) for s in players]
    # A word that is nearly a name most likely is that name.
    nearest = (
        0 if is_known and not is_name_like else min((step.doubt for step in players), default=9)
    )
    extra = 2 if 0 < nearest < 1.45 else 0
    return players + [step._replace(doubt=step.doubt + extra) for step in steps]


def _awkwardness(before: tuple[Term, ...], step: _Step) -> float:
    """`Five for Ann` is seldom `five four Ann`, and `Ann has for.` always is `four`."""
    if not (before and step.terms):
        return 0
    last, kind = before[-1].kind, step.terms[0].kind
    if kind is Kind.NUMBER and step.doubt == 0.5 and last in _NUMERALS:
        return 0.7
    if len(before) == 1 and last is Kind.AND and kind in (Kind.GET, Kind.PLAY, Kind.PAY):
        return 3  # `And took the queen` has lost its subject, or is about Ann.
    if last is Kind.TO and kind is Kind.PLAYER and before[-2:-1] and before[-2].kind is Kind.PLAYER:
        return 0.8
    return 1 if last is Kind.TO and kind in (Kind.PAUSE, Kind.AND) else 0
