"""Tries each reading of a sentence as each topic, and picks one meaning or asks a question."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from companion.english.games import speech_of
from companion.english.interpreter.tidying import tidy
from companion.english.interpreter.unknown_words import proper_nouns, unknown_word_question
from companion.english.topics.scene import Guess, Scene, Topic, Unclear
from companion.english.words.readings import readings_of
from companion.english.words.splitting import words_in
from companion.english.words.terms import Kind, SentenceReading, Term
from companion.scoring.basics.errors import OverLimit, Refusal, Unreadable
from companion.scoring.basics.names import Player, by_spelling, spelling_key
from companion.scoring.basics.words import cited, listed
from companion.scoring.entries.seats import Joins
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.book import Book
from companion.scoring.log.decisions import enter_text
from companion.scoring.log.fold import Log
from companion.scoring.money.coin import Coin
from companion.scoring.notation.writer import say_entry, write_entry
from companion.scoring.table.entry import Entry

LONGEST_SENTENCE = 300
MARGIN = 0.75
"""The best outcome is chosen without asking only if all others have this much more doubt."""
MOST_DOUBT = 6

_UNDO_OR_REDO = (Kind.UNDO, Kind.REDO)
_NOT_NAMES = (Kind.VETO, Kind.HEDGE, Kind.NOT, Kind.SELF_CORRECTION, Kind.AND, Kind.ME, Kind.LEAVE)
_OPENERS = ("ok", "okay", "so", "um", "uh", "er", "right", "well", "now", "just", "also", "oh")
# A sentence that starts with one of these words is about the speaker: `got five`.
_IMPLIES_I = (
    "got",
    "took",
    "paid",
    "gave",
    "played",
    "shot",
    "went",
    "claiming",
    "leaving",
    "received",
    "pd",
    "led",
    "handed",
    "forgot",
    "missed",
    "had",
    "out",
    "only",
)


class _Outcome(NamedTuple):
    """The result of one guess: the book after its entries, an undo or redo, or a refusal."""

    doubt: float
    result: Book | Kind | Refusal
    question: Unclear | None = None
    """A question to ask instead of accepting this outcome, if it turns out to be the best."""


def read_as_record(log: Log, text: str) -> Action:
    """The action for a text in the record's grammar. Raises `Unclear` if it fits only by chance.

    In that grammar, `a spade` is the ace, and `maybe Eve joins` seats someone called Maybe Eve.
    """
    action = enter_text(log, text)
    if some := re.search(r"\ba (club|diamond|spade|heart)\b", text):
        raise Unclear(f"Which {some[1]}?")
    entries = (line.entry for line in action.lines) if isinstance(action, Enter) else ()
    phrases, _ = speech_of(log.game)
    for words in (words_in(entry.name) for entry in entries if isinstance(entry, Joins)):
        [(_, reading), *_] = readings_of(words, (), phrases)
        is_talk = reading.has(*_NOT_NAMES) or any(word.plain in _OPENERS for word in words)
        if len(words) > 1 and is_talk and not re.search('["“”]', text):
            raise Unclear("What is the newcomer's name? If it is all that, put it in quotes.")
    return action


def interpret(
    log: Log, sentence: str, speaker: Player | None, group_coin: Coin | None = None
) -> str:
    """Translate a sentence into the record's grammar. Raises `Unclear` with a question to ask."""
    if len(sentence) > LONGEST_SENTENCE:
        raise OverLimit(f"A sentence has at most {LONGEST_SENTENCE} characters. Say it in parts.")
    try:
        log.apply(read_as_record(log, sentence))
    except Refusal:
        pass
    else:
        return sentence.strip()
    scene = Scene(log.book, speaker, group_coin)
    outcomes = sorted(_outcomes(sentence, scene), key=lambda outcome: outcome.doubt)
    chosen = _choose(outcomes, scene)
    text = chosen.name.lower() if isinstance(chosen, Kind) else _as_record(chosen, log.book)
    try:
        log.apply(enter_text(log, text))
    except Refusal as refusal:
        raise _as_question(refusal) from None
    return text


def _outcomes(sentence: str, scene: Scene) -> Iterator[_Outcome]:
    """The outcomes of each reading in turn, until the readings left are too doubtful to win."""
    phrases, topics = speech_of(scene.book.game)
    words = words_in(sentence)
    readings = readings_of(words, scene.book.names, phrases)
    first = next((word.plain for word in words if word.plain not in (*_OPENERS, ",")), "")
    if scene.speaker is not None and first in _IMPLIES_I:
        readings = [(doubt, SentenceReading((Term(Kind.ME), *terms))) for doubt, terms in readings]
    best, tried = float(MOST_DOUBT), set[SentenceReading]()
    proper = proper_nouns(words)
    for place, (doubt, spoken) in enumerate(readings):
        if doubt > best + MARGIN:
            return
        try:
            reading = tidy(spoken, scene)
        except Unclear as question:
            yield _Outcome(doubt, question)
            continue
        if reading not in tried:
            tried.add(reading)
            for more, result, _ in _understand(reading, scene, topics, 2 * (place < 3)):
                if isinstance(result, Refusal):
                    yield _Outcome(doubt + more, result)
                else:
                    best = min(best, doubt + more)
                    ask_first = unknown_word_question(reading, doubt + more, proper)
                    yield _Outcome(doubt + more, result, ask_first)


