"""Tries each reading of a sentence as each topic, and enters each guess in a copy of the book."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from companion.english.games import speech_of
from companion.english.interpreter.accounting import Division, divide, divisions_around_result
from companion.english.interpreter.tidying import tidy
from companion.english.topics import corrections
from companion.english.topics.comparisons import with_comparisons
from companion.english.topics.scene import SMALL_WORDS, Guess, Scene, Support, Topic, Unclear
from companion.english.words.terms import Kind, Label, Role, SentenceReading, Term
from companion.scoring.basics.errors import Refusal
from companion.scoring.log.book import Book
from companion.scoring.table.entry import Result

Readings = Sequence[tuple[float, SentenceReading]]
"""The ways to read a sentence, each with its doubt, likeliest first."""

MARGIN = 0.75
"""The best outcome is chosen without asking only if all others have this much more doubt."""
MOST_DOUBT = 6
FAR_FETCHED = 2.9
"""An outcome is dropped if it has this much more doubt than a reading that is refused."""
_MOST_SURE_DOUBT = {Support.NONE: 2.1, Support.WHOLE: 2.1, Support.STATED: 4.5, Support.ADDS_UP: 6}
"""The most doubt with which a guess that has each support is taken without asking."""
_UNDO_USES = (Kind.UNDO, Kind.REDO, Kind.CORRECTION, *SMALL_WORDS)
_MOST_REFUSED = 12
"""How many readings may come to nothing before the rest are given up."""
_MOST_UNSURE = 48
"""How many outcomes may be found, with none that is sure, before the search is given up."""
_THOROUGH = 2
"""How many of the likeliest readings are also tried in parts."""


class Outcome(NamedTuple):
    """The result of one guess: the book after its entries, an undo or redo, or a refusal."""

    doubt: float
    result: Book | Kind | Refusal
    left_over: tuple[str, ...] = ()
    """The words, as typed, that were not used."""
    is_sure: bool = True
    """Whether it may be taken without asking. For a refusal, whether those words are no cause."""
    support: Support = Support.NONE
    reading: SentenceReading = SentenceReading()
    """The reading that it came from, to be tried again with the answer to a question."""

    @property
    def is_taken(self) -> bool:
        """Whether it gives entries that may be taken without asking."""
        return self.is_sure and isinstance(self.result, Book)


def outcomes_of(readings: Readings, scene: Scene) -> list[Outcome]:
    """The outcomes, best first. Readings are tried until the rest are too doubtful to win."""
    best, tried, found = float(MOST_DOUBT), set[SentenceReading](), list[Outcome]()
    for place, (doubt, spoken) in enumerate(readings):
        if doubt > min(best + MARGIN, readings[0][0] + FAR_FETCHED + MARGIN):
            break
        if len(tried) > _MOST_REFUSED and best == MOST_DOUBT:
            break
        if len(found) > _MOST_UNSURE and not any(outcome.is_taken for outcome in found):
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
    division = divide(compared)
    if reading.has(Kind.UNDO, Kind.REDO) and reading.says_only(Kind.UNDO, Kind.REDO):
        step = Kind.REDO if reading.has(Kind.REDO) else Kind.UNDO
        return [_outcome(step, Guess([], support=Support.WHOLE), division, _UNDO_USES)]
    for topic in speech_of(scene.book.game).topics:
        found += _try(topic, compared, division, scene)
    may_be_several = cuts and is_thorough and not scene.answers  # Only one statement asks anything.
    if may_be_several and not any(outcome.is_taken for outcome in found):
        found += _as_several(reading, scene, cuts)
    return found


def _as_several(reading: SentenceReading, scene: Scene, cuts: int) -> Iterator[Outcome]:
    """The outcomes of a reading as one statement after another, with no word left over."""
    topics = speech_of(scene.book.game).topics
    events = reading.without(Role.RESULT, Kind.RANK)
    if reading.has(Kind.UNKNOWN) or not events.has(Role.FACT, Kind.GIVE, Kind.FROM):
        return
    if not events.says_only(*(label for topic in topics for label in topic.uses)):
        return
    for at in (at for at, term in enumerate(reading) if term.is_a(Kind.PAUSE, Kind.AND)):
        first, rest = SentenceReading(reading[:at]), SentenceReading(reading[at + 1 :])
        if not (first.facts and rest.facts):
            continue
        for one, book in _in_full(_understand(first, scene, is_thorough=False)):
            later = _understand(rest, scene._replace(book=book), is_thorough=True, cuts=cuts - 1)
            for two, after in _in_full(later):
                if _may_follow(after, book, scene):
                    yield two._replace(doubt=one.doubt + two.doubt + 0.5)


def _may_follow(after: Book, between: Book, scene: Scene) -> bool:
    """Whether two statements begin one hand at most, and leave its result to be read as a whole."""
    entries = (line.entry for line in after.lines_from(len(between.steps)))
    if between.table.deals > scene.table.deals and any(isinstance(e, Result) for e in entries):
        return False
    return after.table.deals <= scene.table.deals + 1


def _in_full(outcomes: Sequence[Outcome]) -> list[tuple[Outcome, Book]]:
    """The possible outcomes that use every word, each with its book."""
    whole = (outcome for outcome in outcomes if outcome.is_sure and not outcome.left_over)
    return [(outcome, outcome.result) for outcome in whole if isinstance(outcome.result, Book)]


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
            more = _doubt_of_setting_aside(outcome, scene) if place else 0
            yield outcome._replace(doubt=outcome.doubt + more)
        if not is_thorough or any(outcome.is_taken and outcome.doubt < 1.5 for outcome in found):
            return


def _doubt_of_setting_aside(outcome: Outcome, scene: Scene) -> float:
    """The doubt of an outcome that takes some of the facts for talk."""
    if outcome.is_taken:
        return 0.2
    return 1 if scene.correcting and isinstance(outcome.result, Book) else 2.5


def _try(
    topic: Topic, reading: SentenceReading, division: Division, scene: Scene
) -> Iterator[Outcome]:
    """The outcomes of one topic's guesses at a reading."""
    if not (reading.has(Role.FACT, Kind.SAY, Kind.GIVE) and reading.says_only(*topic.uses)):
        return
    try:
        for guess in topic.guess(_with_speaker(reading, scene), scene):
            yield _outcome(_enter(guess, scene.book), guess, division, topic.uses)
    except Refusal as refusal:
        yield _outcome(refusal, Guess(refusal, 0.1), division, topic.uses)


def _with_speaker(reading: SentenceReading, scene: Scene) -> SentenceReading:
    """The reading with a player for `I`. Asks who that is, if the phone is nobody's."""
    if None not in reading.players:
        return reading
    me = Term(Kind.PLAYER, scene.who("is “I”"))
    return SentenceReading(me if term.means(Term(Kind.PLAYER)) else term for term in reading)


def _enter(guess: Guess, book: Book) -> Book | Refusal:
    if isinstance(guess.entries, Refusal):
        return guess.entries
    try:
        return reduce(Book.enter, guess.entries, book) if guess.entries else Unclear("")
    except Refusal as refusal:
        return refusal


def _outcome(
    result: Book | Kind | Refusal, guess: Guess, division: Division, uses: Sequence[Label]
) -> Outcome:
    """A guess's outcome, with the words that it left over."""
    support = Support.STATED if isinstance(result, Refusal) else guess.support
    left_over = [word for word in division.left_over(uses) if word.term not in guess.uses]
    words = tuple(dict.fromkeys(word.term.said for word in left_over if word.term.said))
    is_sure = all(word.is_excused_by(support) for word in left_over)
    return Outcome(guess.doubt, result, words, is_sure, support)
