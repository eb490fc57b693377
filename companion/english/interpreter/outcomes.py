"""Tries each reading of a sentence as each topic, and enters each guess in a copy of the book."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from companion.english.games import speech_of
from companion.english.interpreter.accounting import Division, divide, divisions_around_result
from companion.english.interpreter.tidying import tidy
from companion.english.topics import corrections
from companion.english.topics.comparisons import with_comparisons
from companion.english.topics.scene import Guess, Scene, Support, Topic, Unclear, topic
from companion.english.words.terms import Kind, Role, SentenceReading, Term
from companion.scoring.basics.errors import Refusal
from companion.scoring.log.book import Book

Readings = Sequence[tuple[float, SentenceReading]]
"""The ways to read a sentence, each with its doubt, likeliest first."""

MARGIN = 0.75
"""The best outcome is chosen without asking only if all others have this much more doubt."""
MOST_DOUBT = 6
_MOST_SURE_DOUBT = {Support.NONE: 2.5, Support.WHOLE: 2.5, Support.STATED: 4.5, Support.ADDS_UP: 6}
"""The most doubt with which a guess that has each support is taken without asking."""
_THOROUGH = 3
"""How many of the likeliest readings are also tried in parts."""


class Outcome(NamedTuple):
    """The result of one guess: the book after its entries, an undo or redo, or a refusal."""

    doubt: float
    result: Book | Kind | Refusal
    left_over: tuple[str, ...] = ()
    """The words, as typed, that were not used."""
    is_sure: bool = True
    """Whether the guess has the support that those words need."""
    support: Support = Support.NONE
    reading: SentenceReading = SentenceReading()
    """The reading that it came from, to be tried again with the answer to a question."""


def outcomes_of(readings: Readings, scene: Scene) -> list[Outcome]:
    """The outcomes, best first. Readings are tried until the rest are too doubtful to win."""
    best, tried, found = float(MOST_DOUBT), set[SentenceReading](), list[Outcome]()
    for place, (doubt, spoken) in enumerate(readings):
        if doubt > best + MARGIN:
            break
        for more, reading in tidy(spoken, scene):
            if reading in tried or doubt + more > best + MARGIN:
                continue
            tried.add(reading)
            for outcome in _understand(reading, scene, is_thorough=place < _THOROUGH):
                total = doubt + more + outcome.doubt
                is_sure = outcome.is_sure and total <= _MOST_SURE_DOUBT[outcome.support]
                found.append(outcome._replace(doubt=total, is_sure=is_sure, reading=spoken))
                best = best if isinstance(outcome.result, Refusal) else min(best, total)
    return sorted(found, key=lambda outcome: outcome.doubt)


def _understand(
    reading: SentenceReading, scene: Scene, is_thorough: bool, cuts: int = 3
) -> list[Outcome]:
    """The outcomes of a reading as one statement, or else cut into several at most `cuts` times."""
    if vetoes := reading.only(Kind.VETO):
        refusal = Unclear("That does not sound like something to write down.")
        return [Outcome(0, refusal, tuple(term.said for term in vetoes))]
    found = list(_as_result(reading, scene, is_thorough))
    if scene.correcting:
        return found
    compared = with_comparisons(reading)
    whole = divide(compared)
    if reading.has(Kind.UNDO, Kind.REDO) and reading.says_only(Kind.UNDO, Kind.REDO):
        step = Kind.REDO if reading.has(Kind.REDO) else Kind.UNDO
        return [_accounted(Outcome(0, step), Guess([], 0, Support.WHOLE), whole, _UNDO)]
    for each in speech_of(scene.book.game).topics:
        found += _try(each, compared, whole, scene)
    if not (cuts and is_thorough) or any(isinstance(o.result, Book) and o.is_sure for o in found):
        return found
    is_several = reading.without(Role.RESULT, Kind.RANK).has(Role.FACT, Kind.GIVE, Kind.FROM) or (
        len(reading.facts) > 1 and reading.has(Kind.CARD, Kind.RANK)
    )
    places = [at for at, term in enumerate(reading) if term.is_a(Kind.PAUSE, Kind.AND)]
    for at in places if is_several else ():
        first, rest = SentenceReading(reading[:at]), SentenceReading(reading[at + 1 :])
        if first.facts and rest.facts and not first.has(Kind.UNKNOWN, Role.DENIAL):
            found += _in_turn(first, rest, scene, cuts)
    return found


def _in_turn(
    first: SentenceReading, rest: SentenceReading, scene: Scene, cuts: int
) -> Iterator[Outcome]:
    """The outcomes of two statements, one after the other. Neither may have words left over."""
    for one in _understand(first, scene, is_thorough=False):
        if isinstance(one.result, Book) and not one.left_over:
            for two in _understand(rest, scene._replace(book=one.result), True, cuts - 1):
                is_possible = (
                    isinstance(two.result, Book) and two.result.table.deals <= scene.table.deals + 1
                )
                if is_possible and not two.left_over:
                    yield two._replace(
                        doubt=one.doubt + two.doubt + 0.5, is_sure=one.is_sure and two.is_sure
                    )


def _as_result(reading: SentenceReading, scene: Scene, is_thorough: bool) -> Iterator[Outcome]:
    """The outcomes of a reading as a hand's result, with as few asides as make it one."""
    speech = speech_of(scene.book.game)
    if not (speech.result and reading.has(Role.RESULT, Kind.RANK, Kind.SWAP)):
        return
    try:
        reading = corrections.without_hand_number(reading, scene)
        if scene.correcting:
            recorded = speech.numbers_in(scene.correcting, reading)
            reading = corrections.restate(with_comparisons(reading), recorded)
        reading = with_comparisons(speech.restate(reading, scene))
    except Refusal as refusal:
        yield Outcome(0.1, refusal)
        return
    for place, division in enumerate(divisions_around_result(reading)):
        found = list(_try(speech.result, division.statement, division, scene))
        for outcome in found:
            is_possible = isinstance(outcome.result, Book)
            doubt = (
                2.5
                if not is_possible
                else 0.2
                if outcome.is_sure
                else 1
                if scene.correcting
                else 2.5
            )
            yield outcome._replace(doubt=outcome.doubt + bool(place) * doubt)
        if not is_thorough or any(
            isinstance(o.result, Book) and o.is_sure and o.doubt < 1.5 for o in found
        ):
            return


