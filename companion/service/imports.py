"""Putting a sheet's games in a group: all or none, and none twice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.groups.actions import NameGroup, RemoveTable
from companion.scoring.groups.group import Group
from companion.scoring.log.book import Book
from companion.service.group_writes import Move, adding
from companion.service.groups import Groups
from companion.service.links import GroupLink
from companion.sheets.games.matching import ImportedGame, find_imported, fingerprint_of
from companion.sheets.games.parsed import SheetGame


class DatedGames(NamedTuple):
    """A sheet's games as it has them, with their dates there."""

    games: Sequence[SheetGame]
    days: Sequence[Day | None]

    def known_to(self, link: GroupLink) -> dict[int, ImportedGame]:
        """The games that a group has."""
        return {
            place: known._replace(is_edited=link.tables[known.member.number].version > 1)
            for place, known in find_imported(link.group, *self).items()
        }

    def likeliest(self, links: Sequence[GroupLink]) -> GroupLink | None:
        """The first of these groups that has any of the games."""
        return next((link for link in links if link.can_write and self.known_to(link)), None)


def import_games(
    groups: Groups,
    into: GroupLink | NameGroup,
    sheet: DatedGames,
    books: Mapping[int, Book],
    today: Day,
    once: bytes = b"",
) -> GroupLink:
    """Add these books, by their games' places, to a group or to a new one."""

    def moves(known: Mapping[int, ImportedGame]) -> list[Move]:
        found = []
        for place, book in books.items():
            if (old := known.get(place)) and old.is_outdated:
                found.append(Move(RemoveTable(old.member.number, is_deleted=True)))
            if not old or old.is_outdated:
                day = old.member.day if old else today
                found.append(adding(book, day, source=fingerprint_of(sheet.games[place])))
        return found

    def decide(group: Group) -> list[Move]:
        # If the group has moved on from `group`, the write fails and this is asked again.
        return moves(sheet.known_to(groups.open(key)))

    if isinstance(into, NameGroup):
        return groups.found(into, moves({}), once)
    key = into.key
    return groups.act(into, None, decide).link
