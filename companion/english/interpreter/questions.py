"""Picks the one sure meaning among a sentence's outcomes, or makes the question to ask."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.english.interpreter.outcomes import (
    FAR_FETCHED,
    MARGIN,
    MOST_DOUBT,
    Outcome,
    Readings,
    outcomes_of,
)
from companion.english.topics.scene import (
    Choice,
    MissingFact,
    PartialResult,
    Scene,
    Support,
    Unclear,
)
from companion.english.words.terms import Kind, SentenceReading
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.words import cited, listed
from companion.scoring.log.book import Book
from companion.scoring.notation.writer import write_entry
from companion.scoring.table.entry import Result
from companion.scoring.table.hand import Hand

MOST_CHOICES = 10
_WHICH = "Which did you mean?"
_IS_RIGHT = "Is this right?"
_MOST_WORDS_CITED = 3


class Meaning(NamedTuple):
    """One thing that a sentence may mean, and the reading in which it means that."""

    choice: Choice
    result: Hand | None
    """The hand, if the meaning is that hand's result."""
    reading: SentenceReading


class Finding(NamedTuple):
    """What a sentence comes to in one scene. With no message, its one meaning is sure."""

    meanings: Sequence[Meaning]
    message: str = ""
    left_over: Sequence[str] = ()
    part: PartialResult | None = None

    def as_error(self) -> Unclear:
        """The question to ask, or with no meanings the reason why there is none."""
        choices = [meaning.choice for meaning in self.meanings][:MOST_CHOICES]
        return Unclear(self.message, self.part, choices=choices, left_over=self.left_over)


def find(readings: Readings, scene: Scene) -> Finding:
    """What the readings of a sentence come to."""
    outcomes = outcomes_of(readings, scene)
    refusals = (o for o in outcomes if isinstance(o.result, Refusal) and str(o.result))
    refused = min(
        refusals, key=lambda o: o.doubt - 0.2 * isinstance(o.result, MissingFact), default=None
    )
    close = _close_to_best(outcomes, scene)
    if close and not (refused and _is_better_question(refused, close[0])):
        best = close[0]
        meanings = [_meaning(o, scene) for o in (*_likelier_answers(refused, close, scene), *close)]
        if len(meanings) > 1:
            return Finding(meanings, _WHICH, best.left_over)
        if not best.is_sure and best.left_over:
            question = f"Is this right, leaving out {_quoted(best.left_over)}?"
            return Finding(meanings, question, best.left_over)
        return Finding(meanings, "" if best.is_sure else _IS_RIGHT, best.left_over)
    if refused:
        return _question_about(refused, scene)
    unknown = [term.said for term in readings[0][1].only(Kind.UNKNOWN)]
    example = f"{scene.book.names[0]} has three, {scene.book.names[1]} two…"
    return Finding([], f"Say the whole of what happened, like {cited(example)}.", unknown)


def _is_better_question(refused: Outcome, possible: Outcome) -> bool:
    """Whether a reading that lacks a fact is clearly likelier than the best that lacks none."""
    if isinstance(refused.result, MissingFact) and not possible.is_sure:
        return refused.doubt + MARGIN < possible.doubt
    return refused.doubt + FAR_FETCHED < possible.doubt


def _likelier_answers(
    refused: Outcome | None, close: Sequence[Outcome], scene: Scene
) -> list[Outcome]:
    """What else a reading may mean, if it only lacks a fact and is likelier than a sure outcome.

    Otherwise a worse reading would win just because it has nothing to ask.
    """
    if not (refused and close[0].is_sure and refused.doubt < close[0].doubt) or refused.left_over:
        return []
    if not (isinstance(refused.result, MissingFact) and len(refused.result.answers) > 1):
        return []
    known = [_effect(outcome.result, scene.book) for outcome in close]
    answered = dict(_answered(refused.result, refused.reading, scene))
    return [outcome for effect, (_, outcome) in answered.items() if effect not in known]


