"""Restates a moon that was missed, and `everything but the queen`, as who took what."""

from itertools import pairwise
from typing import NamedTuple

from companion.english.games.hearts.phrases import ALL_HEARTS, BY_RANK, NEAR_MOON, OwnKind
from companion.english.topics.scene import Scene
from companion.english.words.terms import ASIDE, BUT, PAUSE, Kind, Role, SentenceReading, Term
from companion.scoring.basics.cards import HEARTS
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import QUEEN_OF_SPADES

_THINGS = (Kind.NUMBER, Kind.CARD, OwnKind.LAST_TRICK)
_FAILURES = (OwnKind.MISSED, OwnKind.BLOCKED)
_QUEEN = Term(Kind.CARD, QUEEN_OF_SPADES)
_IN_HEARTS = Term(Kind.SUIT, HEARTS)
_LESS = Term(Kind.MORE, -1)


class _Exception(NamedTuple):
    """The terms from `start` to `end` of a reading, which give a player all but some things."""

    start: int
    end: int
    things: SentenceReading
    is_of_everything: bool
    """Whether the player has the queen too, unless she is one of the things."""


def restate(reading: SentenceReading, scene: Scene) -> SentenceReading:
    """The reading with only the cards that were taken, each beside the player who took it."""
    hand = HeartsHand.narrow(scene.table.current_hand())
    reading = SentenceReading(map(_as_count, reading.with_ranks_as(BY_RANK)))
    reading = SentenceReading.joined(map(_without_giver, reading.clauses(Kind.AND)))
    reading = _with_exception(_with_fractions(reading, hand), hand)
    return _without_missed_moon(reading, hand)


def _as_count(term: Term) -> Term:
    """A heart that is named, such as `the two of hearts`, is one heart."""
    if term.kind is Kind.CARD and term.value and term.value.suit == HEARTS and " of " in term.said:
        return Term(Kind.NUMBER, 1, term.said)
    return term


def _with_fractions(reading: SentenceReading, hand: HeartsHand) -> SentenceReading:
    """The reading with a number for `half the points` or `a third of the hearts`."""
    terms, wholes = list(reading), {"points": hand.pack.slam_points, HEARTS: hand.pack.hearts}
    for at, (term, unit) in enumerate(pairwise(reading)):
        if (
            term.kind is Kind.TIMES
            and unit.value in wholes
            and reading.kind_at(at + 2) is not Kind.PLAYER
        ):
            number = term.value * wholes[unit.value]
            is_whole = number.denominator == 1 and term.value < 1
            terms[at] = Term(Kind.NUMBER, int(number), term.said) if is_whole else term
    return SentenceReading(terms)


def _without_giver(part: SentenceReading) -> SentenceReading:
    """Read `Ann dumped the queen on Ben` as `the queen to Ben`."""
    before, after = part.split_at(Kind.DUMP, Kind.GIVE)
    if before.players and after.players and after.has(Kind.CARD) and not after.has(Kind.NUMBER):
        taker = Term(Kind.PLAYER, after.players[0])
        return SentenceReading(
            (PAUSE, *before.without(Kind.PLAYER), taker, *after.without(Kind.PLAYER))
        )
    return part


def _with_exception(reading: SentenceReading, hand: HeartsHand) -> SentenceReading:
    """Spell out `everything but two hearts`, and give those two to whoever is named next."""
    if not (found := _exception_in(reading)):
        return reading
    start, end, things, is_everything = found
    is_a_miss = (
        not reading[start].is_a(OwnKind.MOON, Kind.ALL) and reading[start].value != ALL_HEARTS
    )
    if is_a_miss and SentenceReading(reading[end:]).has(Kind.NUMBER):  # The numbers say it all.
        return SentenceReading(
            (
                *reading[:start],
                Term(OwnKind.MISSED),
                *SentenceReading(reading[start:end]).only(OwnKind.MOON),
                *reading[end:],
            )
        )
    missing = sum(term.value for term in things.only(Kind.NUMBER))
    kept = [Term(Kind.NUMBER, hand.pack.hearts - missing), _IN_HEARTS]
    kept += [_QUEEN] * (is_everything and QUEEN_OF_SPADES not in things.values(Kind.CARD))
    before = SentenceReading(reading[:start]).without(OwnKind.MOON, *_FAILURES)
    later = SentenceReading(reading[end:])
    if later.kind_at(0) is OwnKind.MOON:
        later = SentenceReading(later[1:])
    if not later.has(Kind.NUMBER, Kind.REST):
        later = _given_to_next(things, later.without(OwnKind.MOON, *_FAILURES))
    return SentenceReading((*before, *kept, PAUSE, *later))


def _given_to_next(things: SentenceReading, reading: SentenceReading) -> SentenceReading:
    """The reading with things given to its first player who has none: `which went to Sue`."""
    parts = reading.clauses(Kind.AND)
    for at, part in enumerate(parts):
        if len(part.players) == 1 and not part.has(Role.RESULT, Role.DENIAL):
            before, after = part.split_at(Kind.PLAYER)
            given = (*before.without(Kind.TO), *part.only(Kind.PLAYER)[:1], *things, *after)
            return SentenceReading.joined((*parts[:at], given, *parts[at + 1 :]))
    return reading


