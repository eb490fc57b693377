"""Gives the entries that a sentence surely means, or else the question to ask about it."""

import re

from companion.english.games import speech_of
from companion.english.interpreter.corrections import with_corrections
from companion.english.interpreter.outcomes import Readings
from companion.english.interpreter.questions import Finding, Meaning, find, first_sentence
from companion.english.topics.scene import Scene, Unclear
from companion.english.words.readings import readings_of
from companion.english.words.splitting import words_in
from companion.english.words.terms import Kind, Role, SentenceReading, Term
from companion.scoring.basics.errors import OverLimit, Refusal, Unreadable
from companion.scoring.basics.names import Player, by_spelling, spelling_key
from companion.scoring.basics.words import cited, listed
from companion.scoring.entries.seats import Joins
from companion.scoring.groups.debts import MoneyAtTable
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter_text
from companion.scoring.log.fold import Log

LONGEST_SENTENCE = 300

_NOT_NAMES = (Role.DENIAL, Kind.VETO, Kind.SELF_CORRECTION, Kind.AND, Kind.ME, Kind.LEAVE)
_OPENERS = ("ok", "okay", "so", "um", "uh", "er", "right", "well", "now", "just", "also", "oh")
_IMPLIES_I = re.compile(
    "got|took|paid|gave|played|shot|went|claiming|leaving|received|pd|led|handed|forgot|missed|had"
    "|out|only|squared|settled|sent|transferred|venmoed|slid|slipped|bunged|blocked|stopped"
)
"""A sentence that starts with one of these words is about the speaker: `got five`."""


def read_as_record(log: Log, text: str) -> Action:
    """The action for a text in the record's grammar. Raises `Unclear` if it fits only by chance.

    In that grammar, `a spade` is the ace, and `maybe Eve joins` seats someone called Maybe Eve.
    """
    action = enter_text(log, text)
    if some := re.search(r"\ba (club|diamond|spade|heart)\b", text):
        raise Unclear(f"Say which {some[1]} it was.")
    if isinstance(action, Enter) and not action.lines:
        raise Unclear("Say what happened in that hand.")
    entries = (line.entry for line in action.lines) if isinstance(action, Enter) else ()
    phrases = speech_of(log.game).phrases
    for words in (words_in(entry.name) for entry in entries if isinstance(entry, Joins)):
        [(_, reading), *_] = readings_of(words, (), phrases)
        is_talk = reading.has(*_NOT_NAMES) or any(word.plain in _OPENERS for word in words)
        if len(words) > 1 and is_talk and not re.search('["“”]', text):
            raise Unclear("If all that is the newcomer's name, put it in quotes.")
    return action


def interpret(
    log: Log, sentence: str, speaker: Player | None, in_group: MoneyAtTable | None = None
) -> str:
    """Translate a sentence into the record's grammar. Raises `Unclear` unless that is sure."""
    if len(sentence) > LONGEST_SENTENCE:
        raise OverLimit(f"A sentence has at most {LONGEST_SENTENCE} characters. Say it in parts.")
    try:
        log.apply(read_as_record(log, sentence))
    except Refusal:
        pass
    else:
        return sentence.strip()
    scene = Scene(log.book, speaker, in_group)
    readings = _readings(sentence, scene)
    finding = with_corrections(_checked(find(readings, scene), log), readings, scene)
    if finding.message:
        raise finding.as_error()
    return finding.meanings[0].choice.entries


def _readings(sentence: str, scene: Scene) -> Readings:
    words = words_in(sentence)
    readings = readings_of(words, scene.book.names, speech_of(scene.book.game).phrases)
    first = next((word.plain for word in words if word.plain not in (*_OPENERS, ",")), "")
    if scene.speaker is not None and _IMPLIES_I.fullmatch(first):
        return [(doubt, SentenceReading((Term(Kind.ME), *terms))) for doubt, terms in readings]
    return readings


def _checked(finding: Finding, log: Log) -> Finding:
    """The finding with only the meanings that the log accepts. It may have nothing to undo."""
    meanings, reason = list[Meaning](), finding.message
    for meaning in finding.meanings:
        try:
            log.apply(enter_text(log, meaning.choice.entries))
            meanings.append(meaning)
        except Refusal as refusal:
            reason = first_sentence(refusal)
    return finding._replace(meanings=meanings, message=finding.message if meanings else reason)


def find_speaker(log: Log, name: str | None) -> Player | None:
    """The player with this name, or None if no name is given. An unknown name is refused."""
    player = by_spelling(log.table.names).get(spelling_key(name or ""))
    if name is not None and player is None:
        message = f"Nobody here is called {cited(name)}. The players are {listed(log.table.names)}."
        raise Unreadable(message, code="unknown-player")
    return player