def _close_to_best(outcomes: Sequence[Outcome], scene: Scene) -> list[Outcome]:
    """The possible outcomes that are nearly as likely as the best, with distinct effects."""
    possible = [o for o in outcomes if not isinstance(o.result, Refusal) and o.doubt <= MOST_DOUBT]
    distinct = dict[object, Outcome]()
    for outcome in (o for o in possible if o.doubt < possible[0].doubt + MARGIN):
        known = distinct.setdefault(effect := _effect(outcome.result, scene.book), outcome)
        if outcome.is_sure and not known.is_sure:
            distinct[effect] = outcome
    # A result that is said in full, with no word left over, beats rivals that are not sure.
    close = list(distinct.values())
    if any(o.is_sure and o.support >= Support.STATED and not o.left_over for o in close):
        return [outcome for outcome in close if outcome.is_sure]
    return close


def _question_about(outcome: Outcome, scene: Scene) -> Finding:
    """The question that a refused outcome raises, with each answer that the rules accept."""
    refusal = outcome.result
    if isinstance(refusal, MissingFact):
        answered = dict(_answered(refusal, outcome.reading, scene))
        if answered:
            left_over = next(iter(answered.values()))[1].left_over
            meanings = [_meaning(found, scene, label) for label, found in answered.values()]
            unlabelled = _WHICH if meanings[1:] else _IS_RIGHT
            question = refusal.question if meanings[0].choice.label else unlabelled
            return Finding(meanings, question, left_over, refusal.part)
    if outcome.left_over and not outcome.is_sure:
        return Finding(
            [], f"The app could not use {_quoted(outcome.left_over)}.", outcome.left_over
        )
    part = (
        refusal.part
        if isinstance(refusal, Unclear) and outcome.reading.has(Kind.PLAYER, Kind.ME)
        else None
    )
    return Finding([], first_sentence(refusal), outcome.left_over, part)


def first_sentence(refusal: object) -> str:
    """A refusal's reason, without the remedy, which is worded for the keypad or the record."""
    return f"{str(refusal).split('. ')[0].rstrip('.')}."


def _answered(
    missing: MissingFact, reading: SentenceReading, scene: Scene
) -> Iterator[tuple[object, tuple[str, Outcome]]]:
    """Try a reading with each answer. Yields the effect, label and outcome of each that works."""
    for label, answer in missing.answers.items():
        tried = scene._replace(answers={**scene.answers, missing.question: answer})
        outcomes = outcomes_of([(0, reading)], tried)
        close = _close_to_best(outcomes, scene)
        if len(close) == 1 and close[0].doubt < outcomes[0].doubt + 2 * MARGIN:
            yield _effect(close[0].result, scene.book), (label, close[0])
        elif outcomes and outcomes[0].doubt < 2 * MARGIN and not scene.answers:
            more = outcomes[0].result  # Two short questions are asked as one.
            if (
                isinstance(more, MissingFact)
                and len(missing.answers) * len(more.answers) <= MOST_CHOICES
            ):
                for effect, (_, outcome) in _answered(more, reading, tried):
                    yield effect, ("", outcome)


def _quoted(words: Sequence[str]) -> str:
    if len(words) > _MOST_WORDS_CITED:
        return "the marked words"
    return listed(map(cited, words))


def _effect(result: Book | Kind | Refusal, before: Book) -> object:
    """A value for comparing outcomes. Results with equal scores compare equal, however written."""
    if not isinstance(result, Book):
        return result
    entries = (line.entry for line in result.lines_from(len(before.steps)))
    return result.table.totals, tuple(repr(e) for e in entries if not isinstance(e, Result))


def _meaning(outcome: Outcome, scene: Scene, label: str = "") -> Meaning:
    """A possible outcome, in the record's grammar."""
    after = outcome.result
    if not isinstance(after, Book):
        return Meaning(
            Choice("redo" if after is Kind.REDO else "undo", label), None, outcome.reading
        )
    steps = after.steps_from(len(scene.book.steps))
    known = [scene.book.names, *(step.table.names for step in steps)]
    entries = "\n".join(
        write_entry(step.line.entry, after.game, names)
        for step, names in zip(steps, known, strict=False)
    )
    result = next((s.table.latest_hand() for s in steps if isinstance(s.line.entry, Result)), None)
    return Meaning(
        Choice(entries, label, scene.correcting.number if scene.correcting else None),
        result,
        outcome.reading,
    )
