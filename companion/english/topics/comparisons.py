"""Reads amounts that are given by other amounts: `two less than Ben`, `half as many as Cat`."""

from collections.abc import Iterator
from fractions import Fraction

from companion.english.words.phrases import HUNDREDTHS, Comparison
from companion.english.words.terms import PAUSE, PEOPLE, Kind, Role, SentenceReading, Term
from companion.scoring.basics.names import Player

_UNITS = (Kind.UNIT, Kind.SUIT)


def with_comparisons(reading: SentenceReading) -> SentenceReading:
    """The reading with the words of each comparison made into one `COMPARED` term."""
    if not reading.has(Kind.MORE, Kind.TIMES, Kind.THAN):
        return reading
    terms, at = list[Term](), 0
    while at < len(reading):
        if found := _comparison_at(reading, at):
            comparison, end = found
            said = " ".join(term.said for term in reading[at:end] if term.said)
            terms += _placed(Term(Kind.COMPARED, comparison, said), SentenceReading(terms))
            at = end
        else:
            terms.append(reading[at])
            at += 1
    return SentenceReading(terms)


def _comparison_at(reading: SentenceReading, at: int) -> tuple[Comparison, int] | None:
    """The comparison that begins at this index, if any does, and the index after it."""
    kind, value, _ = reading[at]
    after = reading.skip(at + 1, *_UNITS)
    is_money = any(term.value == HUNDREDTHS for term in reading[at + 1 : after])
    if kind is Kind.NUMBER and not is_money and reading.kind_at(after) is Kind.MORE:
        comparison = Comparison(more=value * reading[after].value)
        after = reading.skip(after + 1, *_UNITS)
        if reading.kind_at(after) is not Kind.THAN:  # `The queen and two more` compares nothing.
            is_plain = comparison.more < 0 or (
                value == 1 and reading.kind_at(at - 1) is not Kind.AND
            )
            return (comparison, after) if is_plain else None
    elif kind is Kind.TIMES and reading.kind_at(after) not in (Kind.REST, Kind.OTHERS):
        comparison = Comparison(times=value)
    elif kind is Kind.COMPARED and reading.kind_at(after) is Kind.THAN:
        comparison = value
    else:
        return None
    start = reading.skip(after, Kind.THAN)
    end = reading.skip(start, Kind.PLAYER, Kind.AND)
    if reading.kind_at(start) is Kind.TOGETHER:  # `those two put together`
        earlier = SentenceReading(reading[:at]).players[:-1]
        return (comparison._replace(players=(*earlier[-2:],)), start + 1) if earlier[1:] else None
    if reading.kind_at(end) is Kind.TOGETHER:
        return comparison._replace(players=(*SentenceReading(reading[start:end]).players,)), end + 1
    if reading.kind_at(start) is Kind.PLAYER:
        return comparison._replace(players=(reading[start].value,)), start + 1
    is_unknown = start > after and reading.kind_at(start) in (
        Kind.UNKNOWN,
        Kind.HIM,
        Kind.HE,
        Kind.OTHERS,
        Kind.HAND,
    )
    return None if is_unknown or reading.kind_at(start) is Kind.NUMBER else (comparison, start)


def _placed(term: Term, before: SentenceReading) -> Iterator[Term]:
    """The term, or if its subject has a number already, the same said of the other player.

    So `Ann five, two more than Ben` is read as `Ann five, Ben two less than that`.
    """
    players, times, more = term.value
    last = [t for t in before if t.is_a(*PEOPLE, Role.RESULT)][-1:]
    if len(players) == 1 and last and last[0].kind is Kind.NUMBER and before.players:
        yield from (PAUSE, Term(Kind.PLAYER, players[0]))
        term = term._replace(value=Comparison((), 1 / times, -more))
    yield term


def worked_out(comparison: Comparison, amount: int) -> int | None:
    """What a comparison makes of an amount, or None if that is not a whole number of things."""
    result = Fraction(amount) * comparison.times + comparison.more
    return int(result) if result.denominator == 1 and result >= 0 else None


def compared_players(reading: SentenceReading) -> list[Player]:
    """Everyone with whom the reading compares an amount."""
    return [player for value in reading.values(Kind.COMPARED) for player in value.players]
