"""Accounts for every word. One that a topic does not use is left over.

A guess is taken without asking only if it has the `Support` that each of those words needs. The
nearer that a word is to a fact, the more it could change it, and so the more support it needs:

- in an aside, `WHOLE`; or `STATED` if the aside has a denial, a fact or another player's name
- in the same part as a fact, `STATED`
- next to an amount, or in an aside that has a small number or a card, `ADDS_UP`
- before a card or a verb, or if it denies a fact, more than any guess has
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.english.topics.scene import SMALL_WORDS, Support
from companion.english.words.terms import PAUSE, PEOPLE, Kind, Label, Role, SentenceReading, Term
from companion.scoring.basics.names import Player

_AMOUNTS = (Kind.NUMBER, Kind.MONEY, Kind.COMPARED, Kind.REST)
_VERBS = (Role.FACT, Kind.GIVE)
_PLAIN = (*SMALL_WORDS, Role.RESULT, Kind.OTHERS, Kind.EACH, Kind.SUIT, Kind.SPLIT, Kind.FOUL)
"""The terms that a plain share is made of."""
_MOST_PARTS_TRIED = 3
_SMALL_NUMBER = 5
"""A larger number in an aside cannot be cards left, so it is no change to a stated result."""


class LeftOver(NamedTuple):
    """A word or phrase that was not used."""

    term: Term
    needs: Support | None
    """The support that a guess needs if it is to pass over the word. None if no guess may."""

    def is_excused_by(self, support: Support) -> bool:
        """Whether a guess with this support may pass over the word."""
        return self.needs is not None and support >= self.needs


class Division(NamedTuple):
    """A reading divided into the parts that state something, and the talk around them."""

    parts: Sequence[SentenceReading]
    asides: frozenset[int]
    """The indexes of the parts that are talk."""

    @property
    def statement(self) -> SentenceReading:
        """The reading without its asides. In `Bad luck Ann, 20 points`, the name is kept."""
        terms, subject = list[Term](), SentenceReading()
        for at, part in enumerate(self.parts):
            if at in self.asides:
                subject = SentenceReading(part.only(Kind.PLAYER)[:1]) or subject
                terms += [PAUSE] * bool(terms and terms[-1].kind is not Kind.PAUSE)
            else:
                terms += subject if part.has(Role.RESULT) and not part.has(*PEOPLE) else ()
                terms += part
                subject = SentenceReading() if part.has(*PEOPLE, Role.RESULT) else subject
        return SentenceReading(terms)

    def left_over(self, uses: Sequence[Label]) -> list[LeftOver]:
        """The words that a topic which uses these kinds and roles does not account for."""
        stating = (part for at, part in enumerate(self.parts) if at not in self.asides)
        named = SentenceReading.joined(stating).players
        found = list[LeftOver]()
        for at, part in enumerate(self.parts):
            if at in self.asides:
                needs = _needs_as_aside(
                    part, SentenceReading.joined(self.parts[at + 1 : at + 2]), named
                )
                unused = (t for t in part if t.is_a(Role.FACT) or not t.is_a(*uses, Kind.ASIDE))
                found += [LeftOver(term, needs) for term in unused]
            else:
                places = (place for place, term in enumerate(part) if not term.is_a(*uses))
                found += [
                    LeftOver(part[place], _needs_beside_facts(part, place)) for place in places
                ]
        return [word for word in found if word.term.said or word.term.kind is not Kind.CORRECTION]


def divide(reading: SentenceReading) -> Division:
    """Divide a reading, with each part that has no fact as an aside."""
    parts = _parts(reading)
    return Division(parts, frozenset(at for at in range(len(parts)) if _is_aside(parts, at)))


def divisions_around_result(reading: SentenceReading) -> Iterator[Division]:
    """The ways to divide a result from the talk around it, with the fewest asides first.

    Talk may hold words that are facts elsewhere, as in `let the dog out` or `ten more minutes`.
    """
    yield (plain := divide(reading))
    parts, seen = plain.parts, {plain.asides}
    other_facts = {at for at, part in enumerate(parts) if part.facts and not part.has(Role.RESULT)}
    mixed = [at for at, part in enumerate(parts) if part.has(Role.RESULT) and _has_talk(part)]
    nobodys = {at for at in mixed if not parts[at].has(*PEOPLE)}
    for more in (set(), nobodys, *({at, *nobodys} for at in mixed[:_MOST_PARTS_TRIED]), {*mixed}):
        if (asides := plain.asides | other_facts | more) not in seen:
            seen.add(asides)
            yield Division(parts, asides)


def _parts(reading: SentenceReading) -> list[SentenceReading]:
    """The reading cut at each pause and `and`, except between two names."""
    parts = list[SentenceReading]()
    for part in reading.clauses(Kind.AND):
        ending = [term.kind for term in parts[-1][-2:]] if parts else []
        is_list = ending == [Kind.PLAYER, Kind.AND] and part[0].kind is Kind.PLAYER
        parts.append(SentenceReading((*parts.pop(), *part)) if is_list else part)
    return parts


def _has_talk(part: SentenceReading) -> bool:
    return bool(part.without(*_PLAIN, Kind.GIVE, Kind.CORRECTION))


def _is_aside(parts: Sequence[SentenceReading], at: int) -> bool:
    """Whether a part has no fact, and is talk or the name that ends some: `Nice try, Ann!`"""
    part, before = parts[at], parts[at - 1] if at else SentenceReading()
    is_last = part[-1].ends_sentence or at + 1 == len(parts)
    ends_talk = is_last and not before.facts and _has_talk(before)
    return not part.facts and (_has_talk(part) or part.has(Kind.CORRECTION) or ends_talk)


def _needs_as_aside(
    part: SentenceReading, following: SentenceReading, named: Sequence[Player]
) -> Support | None:
    """The support that the words of an aside need. `named` are the players in the statement."""
    unknown, numbers = len(part.only(Kind.UNKNOWN)), part.values(Kind.NUMBER)
    is_denied = any(term.said and term.is_a(Role.DENIAL) for term in part)
    is_about_someone = part.players and part[0].said.lower() != "or"
    if is_denied and not (unknown or part.facts or is_about_someone):
        return None  # `…, I think` or `…, or was it Ann`
    if part.has(Kind.SWAP) or (numbers and part.has(Role.DENIAL) and not unknown):
        return None
    if part.facts and part.players and unknown < 2 and not part.has(Kind.SUPPOSE):
        return None  # It may be a second thing to record.
    unnamed = {*part.players} - {*named}
    if unnamed and part[-1].kind is Kind.AND and following.kind_at(0) is Kind.PLAYER:
        return None  # It may be the first of a list of players.
    if part.has(Role.PRIZE) or any(number <= _SMALL_NUMBER for number in numbers):
        return Support.ADDS_UP
    names_another = part.has(Kind.OTHERS) or unnamed
    return Support.STATED if part.facts or is_denied or names_another else Support.WHOLE


def _needs_beside_facts(part: SentenceReading, at: int) -> Support | None:
    """The support that an unused word needs, in a part that states something."""
    term, after = part[at], SentenceReading(part[at + 1 :])
    verb = after.split_at(*PEOPLE)[0]
    is_before_verb = verb.has(Role.PRIZE) or verb.without(Role.RESULT, Kind.MONEY).has(*_VERBS)
    if term.is_a(Role.DENIAL, Kind.CORRECTION) or is_before_verb:
        return None  # `sidestepped the queen`, `promised to pay`
    is_touching = part.kind_at(at - 1) in _AMOUNTS or after.kind_at(0) in _AMOUNTS
    is_measure = term.is_a(Kind.MORE, Kind.THAN, Kind.TOGETHER)
    return Support.ADDS_UP if is_touching or is_measure else Support.STATED
