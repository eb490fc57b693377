"""Works out who got what, in any word order: `Ann five`, `five for Ann`, `the rest two each`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.english.topics.comparisons import compared_players, worked_out
from companion.english.topics.scene import Scene, Support, Unclear
from companion.english.words.terms import (
    BUT,
    PEOPLE,
    BaseKind,
    Kind,
    Label,
    Role,
    SentenceReading,
    Term,
)
from companion.scoring.basics.names import Player

SHARE_KINDS = (
    Role.RESULT,
    Kind.OTHERS,
    Kind.EACH,
    Kind.SPLIT,
    Kind.GIVE,
    Kind.HOLD,
    Kind.CORRECTION,
)
"""The terms that `allocations` accounts for."""
_AMOUNTS = (Kind.NUMBER, Kind.REST, Kind.COMPARED)
_MOST_TRIED = 13
_MOST_WAYS = 4


class Mention(NamedTuple):
    """A person or a part of a result that a sentence mentions, with its unit if it has one."""

    term: Term
    unit: str
    after: frozenset[BaseKind]
    """The kinds of the small words that the mention comes after, such as `to` or `and`."""


Shares = dict[Player, list[Mention]]
_Clause = tuple[tuple[Mention, ...], tuple[Mention, ...]]


class Allocation(NamedTuple):
    """One way to divide the numbers and cards of a sentence among the players."""

    shares: Shares
    given_nothing: list[Player]
    """The players who were named, but have no share."""
    doubt: float
    most_support: Support = Support.ADDS_UP
    """Numbers with no names have none, as any word beside them could change their order."""


def allocations(reading: SentenceReading, scene: Scene) -> Iterator[Allocation]:
    """The likeliest ways to divide a reading's numbers and cards among the hand's players."""
    items, players = _mentions(reading), scene.table.current_hand().players
    if {*reading.players} - {*players}:
        raise Unclear(f"The players in that hand are {scene.named(players)}.")
    if (
        len(items) == len(players) + 1
        and reading.player_after(Kind.FROM) == items[0].term.value in players
    ):
        first = players.index(items[0].term.value)  # `Going round from Cat: …`
        items, players = items[1:], players[first:] + players[:first]
    if not any(item.term.is_a(*PEOPLE) for item in items):
        if len(items) == len(players):
            in_order = {player: [item] for player, item in zip(players, items, strict=True)}
            yield Allocation(in_order, [], 0, Support.NONE)
        elif len(items) > 1 and all(item.term.kind is Kind.NUMBER for item in items):
            raise Unclear(f"Give one number each for {scene.named(players)}.")
        return
    for doubt, clauses in _parse(items):
        if (shares := _allocate(clauses, players)) is not None:
            named = [who.term.value for people, what in clauses if not what for who in people]
            for settled in _with_comparisons_worked_out(shares, reading, scene):
                yield Allocation(settled, [p for p in named if p not in shares], doubt)


def _with_comparisons_worked_out(
    shares: Shares, reading: SentenceReading, scene: Scene
) -> Iterator[Shares]:
    """The shares with a number for each comparison.

    If one is with a player who has no number, each number is tried, for the rules to choose from.
    That needs a word about every player, or the rules would choose for those left out as well.
    """
    unknown = [
        p
        for p in compared_players(reading)
        if not any(
            item.term.is_a(Kind.NUMBER, Kind.COMPARED, Role.FINISH) for item in shares.get(p, ())
        )
    ]
    if unknown and {*scene.table.current_hand().players} - {*shares, *unknown}:
        raise Unclear("Say each player's number.")
    for tried in range(_MOST_TRIED + 1 if unknown else 1):
        settled = {player: list(items) for player, items in shares.items()}
        for player in unknown[:1]:
            settled.setdefault(player, []).append(
                Mention(Term(Kind.NUMBER, tried), "", frozenset())
            )
        for _ in holders(shares, Kind.COMPARED):
            for items in settled.values():
                items[:] = [_as_number(item, settled) for item in items]
        if not holders(settled, Kind.COMPARED):
            yield settled


def _as_number(item: Mention, shares: Shares) -> Mention:
    """A comparison as a number, if the players in it have theirs. Anything else is unchanged."""
    if item.term.kind is not Kind.COMPARED:
        return item
    found = [
        next((i for i in shares.get(p, ()) if i.term.is_a(Kind.NUMBER, Role.FINISH)), None)
        for p in item.term.value.players
    ]
    known = [other for other in found if other]
    number = worked_out(item.term.value, sum(other.term.value or 0 for other in known))
    if number is None or not known or len(known) < len(found):
        return item
    return Mention(Term(Kind.NUMBER, number), item.unit or known[0].unit, item.after)


def _mentions(reading: SentenceReading) -> tuple[Mention, ...]:
    items, after = list[Mention](), set[BaseKind]()
    for clause, term in ((part, term) for part in reading.clauses() for term in part):
        if term.kind is Kind.COMPARED and items and items[-1].term.is_a(Role.RESULT) and not after:
            continue  # `three as well`
        if term.kind is Kind.PLAYER and Kind.NOT in after and not reading.has(Kind.OTHERS):
            items += [Mention(Term(Kind.OTHERS), "", frozenset([Kind.TO]))] * reading.has(Kind.EACH)
        if term.is_a(*PEOPLE, Role.RESULT):
            is_split = (
                term.kind is Kind.NUMBER and clause.has(Kind.SPLIT) and not clause.has(Kind.EACH)
            )
            after |= {Kind.SPLIT} if is_split else set()
            items.append(Mention(term._replace(said=""), "", frozenset(after)))
            after = set()
        elif term.kind in (Kind.UNIT, Kind.SUIT) and items and not after:
            items[-1] = items[-1]._replace(unit=term.value)
        elif term.kind in (Kind.TO, Kind.FROM, Kind.AND, Kind.PAUSE, Kind.JUST, Kind.GET):
            if term.kind is Kind.GET and not items:
                continue
            after.add(Kind.TO if term.kind is Kind.FROM else term.kind)
            after |= {Kind.NOT} if term.means(BUT) else set()  # `everyone but Ann`
    return tuple(items)


@lru_cache(maxsize=512)
def _parse(items: tuple[Mention, ...]) -> list[tuple[float, tuple[_Clause, ...]]]:
    """The least doubtful ways to group the mentions into clauses, each with its doubt."""
    if not items:
        return [(0, ())]
    ways = [
        (doubt + later_doubt, (*clauses, *later))
        for length, doubt, clauses in _clauses(items)
        for later_doubt, later in _parse(items[length:])
    ]
    return sorted(ways, key=lambda way: way[0])[:_MOST_WAYS]


def _clauses(items: tuple[Mention, ...]) -> Iterator[tuple[int, float, list[_Clause]]]:
    """Each way to read the first few mentions: how many it uses, its doubt, and its clauses."""
    if items[0].term.is_a(*PEOPLE):
        is_paired = len(items) > 1 and items[1].term.is_a(*PEOPLE) and items[1].after == {Kind.AND}
        if not is_paired:
            yield 1, 1.5, [(items[:1], ())]
        for who, who_doubt in _leading_groups(items, PEOPLE):
            for what, doubt in _leading_groups(items[len(who) :], [Role.RESULT]):
                doubt += who_doubt + _pause_doubt(what[0]) + 0.6 * (Kind.TO in who[0].after)
                if _is_one_share(what):
                    yield len(who + what), doubt, [(who, what)]
                if len(who) == len(what) > 1:  # `Ann and Ben got five and eight`
                    pairs: list[_Clause] = [
                        ((one,), (thing,)) for one, thing in zip(who, what, strict=True)
                    ]
                    pairs_doubt = 0.8 + (Kind.PAUSE in what[0].after) * (len(who) < 3)
                    yield len(who + what), pairs_doubt, pairs
    for what, what_doubt in _leading_groups(items, [Role.RESULT]):
        if not _is_one_share(what):
            continue
        what_doubt += 0.5 * sum(map(_pause_doubt, what[1:]))
        what_doubt += 3 * (
            Kind.GET in what[0].after
            and Kind.PAUSE not in what[0].after
            and Kind.AND not in what[0].after
        )
        for who, doubt in _leading_groups(items[len(what) :], PEOPLE):
            doubt += what_doubt + _pause_doubt(who[0]) + 0.4 * (Kind.TO not in who[0].after)
            doubt += Kind.AND in who[0].after and what[-1].term.kind is not Kind.COMPARED
            yield len(what + who), doubt, [(who, what)]
            for more, more_doubt in _leading_groups(items[len(what + who) :], [Role.RESULT]):
                if _is_one_share(what + more):  # `the queen to Tom, with one heart`
                    more_doubt += 0.4 + 0.5 * _pause_doubt(more[0])
                    yield len(what + who + more), doubt + more_doubt, [(who, what + more)]


def _leading_groups(
    items: tuple[Mention, ...], kinds: Sequence[Label]
) -> Iterator[tuple[tuple[Mention, ...], float]]:
    """Each prefix of the mentions that is all of these kinds or roles, with its doubt."""
    doubt = 0.0
    for length, item in enumerate(items, 1):
        if not item.term.is_a(*kinds) or (
            length > 1 and kinds is PEOPLE and Kind.GET in item.after
        ):
            return
        if length > 1:
            is_joined = Kind.AND in item.after
            doubt += 0.3 * _pause_doubt(item) + (0.3 if kinds is PEOPLE and not is_joined else 0)
        lacks_and = length > 1 and kinds is PEOPLE and Kind.AND not in item.after
        yield items[:length], doubt + 3 * lacks_and


def _pause_doubt(item: Mention) -> float:
    return 1.1 if Kind.PAUSE in item.after else 0


def _is_one_share(what: Sequence[Mention]) -> bool:
    """Whether one player can have all these things. Two numbers must have different units."""
    units = [item.unit for item in what if item.term.kind is Kind.NUMBER]
    is_compared = any(item.term.kind is Kind.COMPARED for item in what)
    return len(units) == len(set(units)) and not (is_compared and units)


def _excludes_from_others(what: Sequence[Mention], cards_count: bool) -> bool:
    """Whether a player who is given these things is no longer one of `the others`."""
    return any(cards_count or item.term.is_a(*_AMOUNTS, Role.FINISH) for item in what)


def _allocate(clauses: Sequence[_Clause], players: Sequence[Player]) -> Shares | None:
    """Each player's share, or None if the clauses cannot be divided among the players."""
    shares: Shares = {}
    last: list[Player] = []
    cards_count = not any(item.term.is_a(Role.FINISH) for _, what in clauses for item in what)
    named = {
        item.term.value
        for who, what in clauses
        for item in who
        if _excludes_from_others(what, cards_count) or Kind.NOT in item.after
    }
    for who, what in clauses:
        takers = [item.term.value for item in who if item.term.kind is Kind.PLAYER]
        if any(item.term.kind is Kind.OTHERS for item in who):
            takers += [player for player in players if player not in named]
        takers = list(dict.fromkeys(takers))
        what = tuple(_compared_with(item, last) for item in what)
        is_counted = any(item.term.is_a(Kind.NUMBER, Kind.COMPARED) for item in what)
        last = takers[:1] if is_counted else last
        if what and len(takers) != 1:
            if not takers or any(item.term.kind not in _AMOUNTS for item in what):
                return None
            if Kind.SPLIT in what[0].after and what[0].term.kind is Kind.NUMBER:
                each, odd = divmod(what[0].term.value, len(takers))
                if odd:
                    return None
                what = (what[0]._replace(term=Term(Kind.NUMBER, each)),)
        for player in takers if what else ():
            shares.setdefault(player, []).extend(what)
    return shares


def _compared_with(item: Mention, last: Sequence[Player]) -> Mention:
    """A mention that, if it is a comparison with nobody, is now with the last player counted."""
    if item.term.kind is Kind.COMPARED and not item.term.value.players:
        comparison = item.term.value._replace(players=tuple(last))
        return item._replace(term=Term(Kind.COMPARED, comparison))
    return item


def holders(shares: Shares, kind: BaseKind) -> list[Player]:
    """The players whose share has a term of this kind."""
    return [p for p, items in shares.items() if any(item.term.kind is kind for item in items)]
