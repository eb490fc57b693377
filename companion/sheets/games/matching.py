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
    """A hash of the players' names and a hash of each hand, whatever the order of the columns.

    An import stores this as the table's `source`, so the format must not change.
    """
    names = [spelling_key(name) for name in names_of(game)]
    hands = (sorted(zip(names, hand.points, strict=True)) for hand in game.hands)
    return " ".join(
        sha256(ascii(part).encode()).hexdigest()[:6] for part in (sorted(names), *hands)
    )


class ImportedGame(NamedTuple):
    """The table that a group already has for one of a sheet's games."""

    member: MemberTable
    has_changed: bool
    """Whether the sheet now has more hands of the game, other points or another date."""
    is_edited: bool = False
    """Whether the table has been changed since it was imported."""

    @property
    def is_outdated(self) -> bool:
        """Whether the sheet's game should replace the table: only the sheet has changed."""
        return self.has_changed and not self.is_edited


def find_imported(
    group: Group, games: Sequence[SheetGame], days: Sequence[Day | None]
) -> dict[int, ImportedGame]:
    """The games that the group already has, by index in `games`. A table matches at most one."""
    members = {member.number: member for member in group.tables}
    fingerprints = {
        e.version: added.source.split()
        for e, added in group.actions(AddTable)
        if e.version in members
    }
    by_opening = defaultdict[object, list[int]](list)
    by_result = defaultdict[object, list[int]](list)
    for number, hashes in fingerprints.items():
        for opening in enumerate(hashes[1:4]):
            by_opening[opening].append(number)
        card = members[number].scorecard
        by_result[_result_key([(s.name, s.total) for s in card.rows], card.hands)].append(number)
    found: dict[int, ImportedGame] = {}
    for must_be_same in (True, False):  # Exact matches claim their tables first.
        for index, (game, day) in enumerate(zip(games, days, strict=True)):
            hashes = fingerprint_of(game).split()
            totals = list(zip(names_of(game), totals_of(game), strict=True))
            same_result = by_result[_result_key(totals, len(game.hands))]
            alike = (n for opening in enumerate(hashes[1:4]) for n in by_opening[opening])
            for number in (n for n in (*alike, *same_result) if n in members):
                if index in found:
                    break
                stored, is_same_day = fingerprints[number], day in (None, members[number].day)
                is_same = stored == hashes or number in same_result
                if must_be_same and not is_same:
                    continue
                if _is_same_game(stored, hashes, is_same, is_same_day):
                    is_no_shorter = bool(stored) and len(hashes) >= len(stored)
                    has_changed = is_no_shorter and not (is_same and is_same_day)
                    found[index] = ImportedGame(members.pop(number), has_changed)
    return found


def names_in_group(
    group: Group, games: Sequence[SheetGame], imported: Mapping[int, ImportedGame]
) -> dict[str, str]:
    """A map from names in the sheet to the group's names for those people, where they differ."""
    fingerprints = {event.version: added.source for event, added in group.actions(AddTable)}
    renames: dict[str, str] = {}
    for index, (member, *_) in sorted(imported.items()):
        names = names_of(games[index])
        if fingerprints[member.number].split()[:1] == fingerprint_of(games[index]).split()[:1]:
            seats = _seats(names, member)
            renames |= {name: group.names[member.people[seat]] for name, seat in seats.items()}
    for game in games:  # Two names in one game must not become one person.
        names = names_of(game)
        counts = Counter(spelling_key(renames.get(name, name)) for name in names)
        for name in (n for n in names if counts[spelling_key(renames.get(n, n))] > 1):
            renames.pop(name, None)
    return {name: new_name for name, new_name in renames.items() if new_name != name}


def earlier_corrections(
    group: Group, game: SheetGame, member: MemberTable, table: Table
) -> dict[int, Points]:
    """The table's points for each hand that the sheet has not changed, by the hand's index.

    These points include any corrections that were typed when the game was first imported.
    """
    added, seats = group.event(member.number), _seats(names_of(game), member)
    stored = added.action.source.split() if added and isinstance(added.action, AddTable) else []
    players = [member.scorecard.rows[seat].player for seat in seats.values()]
    hashes = zip(stored[1:], fingerprint_of(game).split()[1:], table.hands, strict=False)
    return {
        index: tuple(hand.scores[player] for player in players)
        for index, (old, new, hand) in enumerate(hashes)
        if old == new and len(players) == len(game.names)
    }


def _seats(names: Sequence[str], member: MemberTable) -> dict[str, int]:
    """Each name's row on the table's scorecard. Renamed players are matched by their order."""
    seated = {spelling_key(row.name): seat for seat, row in enumerate(member.scorecard.rows)}
    same = {name: seated.pop(spelling_key(name), None) for name in names}
    others = iter(seated.values())
    found = {name: next(others, None) if seat is None else seat for name, seat in same.items()}
    return {name: seat for name, seat in found.items() if seat is not None}


def _result_key(totals: list[tuple[str, int]], hands: int) -> object:
    return hands, frozenset((spelling_key(name), total) for name, total in totals)


def _is_same_game(stored: list[str], hashes: list[str], is_same: bool, is_same_day: bool) -> bool:
    """Whether two fingerprints are of one game. `is_same` says that every hand matches.

    Two thirds of the hands must match. If that is fewer than three hands, the date must match too.
    """
    hands = min(len(stored or hashes), len(hashes)) - 1
    alike = hands if is_same else sum(a == b for a, b in zip(stored[1:], hashes[1:], strict=False))
    return 3 * alike >= 2 * hands and (alike >= 3 or is_same_day)