def _exception_in(reading: SentenceReading) -> _Exception | None:
    """The first exception in a reading, if it has one."""
    has_moon = reading.has(OwnKind.MOON)
    for at, term in enumerate(reading):
        if not term.is_a(Kind.NUMBER, Kind.ALL, OwnKind.MOON, OwnKind.MISSED):
            continue
        after = reading.skip(at + 1, Kind.SUIT, Kind.UNIT)
        is_short = has_moon and any(t.means(_LESS) for t in reading[after : after + 1])
        if term.kind is Kind.NUMBER and is_short:  # `one heart short of the moon`
            return _Exception(at, after + 1, SentenceReading((term, _IN_HEARTS)), True)
        is_all_hearts = term.means(Term(Kind.NUMBER, ALL_HEARTS))
        if is_all_hearts or term.is_a(OwnKind.MOON, Kind.ALL):  # `everything but`
            first = reading.skip(after, Kind.PAUSE, Kind.NOT)
            is_exception = any(pause.means(BUT) for pause in reading[after:first])
        else:  # `missed by two hearts`
            first = reading.skip(at + 1, OwnKind.MOON) + 1
            is_exception = has_moon and term.kind is OwnKind.MISSED
            is_exception &= reading.kind_at(first - 1) is Kind.FROM
        end = reading.skip(first, *_THINGS, Kind.SUIT, Kind.UNIT, Kind.AND)
        end -= reading.kind_at(end - 1) is Kind.AND
        things = SentenceReading(reading[first:end])
        if is_exception and things.has(*_THINGS):
            is_of_hearts = is_all_hearts or (term.kind is Kind.ALL and things.has(Kind.SUIT))
            return _Exception(at, end, things, not is_of_hearts)
    return None


def _without_missed_moon(reading: SentenceReading, hand: HeartsHand) -> SentenceReading:
    """Set aside the words about a moon that was missed, and leave its player the rest."""
    parts = reading.clauses(Kind.AND)
    numbers = {*reading.values(Kind.NUMBER)} - {0, ALL_HEARTS, hand.pack.hearts}
    numbers -= {hand.pack.slam_points, -hand.pack.slam_points}
    is_missed = reading.has(*_FAILURES) or bool(numbers and reading.has(Kind.UNKNOWN, Role.DENIAL))
    is_missed |= any(part.has(OwnKind.MOON) and part.has(Role.DENIAL) for part in parts)
    if not (is_missed and reading.has(OwnKind.MOON, *_FAILURES)):
        return reading
    shooter = _shooter(reading)
    rest = (PAUSE, *shooter, Term(Kind.REST, NEAR_MOON)) if shooter else ()
    return SentenceReading.joined((*map(_without_attempt, parts), rest))


def _shooter(reading: SentenceReading) -> tuple[Term, ...]:
    """Who tried for the moon, if the reading says. In `Ann stopped the moon`, it is not Ann."""
    if not reading.has(OwnKind.MOON):
        return ()
    before, _ = reading.clause_with(OwnKind.MOON).split_at(OwnKind.MOON)
    if before.has(OwnKind.BLOCKED):
        return before.split_at(OwnKind.BLOCKED)[1].only(Kind.PLAYER)[:1]
    return before.only(Kind.PLAYER)[-1:]


def _without_attempt(part: SentenceReading) -> SentenceReading:
    """A part of a clause, with its words about the attempt made into an aside."""
    places = [at for at, term in enumerate(part) if term.is_a(OwnKind.MOON, *_FAILURES)]
    if not places:
        return part
    start, end = places[0], places[-1] + 1
    before, after = SentenceReading(part[:start]), SentenceReading(part[end:])
    if part[start].kind is OwnKind.BLOCKED and before.players and not before.has(Role.RESULT):
        unknown = SentenceReading(part[start:end]).only(Kind.UNKNOWN)
        return SentenceReading((*before, *unknown, *after))  # `Ann stopped Ben's moon with one`
    start = start if before.has(Role.RESULT) else 0
    if not after.has(Role.RESULT):
        end = len(part) - part[-1].is_a(Kind.PAUSE, Kind.AND)
    attempt = SentenceReading(part[start:end]).without(OwnKind.MOON, *_FAILURES, Role.DENIAL)
    if after.player_after(Kind.FROM) is not None:  # `stopped by Ann`
        attempt = SentenceReading((*after.only(Kind.PLAYER), *attempt.without(Kind.PLAYER)))
    rest = (*part.only(Kind.SUPPOSE), *part[end:]) if after.has(Role.RESULT) else part[end:]
    return SentenceReading((*part[:start], PAUSE, *attempt, ASIDE, PAUSE, *rest))
