"""Choosing among all that a sentence could mean."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from companion.english.games import speech_of
from companion.english.interpreter.tidying import tidy
from companion.english.interpreter.unknown_words import named_things, question_on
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
"""How much less doubtful one outcome must be than every other, to be taken without asking."""
MOST_DOUBT = 6

_TURNS = (Kind.UNDO, Kind.REDO)
_TALK = (Kind.VETO, Kind.HEDGE, Kind.NOT, Kind.SELF_CORRECTION, Kind.AND, Kind.ME, Kind.LEAVE)
_CHAT = ("ok", "okay", "so", "um", "uh", "er", "right", "well", "now", "just", "also", "oh")
_UNSAID_I = (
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
    doubt: float
    result: Book | Kind | Refusal
    question: Unclear | None = None
    """What to ask in its place, should it be the likeliest."""


def read_as_record(log: Log, text: str) -> Action:
    """What a text does as the record's grammar, unless it is talk that only happens to fit it.

    There `a spade` is the ace, and `maybe Eve joins` seats someone called Maybe Eve.
    """
    action = enter_text(log, text)
    if some := re.search(r"\ba (club|diamond|spade|heart)\b", text):
        raise Unclear(f"Which {some[1]}?")
    entries = (line.entry for line in action.lines) if isinstance(action, Enter) else ()
    for words in (words_in(entry.name) for entry in entries if isinstance(entry, Joins)):
        [(_, reading), *_] = readings_of(words, (), speech_of(log.game).phrases)
        is_talk = reading.has(*_TALK) or any(word.plain in _CHAT for word in words)
        if len(words) > 1 and is_talk and not re.search('["“”]', text):
            raise Unclear("What is the newcomer's name? If it is all that, put it in quotes.")
    return action


def interpret(
    log: Log, sentence: str, speaker: Player | None, group_coin: Coin | None = None
) -> str:
    """What a sentence means here, in the record's grammar. Raises Unclear to ask back."""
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
    text = chosen.name.lower() if isinstance(chosen, Kind) else _written(chosen, log.book)
    try:
        log.apply(enter_text(log, text))
    except Refusal as refusal:
        raise _as_question(refusal) from None
    return text


def _outcomes(sentence: str, scene: Scene) -> Iterator[_Outcome]:
    """What comes of each reading, until those that are left are too doubtful to matter."""
    speech, words = speech_of(scene.book.game), words_in(sentence)
    readings = readings_of(words, scene.book.names, speech.phrases)
    first = next((word.plain for word in words if word.plain not in (*_CHAT, ",")), "")
    if scene.speaker is not None and first in _UNSAID_I:
        readings = [(doubt, SentenceReading((Term(Kind.ME), *terms))) for doubt, terms in readings]
    best, tried = float(MOST_DOUBT), set[SentenceReading]()
    named = named_things(words)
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
            for more, result, _ in _understand(reading, scene, speech.topics, 2 * (place < 3)):
                if isinstance(result, Refusal):
                    yield _Outcome(doubt + more, result)
                else:
                    best = min(best, doubt + more)
                    yield _Outcome(doubt + more, result, question_on(reading, doubt + more, named))


def _understand(
    reading: SentenceReading, scene: Scene, topics: Sequence[Topic], cuts: int
) -> list[_Outcome]:
    """A reading as one thing said or, failing that, as several in turn."""
    if reading.has(*_TURNS) and reading.says_only(*_TURNS):
        return [_Outcome(0, Kind.REDO if reading.has(Kind.REDO) else Kind.UNDO)]
    if None in reading.players:
        return [_Outcome(0, Unclear("Who is “I”? Say the name, or set whose phone this is."))]
    found = [outcome for topic in topics for outcome in _try(topic, reading, scene)]
    if not cuts or any(isinstance(outcome.result, Book) for outcome in found):
        return found
    places = [at for at, term in enumerate(reading) if term.kind in (Kind.PAUSE, Kind.AND)]
    for at in places if len(reading.facts) > 1 or reading.has(Kind.GIVE) else ():
        for doubt, book, _ in _understand(SentenceReading(reading[:at]), scene, topics, 0):
            if isinstance(book, Book):
                later = _understand(
                    SentenceReading(reading[at + 1 :]), scene._replace(book=book), topics, cuts - 1
                )
                found += [_Outcome(doubt + d + 0.5, r) for d, r, _ in later if isinstance(r, Book)]
    return found


def _try(topic: Topic, reading: SentenceReading, scene: Scene) -> Iterator[_Outcome]:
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
    possible = [(d, result, q) for d, result, q in outcomes if not isinstance(result, Refusal)]
    if not possible or possible[0][0] > min(outcomes[0].doubt + 2.9, MOST_DOUBT):
        refusals = (r for _, r, _ in outcomes if isinstance(r, Refusal) and str(r))
        raise _as_question(next(refusals, None) or _lost(scene))
    least, chosen, question = possible[0]
    if question:
        raise question
    for doubt, other, _ in possible[1:]:
        if doubt < least + MARGIN and _effect(other, scene.book) != _effect(chosen, scene.book):
            first, second = (cited(_said(result, scene.book)) for result in (chosen, other))
            raise Unclear(f"Is that {first}, or {second}?")
    return chosen


def _lost(scene: Scene) -> Unclear:
    first, second, *_ = scene.book.names
    return Unclear(f"What happened? Say it like “{first} has three, {second} two…”.")


def _as_question(refusal: Refusal) -> Unclear:
    if isinstance(refusal, Unclear):
        return refusal
    return Unclear(f"{str(refusal).split('. ')[0].rstrip('.')}. What should it be?")


def _new(after: Book, before: Book) -> list[Entry]:
    return [line.entry for line in after.lines_from(len(before.steps))]


def _effect(result: Book | Kind, before: Book) -> object:
    """What tells two outcomes apart. A result is known by its scores, however it is written."""
    if isinstance(result, Kind):
        return result
    return result.table.totals, [
        entry for entry in _new(result, before) if "rows" not in entry.slots
    ]


def _said(result: Book | Kind, before: Book) -> str:
    if isinstance(result, Kind):
        return result.name.lower()
    return ", ".join(say_entry(e, result.names).split(": ")[-1] for e in _new(result, before))


def _written(after: Book, before: Book) -> str:
    steps = after.steps_from(len(before.steps))
    known = [before.names, *(step.table.names for step in steps)]
    return "\n".join(
        write_entry(step.line.entry, after.game, names)
        for step, names in zip(steps, known, strict=False)
    )


def find_speaker(log: Log, name: str | None) -> Player | None:
    """The player who is called this."""
    player = by_spelling(log.table.names).get(spelling_key(name or ""))
    if name is not None and player is None:
        message = f"Nobody here is called {cited(name)}. The players are {listed(log.table.names)}."
        raise Unreadable(message, code="unknown-player")
    return player