def _try(
    about: Topic, reading: SentenceReading, division: Division, scene: Scene
) -> Iterator[Outcome]:
    """The outcomes of one topic's guesses at a reading."""
    if not (reading.facts or reading.has(Kind.SAY, Kind.GIVE)) or not reading.says_only(
        *about.uses
    ):
        return
    try:
        for guess in about.guess(_with_speaker(reading, scene), scene):
            yield _accounted(
                Outcome(guess.doubt, _enter(guess, scene.book)), guess, division, about
            )
    except Refusal as refusal:
        yield _accounted(Outcome(0.1, refusal), Guess(refusal), division, about)


def _with_speaker(reading: SentenceReading, scene: Scene) -> SentenceReading:
    """The reading with a player for `I`. Asks who that is, if the phone is nobody's."""
    if None not in reading.players:
        return reading
    me = scene.who("is “I”")
    return SentenceReading(
        t._replace(value=me) if t.means(Term(Kind.PLAYER)) else t for t in reading
    )


def _accounted(outcome: Outcome, guess: Guess, division: Division, about: Topic) -> Outcome:
    """The outcome with the words that its guess left over."""
    support = Support.STATED if isinstance(outcome.result, Refusal) else guess.support
    left_over = [word for word in division.left_over(about.uses) if word.term not in guess.uses]
    return outcome._replace(
        left_over=tuple(dict.fromkeys(word.term.said for word in left_over if word.term.said)),
        is_sure=all(word.is_excused_by(support) for word in left_over),
        support=support,
    )


def _enter(guess: Guess, book: Book) -> Book | Refusal:
    if isinstance(guess.entries, Refusal):
        return guess.entries
    try:
        return reduce(Book.enter, guess.entries, book) if guess.entries else Unclear("")
    except Refusal as refusal:
        return refusal


_UNDO = topic(Kind.UNDO, Kind.REDO, Kind.CORRECTION, Kind.HEDGE)(lambda *_: ())
