"""Decides whether a sentence may correct a recorded hand, and if so makes that the first choice."""

from collections.abc import Mapping, Sequence

from companion.english.games import speech_of
from companion.english.interpreter.outcomes import Readings
from companion.english.interpreter.questions import Finding, Meaning, find, first_sentence
from companion.english.interpreter.self_corrections import SLIP
from companion.english.interpreter.tidying import tidy
from companion.english.topics.scene import Scene
from companion.english.words.phrases import HAND_BEFORE_LAST, Sign
from companion.english.words.terms import Kind, Role, SentenceReading, Term
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.log.drafts import OldHand
from companion.scoring.table.hand import Hand

_CORRECTION_KINDS = (Role.RESULT, Kind.RANK, Kind.HAND, Kind.SWAP, Kind.UNDO, Kind.REDO)


def with_corrections(new: Finding, readings: Readings, scene: Scene) -> Finding:
    """What a sentence comes to, given what it would come to if it said something `new`."""
    last = scene.table.last_finished
    whole = [meaning for meaning in new.meanings if not meaning.choice.label]
    results = [meaning for meaning in whole if meaning.result]
    if last is None or (whole and not results and not new.message):
        return new
    _, reading = next(tidy(whole[0].reading if whole else readings[0][1], scene))
    number = _hand_named(reading, last)
    if number == scene.table.current_number:
        return new
    sign = _sign_in(reading) if number is None else Sign.SURE
    if sign <= Sign.SLIGHT and results:
        # A word that is left over may be an unknown way to say `correction`.
        recorded, said = _numbers(last, scene), [_numbers(m.result, scene) for m in results]
        sign = Sign.SLIGHT if any(_is_a_swap(numbers, recorded) for numbers in said) else sign
        is_alike = any(_are_alike(numbers, recorded) for numbers in said)
        if not (is_alike and (new.left_over or sign is Sign.SLIGHT)):
            return new
    elif sign is Sign.NONE:
        return new
    try:
        old = OldHand(scene.book, last.number if number is None else number)
    except Refusal as refusal:
        return Finding([], first_sentence(refusal))
    found = find(readings, scene._replace(book=scene.book.rewind(old.start), correcting=old.hand))
    if not (results or found.meanings or reading.says_only(*_CORRECTION_KINDS)):
        return new._replace(part=None)  # It is about something else, such as a fine.
    if sign is Sign.SLIGHT and not (results or SLIP in reading or len(found.meanings) == 1):
        return new
    return _ask(new, results, found, sign, old.hand, scene)


def _ask(
    new: Finding, results: Sequence[Meaning], old: Finding, sign: Sign, recorded: Hand, scene: Scene
) -> Finding:
    """The question about a sentence that was read both as `new`, and as correcting a hand."""
    fixes = [meaning for meaning in old.meanings if meaning.result]
    numbers = _numbers(recorded, scene)
    # A fix of several lines gives more than numbers, such as who played a special card.
    changes = [f for f in fixes if _numbers(f.result, scene) != numbers or "\n" in f.choice.entries]
    if changes:
        also = results if sign < Sign.SURE else []
        question = f"Does that correct hand {recorded.number}"
        question += ", or is it a new hand?" if also else "?"
        is_open = changes[1:] or changes[0].choice.label
        return Finding([*changes, *also], old.message if is_open else question, old.left_over)
    if sign is Sign.SLIGHT:
        return new
    if new.meanings and sign < Sign.SURE:
        return new._replace(message=new.message or "Is this a new hand?", part=None)
    if fixes:
        return Finding([], f"That leaves hand {recorded.number} as it is.", old.left_over)
    return Finding(
        [], "Say what the result should be." if old.meanings else old.message, old.left_over
    )


def _sign_in(reading: SentenceReading) -> Sign:
    """How strongly the words of a tidied reading say that it is a correction."""
    signs = [Sign.NONE]
    for part in reading.clauses():
        # Among words that are not understood, `wrong` or `swap` may be about anything.
        most = Sign.LIKELY if part.has(Kind.UNKNOWN) else Sign.SURE
        signs += [min(sign, most) for sign in part.values(Kind.CORRECTION)]
        signs += [most] * part.has(Kind.SWAP, Kind.UNDO, Kind.REDO)
        signs += [Sign(most - 1)] * part.has(Kind.EARLIER)
        signs += [Sign.SLIGHT] * part.has(Kind.HAND)
    return max(signs)


def _hand_named(reading: SentenceReading, last: Hand) -> int | None:
    """The number of the hand that a reading names, other than as `the last hand`."""
    if HAND_BEFORE_LAST in reading.values(Kind.HAND):
        return last.number - 1
    places = (at for at, term in enumerate(reading) if term.means(Term(Kind.HAND)))
    return next(
        (reading[at + 1].value for at in places if reading.kind_at(at + 1) is Kind.NUMBER), None
    )


def _numbers(hand: Hand | None, scene: Scene) -> Mapping[Player, int]:
    return speech_of(scene.book.game).numbers_in(hand, SentenceReading()) if hand else {}


def _is_a_swap(one: Mapping[Player, int], other: Mapping[Player, int]) -> bool:
    """Whether two results differ only in that two players who scored have each other's number."""
    changes = [(n, other.get(player)) for player, n in one.items() if n != other.get(player)]
    return len(changes) == 2 and changes[0] == changes[1][::-1] and all(changes[0])


def _are_alike(one: Mapping[Player, int], other: Mapping[Player, int]) -> bool:
    """Whether one result's numbers could be the other's with a slip put right."""
    changes = [abs(n - other.get(player, 0)) for player, n in one.items() if n != other.get(player)]
    if sum(one.values()) != sum(other.values()):
        return len(changes) <= 1 or sum(changes) <= 2
    is_shuffled = sorted(one.values()) == sorted(other.values())
    return is_shuffled or len(changes) <= 2 or sum(changes) <= 4
