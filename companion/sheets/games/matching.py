"""Finding which of a sheet's games a group has already, and who is who in them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from hashlib import sha256
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import spelling_key
from companion.scoring.basics.words import closest
from companion.scoring.games.hearts.paper import Points
from companion.scoring.groups.group import Group, MemberTable
from companion.sheets.games.books import HEARTS, names_of
from companion.sheets.games.comparing import Overlap, Seats, clues_to, overlap_of, points_by_seat
from companion.sheets.games.parsed import SheetGame

MOST_COMPARED = 6
"""A game is compared in full with only this many tables, those that share most clues with it."""
MOST_WITH_A_CLUE = 300
"""A clue that more tables than this have says little, so it leads to only the newest of them."""


class Match(NamedTuple):
    """The table that a group has, or may have, for one of a sheet's games."""

    member: MemberTable
    seats: Seats
    is_sure: bool
    parts: tuple[int, ...] = ()
    """The numbers of other tables whose hands are in the sheet's game too."""


class _Verdict(IntEnum):
    """Whether a sheet's game and a table are one game."""

    NO = 0
    MAYBE = 1
    YES = 2


class _Pair(NamedTuple):
    """A sheet's game, and a table that is or may be the same game."""

    game: int
    match: Match
    overlap: Overlap


def fingerprint_of(game: SheetGame) -> str:
    """A hash of the players' names and a hash of each hand, whatever the order of the columns.

    An import stores this as the table's `source`, so the format must not change.
    """
    names = [spelling_key(name) for name in names_of(game)]
    hands = (sorted(zip(names, hand.points, strict=True)) for hand in game.hands)
    return " ".join(
        sha256(ascii(part).encode()).hexdigest()[:6] for part in (sorted(names), *hands)
    )


def source_of(group: Group, member: MemberTable) -> str:
    """The fingerprint of the game that a table was imported from, or "" if it was not imported."""
    return group.seats.added[group.seats.numbers_of(member.number)[-1]].source


def is_same_day(group: Group, member: MemberTable, day: Day | None) -> bool:
    """Whether a sheet has no date for a game, or has the one that it has or had in the group."""
    return day in (None, member.day, group.seats.added[member.number].day)


def find_matches(
    group: Group, games: Sequence[SheetGame], days: Sequence[Day | None]
) -> dict[int, Match]:
    """The games that the group has or may have, by index. No table is a sure match for two."""
    found = dict(_unchanged(group, games, days))
    taken = {match.member.number for match in found.values()}
    members = [m for m in group.tables if m.scorecard.game is HEARTS and m.number not in taken]
    left = {index: game for index, game in enumerate(games) if index not in found}
    pairs = sorted(
        _pairs(group, members, left, days),
        key=lambda pair: (
            pair.match.is_sure,
            pair.overlap.rank,
            pair.match.member.day == days[pair.game],
        ),
        reverse=True,
    )
    owners: dict[int, int] = {}
    for index, match, _ in pairs:
        if index not in found and match.member.number not in owners:
            found[index], owners[match.member.number] = match, index
    # A change to the sheet may have cut a game in two, or run two together.
    for index, match, overlap in pairs:
        number = match.member.number
        if (first := found.get(index)) is None:
            hands_left = match.member.scorecard.hands - len(games[owners[number]].hands)
            if hands_left > 0 and overlap.shared >= max(len(games[index].hands) - 1, 1):
                found[index] = match._replace(is_sure=False)
                found[owners[number]] = found[owners[number]]._replace(is_sure=False)
        elif number not in owners and overlap.shared >= 3:
            found[index] = first._replace(is_sure=False, parts=(*first.parts, number))
    return found


def _pairs(
    group: Group,
    members: Sequence[MemberTable],
    games: Mapping[int, SheetGame],
    days: Sequence[Day | None],
) -> Iterator[_Pair]:
    by_clue = defaultdict[object, list[int]](list)
    for place, member in enumerate(members):
        for clue in _clues([row.name for row in member.scorecard.rows], member.scorecard.points):
            by_clue[clue].append(place)
    # A game that is back as it was before a later import may be from an older copy of the sheet.
    replaced = {added.source for n, added in group.seats.added.items() if n not in group.scorecards}
    for index, game in games.items():
        clues = _clues(names_of(game), [hand.points for hand in game.hands])
        shared = Counter(place for clue in clues for place in by_clue[clue][-MOST_WITH_A_CLUE:])
        for place in sorted(shared, key=lambda place: (-shared[place], place))[:MOST_COMPARED]:
            overlap = overlap_of(game, (member := members[place]).scorecard)
            if verdict := _judge(group, member, game, days[index], overlap):
                is_older = overlap.edits > 0 and fingerprint_of(game) in replaced
                is_sure = verdict is _Verdict.YES and not is_older
                yield _Pair(index, Match(member, overlap.seats, is_sure), overlap)