def _understand(
    reading: SentenceReading, scene: Scene, topics: Sequence[Topic], cuts: int
) -> list[_Outcome]:
    """The outcomes of a reading as one statement, or else cut into several at most `cuts` times."""
    if reading.has(*_UNDO_OR_REDO) and reading.says_only(*_UNDO_OR_REDO):
        return [_Outcome(0, Kind.REDO if reading.has(Kind.REDO) else Kind.UNDO)]
    if None in reading.players:
        return [_Outcome(0, Unclear("Who is “I”? Say the name, or set whose phone this is."))]
    found = [outcome for topic in topics for outcome in _try_topic(topic, reading, scene)]
    if not cuts or any(isinstance(outcome.result, Book) for outcome in found):
        return found
    places = [at for at, term in enumerate(reading) if term.kind in (Kind.PAUSE, Kind.AND)]
    for at in places if len(reading.facts) > 1 or reading.has(Kind.GIVE) else ():
        for doubt, book, _ in _understand(SentenceReading(reading[:at]), scene, topics, 0):
            if isinstance(book, Book):
                rest = SentenceReading(reading[at + 1 :])
                later = _understand(rest, scene._replace(book=book), topics, cuts - 1)
                found += [_Outcome(doubt + d + 0.5, r) for d, r, _ in later if isinstance(r, Book)]
    return found


def _try_topic(topic: Topic, reading: SentenceReading, scene: Scene) -> Iterator[_Outcome]:
    try:
        for guess in topic(reading, scene):
            yield _Outcome(guess.doubt, _enter(guess, scene.book))
    except Refusal as refusal:
        yield _Outcome(0.1, refusal)


def _enter(guess: Guess, book: Book) -> Book | Refusal:
    try:
        if isinstance(guess.entries, Unclear):
            return guess.entries
        return reduce(Book.enter, guess.entries, book) if guess.entries else Unclear("")
    except Refusal as refusal:
        return refusal


def _choose(outcomes: list[_Outcome], scene: Scene) -> Book | Kind:
    """The best of the sorted outcomes. Raises `Unclear` if none is possible or two are close."""
    possible = [(d, result, q) for d, result, q in outcomes if not isinstance(result, Refusal)]
    if not possible or possible[0][0] > min(outcomes[0].doubt + 2.9, MOST_DOUBT):
        refusals = (r for _, r, _ in outcomes if isinstance(r, Refusal) and str(r))
        example = f"{scene.book.names[0]} has three, {scene.book.names[1]} two…"
        raise _as_question(next(refusals, Unclear(f"What happened? Say it like “{example}”.")))
    least, chosen, question = possible[0]
    if question:
        raise question
    for doubt, other, _ in possible[1:]:
        if doubt < least + MARGIN and _effect(other, scene.book) != _effect(chosen, scene.book):
            first, second = (cited(_in_words(result, scene.book)) for result in (chosen, other))
            raise Unclear(f"Is that {first}, or {second}?")
    return chosen


def _as_question(refusal: Refusal) -> Unclear:
    if isinstance(refusal, Unclear):
        return refusal
    return Unclear(f"{str(refusal).split('. ')[0].rstrip('.')}. What should it be?")


def _new_entries(after: Book, before: Book) -> list[Entry]:
    return [line.entry for line in after.lines_from(len(before.steps))]


def _effect(result: Book | Kind, before: Book) -> object:
    """A value for comparing outcomes. Results with equal scores compare equal, however written."""
    if isinstance(result, Kind):
        return result
    not_results = [entry for entry in _new_entries(result, before) if "rows" not in entry.slots]
    return result.table.totals, not_results


def _in_words(result: Book | Kind, before: Book) -> str:
    if isinstance(result, Kind):
        return result.name.lower()
    said = (say_entry(e, result.names).split(": ")[-1] for e in _new_entries(result, before))
    return ", ".join(said)


def _as_record(after: Book, before: Book) -> str:
    steps = after.steps_from(len(before.steps))
    known = [before.names, *(step.table.names for step in steps)]
    return "\n".join(
        write_entry(step.line.entry, after.game, names)
        for step, names in zip(steps, known, strict=False)
    )


def find_speaker(log: Log, name: str | None) -> Player | None:
    """The player with this name, or None if no name is given. An unknown name is refused."""
    player = by_spelling(log.table.names).get(spelling_key(name or ""))
    if name is not None and player is None:
        message = f"Nobody here is called {cited(name)}. The players are {listed(log.table.names)}."
        raise Unreadable(message, code="unknown-player")
    return player
