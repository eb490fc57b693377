"""Restates a correction as plain shares, and finds the hand that a result is for."""

from collections.abc import Mapping

from companion.english.topics.scene import Scene, Unclear
from companion.english.words.phrases import ADDED, HAND_BEFORE_LAST, Comparison
from companion.english.words.terms import ASIDE, PAUSE, Kind, Role, SentenceReading, Term
from companion.scoring.basics.names import Player


def without_hand_number(reading: SentenceReading, scene: Scene) -> SentenceReading:
    """The reading without words such as `hand 3`. Refuses any but the hand that is being scored."""
    while reading.has(Kind.HAND):
        (before, after), which = reading.split_at(Kind.HAND), reading.values(Kind.HAND)[0]
        number = scene.table.current_number
        if which is None and after and after[0].means(Term(Kind.NUMBER, number)):
            after = SentenceReading(after[1:])
        elif which is None or (which == HAND_BEFORE_LAST and not scene.correcting):
            raise Unclear(f"The hand being played is hand {number}.")
        reading = SentenceReading(before + after)
    return reading


def restate(reading: SentenceReading, recorded: Mapping[Player, int]) -> SentenceReading:
    """A correction as plain shares, given each player's `recorded` number.

    So `swap Ann and Ben`, `change Ann from 3 to 4` and `one of Ann's was Ben's` name new numbers.
    """
    reading = SentenceReading(ASIDE if t.is_a(Kind.UNDO, Kind.REDO) else t for t in reading)
    players, numbers = [p for p in reading.players if p in recorded], reading.values(Kind.NUMBER)
    talk = (*reading.only(Kind.UNKNOWN, Kind.SUPPOSE), ASIDE, PAUSE)
    unit = reading.only(Kind.SUIT)[:1]
    if reading.has(Kind.SWAP) and len(players) == 2 and not reading.has(Role.PRIZE):
        one, other = players
        if {*numbers} <= {recorded[one], recorded[other]} and not reading.has(Kind.NOT):
            return _shares({one: recorded[other], other: recorded[one]}, unit, talk)
    if moved := _moved(reading, players):
        giver, taker, count = moved
        return _shares({giver: recorded[giver] - count, taker: recorded[taker] + count}, unit, talk)
    parts = map(_as_change, reading.without(Kind.SWAP).clauses(Kind.AND))
    return _with_new_numbers(SentenceReading.joined(parts), recorded)


def _as_change(part: SentenceReading) -> SentenceReading:
    """Read `add two to Ben` as `Ben two more`, and `take one off Ann` as `Ann one less`."""
    numbers, is_taken = part.values(Kind.NUMBER), part.player_after(Kind.FROM) is not None
    if not (
        len(numbers) == len(part.players) == 1 and (is_taken or ADDED in part.values(Kind.GIVE))
    ):
        return part
    change = Term(Kind.COMPARED, Comparison(more=-numbers[0] if is_taken else numbers[0]))
    return SentenceReading(
        (*part.only(Kind.PLAYER, Kind.UNKNOWN), change, *part.only(Kind.SUIT), PAUSE)
    )


def _shares(
    numbers: Mapping[Player, int], unit: tuple[Term, ...], talk: tuple[Term, ...]
) -> SentenceReading:
    shares = (
        (Term(Kind.PLAYER, p), Term(Kind.NUMBER, n), *unit, PAUSE) for p, n in numbers.items()
    )
    return SentenceReading.joined((talk, *shares))


def _moved(reading: SentenceReading, players: list[Player]) -> tuple[Player, Player, int] | None:
    """Who gives how many to whom, in `move two from Ann to Ben` or `one of Ann's was Ben's`."""
    before, after = reading.split_at(Kind.NUMBER)
    if len(players) != 2 or before.players or after.has(Role.RESULT, Kind.EACH, Kind.RANK):
        return None
    if not reading.has(Kind.NUMBER) or after.player_after(Kind.AND) is not None:
        return None
    giver = after.player_after(Kind.FROM)
    if giver is None and after.player_after(Kind.TO) == players[0]:
        return None
    giver = players[0] if giver is None else giver
    return giver, next(p for p in players if p != giver), reading.values(Kind.NUMBER)[0]


def _with_new_numbers(reading: SentenceReading, recorded: Mapping[Player, int]) -> SentenceReading:
    """The reading without the old numbers that it quotes, and with `one more` worked out."""
    is_name_first = bool(reading.split_at(Kind.NUMBER)[0].players)
    terms, old = list[Term](), None
    for at, term in enumerate(reading):
        old = recorded.get(term.value) if term.kind is Kind.PLAYER else old
        if old is not None and term.kind is Kind.COMPARED and not term.value.players:
            more = term.value.more
            terms.append(Term(Kind.NUMBER, old + more, term.said) if more else term)
        elif not (
            is_name_first and term.means(Term(Kind.NUMBER, old)) and _has_another(reading, at)
        ):
            terms.append(term)
    return SentenceReading(terms)


def _has_another(reading: SentenceReading, at: int) -> bool:
    """Whether the player who is named before a number is also given a different one."""
    owner = SentenceReading(reading[:at]).only(Kind.PLAYER)[-1]
    shares = (
        SentenceReading(reading[i + 1 :]) for i, term in enumerate(reading) if term.means(owner)
    )
    numbers = {n for share in shares for n in share.split_at(Kind.PLAYER)[0].values(Kind.NUMBER)}
    return len(numbers) > 1