def _unchanged(
    group: Group, games: Sequence[SheetGame], days: Sequence[Day | None]
) -> Iterator[tuple[int, Match]]:
    """The games that are in the sheet just as they were when they were imported."""
    by_source = defaultdict[str, list[MemberTable]](list)
    for member in group.tables:
        by_source[source_of(group, member)].append(member)
    for index in sorted(range(len(games)), key=lambda index: days[index] is None):
        alike = by_source[fingerprint_of(games[index])]
        if same := next((m for m in alike if is_same_day(group, m, days[index])), None):
            alike.remove(same)
            yield index, Match(same, overlap_of(games[index], same.scorecard).seats, True)


def _clues(names: Sequence[str], hands: Sequence[Sequence[int]]) -> set[object]:
    """The names are a clue only to a game so short that one change can leave none of its hands."""
    if not hands:
        return set()
    return {*clues_to(hands), *([frozenset(map(spelling_key, names))] if len(hands) <= 3 else [])}


def _judge(
    group: Group, member: MemberTable, game: SheetGame, day: Day | None, overlap: Overlap
) -> _Verdict:
    _, shared, edits, has_like_cells, has_same_totals = overlap
    shorter, longer = sorted((len(game.hands), member.scorecard.hands))
    known = {spelling_key(name) for p, row in member.rows for name in (row.name, group.names[p])}
    has_same_people = sum(spelling_key(name) not in known for name in names_of(game)) <= 1
    is_same_night = has_same_people and is_same_day(group, member, day)
    if shared >= max(2 * edits, 1 if is_same_night else 3):
        return _Verdict.YES
    may_be = (
        has_same_totals
        or shared >= max(edits, 1 if is_same_night or (has_same_people and longer <= 2) else 2)
        or shared >= max(3, shorter / 2)
        or (has_like_cells and (is_same_night or (has_same_people and shared > 0)))
        or (is_same_night and longer == 1 and bool(source_of(group, member)))
    )
    return _Verdict.MAYBE if may_be else _Verdict.NO


def names_in_group(
    group: Group, games: Sequence[SheetGame], matches: Mapping[int, Match]
) -> dict[str, str]:
    """A map from names in the sheet to the group's names for those people, where they differ.

    A name means the person in its seat if it was in the sheet when the game was imported, or if it
    is a new spelling: it is like the old one, which the sheet no longer has, and is nobody else's.
    """
    in_sheet = {spelling_key(name) for game in games for name in names_of(game)}
    renames: dict[str, str] = {}
    for index, (member, seats, is_sure, _) in sorted(matches.items()):
        has_old_names = source_of(group, member)[:6] == fingerprint_of(games[index])[:6]
        for name, seat in zip(names_of(games[index]), seats, strict=True):
            if is_sure and seat is not None:
                person, old = group.names[member.people[seat]], member.scorecard.rows[seat].name
                is_gone = in_sheet.isdisjoint(map(spelling_key, (person, old)))
                is_respelled = is_gone and closest(name, (person, old)) is not None
                is_moved = spelling_key(old) in in_sheet - {spelling_key(name)}
                if (has_old_names and not is_moved) or (
                    is_respelled and group.roster.find(name) is None
                ):
                    renames[name] = person
    for game in games:  # Two names in one game must not become one person.
        names = names_of(game)
        counts = Counter(spelling_key(renames.get(name, name)) for name in names)
        for name in (n for n in names if counts[spelling_key(renames.get(n, n))] > 1):
            renames.pop(name, None)
    return {name: new_name for name, new_name in renames.items() if new_name != name}


def earlier_corrections(group: Group, game: SheetGame, match: Match) -> dict[int, Points]:
    """The table's points for each hand that the sheet has not changed, by the hand's index.

    These points include any corrections that were typed when the game was first imported.
    """
    stored = points_by_seat(match.member.scorecard.points, match.seats)
    by_hash = dict(zip(source_of(group, match.member).split()[1:], stored, strict=False))
    hashes = enumerate(fingerprint_of(game).split()[1:])
    return {index: by_hash[each] for index, each in hashes if each in by_hash}
