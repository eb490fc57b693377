"""Matching a sheet's games with the tables that an earlier import added to a group."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.basics.names import spelling_key
from companion.scoring.games.hearts.paper import Points
from companion.scoring.groups.actions import AddTable
from companion.scoring.groups.group import Group, MemberTable
from companion.scoring.table.state import Table
from companion.sheets.games.books import names_of, totals_of
from companion.sheets.games.parsed import SheetGame


def fingerprint_of(game: SheetGame) -> str:
    """A short mark for the players, and one for each hand, whatever the order of the columns."""
    names = [spelling_key(name) for name in names_of(game)]
    hands = (sorted(zip(names, hand.points, strict=True)) for hand in game.hands)
    return " ".join(
        sha256(ascii(part).encode()).hexdigest()[:6] for part in (sorted(names), *hands)
    )


class ImportedGame(NamedTuple):
    """The table that a group has for one of a sheet's games."""

    member: MemberTable
    has_changed: bool
    """Whether the sheet now has more hands of it, other points or another date."""
    is_edited: bool = False
    """Whether the table has been changed since it was imported."""

    @property
    def is_outdated(self) -> bool:
        """Whether the sheet's game can take the table's place, with nothing lost."""
        return self.has_changed and not self.is_edited


def find_imported(
    group: Group, games: Sequence[SheetGame], days: Sequence[Day | None]
) -> dict[int, ImportedGame]:
    """By their places, the games that a group has. Each table stands for at most one."""
    members = {member.number: member for member in group.tables}
    sources = {
        e.version: added.source.split()
        for e, added in group.actions(AddTable)
        if e.version in members
    }
    by_opening, by_result = (
        defaultdict[object, list[int]](list),
        defaultdict[object, list[int]](list),
    )
    for number, marks in sources.items():
        for opening in enumerate(marks[1:4]):
            by_opening[opening].append(number)
        card = members[number].scorecard
        by_result[_result([(s.name, s.total) for s in card.rows], card.hands)].append(number)
    found: dict[int, ImportedGame] = {}
    for must_be_same in (True, False):
        for place, (game, day) in enumerate(zip(games, days, strict=True)):
            marks = fingerprint_of(game).split()
            totals = list(zip(names_of(game), totals_of(game), strict=True))
            same_result = by_result[_result(totals, len(game.hands))]
            alike = (n for opening in enumerate(marks[1:4]) for n in by_opening[opening])
            for number in (
                n for n in (*alike, *same_result) if n in members and place not in found
            ):
                theirs, is_that_day = sources[number], day in (None, members[number].day)
                is_same = theirs == marks or number in same_result
                if (is_same or not must_be_same) and _is_it(theirs, marks, is_same, is_that_day):
                    is_later = bool(theirs) and len(marks) >= len(theirs)
                    found[place] = ImportedGame(
                        members.pop(number), is_later and not (is_same and is_that_day)
                    )
    return found


def names_in_group(
    group: Group, games: Sequence[SheetGame], known: Mapping[int, ImportedGame]
) -> dict[str, str]:
    """What the group calls those of a sheet's names that it has under another."""
    sources = {event.version: added.source for event, added in group.actions(AddTable)}
    called: dict[str, str] = {}
    for place, (member, *_) in sorted(known.items()):
        names = names_of(games[place])
        if sources[member.number].split()[:1] == fingerprint_of(games[place]).split()[:1]:
            seats = _seats(names, member)
            called |= {name: group.names[member.people[seat]] for name, seat in seats.items()}
    for game in games:  # Two names in one game are two people.
        names = names_of(game)
        now = Counter(spelling_key(called.get(name, name)) for name in names)
        for name in (n for n in names if now[spelling_key(called.get(n, n))] > 1):
            called.pop(name, None)
    return {name: now for name, now in called.items() if now != name}


def earlier_corrections(
    group: Group, game: SheetGame, member: MemberTable, table: Table
) -> dict[int, Points]:
    """By their places, the hands that the sheet still has as it did, as a table was given them."""
    added, seats = group.event(member.number), _seats(names_of(game), member)
    theirs = added.action.source.split() if added and isinstance(added.action, AddTable) else []
    players = [member.scorecard.rows[seat].player for seat in seats.values()]
    marks = zip(theirs[1:], fingerprint_of(game).split()[1:], table.hands, strict=False)
    return {
        place: tuple(hand.scores[player] for player in players)
        for place, (old, new, hand) in enumerate(marks)
        if old == new and len(players) == len(game.names)
    }


def _seats(names: Sequence[str], member: MemberTable) -> dict[str, int]:
    """Which of a table's shares is each name's. Any who were renamed are known by their order."""
    seated = {spelling_key(row.name): seat for seat, row in enumerate(member.scorecard.rows)}
    same = {name: seated.pop(spelling_key(name), None) for name in names}
    others = iter(seated.values())
    found = {name: next(others, None) if seat is None else seat for name, seat in same.items()}
    return {name: seat for name, seat in found.items() if seat is not None}


def _result(totals: list[tuple[str, int]], hands: int) -> object:
    return hands, frozenset((spelling_key(name), total) for name, total in totals)


def _is_it(theirs: list[str], ours: list[str], is_same: bool, is_that_day: bool) -> bool:
    """Three hands alike are no coincidence. Fewer must be on the same day, with few others."""
    hands = min(len(theirs or ours), len(ours)) - 1
    alike = hands if is_same else sum(a == b for a, b in zip(theirs[1:], ours[1:], strict=False))
    return 3 * alike >= 2 * hands and (alike >= 3 or is_that_day)
