"""Putting a sheet's games in a group: all of them or none, and no game twice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.groups.actions import NameGroup, RemoveTable
from companion.scoring.log.book import Book
from companion.service.group_writes import GroupChange, add_table
from companion.service.groups import Groups
from companion.service.opened import OpenedGroup
from companion.sheets.games.matching import ImportedGame, find_imported, fingerprint_of
from companion.sheets.games.parsed import SheetGame


class DatedGames(NamedTuple):
    """A sheet's games, and the date that the sheet gives to each."""

    games: Sequence[SheetGame]
    days: Sequence[Day | None]

    def known_to(self, opened: OpenedGroup) -> dict[int, ImportedGame]:
        """The games that a group has already, by their index in `games`."""
        return {
            index: known._replace(is_edited=opened.tables[known.member.number].version > 1)
            for index, known in find_imported(opened.group, *self).items()
        }

    def likeliest(self, groups: Sequence[OpenedGroup]) -> OpenedGroup | None:
        """The first of these groups that can be written to and has any of the games."""
        return next((group for group in groups if group.can_write and self.known_to(group)), None)


def import_games(
    groups: Groups,
    into: OpenedGroup | NameGroup,
    sheet: DatedGames,
    books: Mapping[int, Book],
    today: Day,
    once: bytes = b"",
) -> OpenedGroup:
    """Add books to a group, or to a new group. Each is keyed by its game's index in the sheet."""

    def changes(known: Mapping[int, ImportedGame]) -> list[GroupChange]:
        found = []
        for index, book in books.items():
            if (old := known.get(index)) and old.is_outdated:
                found.append(GroupChange(RemoveTable(old.member.number, is_deleted=True)))
            if not old or old.is_outdated:
                day = old.member.day if old else today
                found.append(add_table(book, day, source=fingerprint_of(sheet.games[index])))
        return found

    if isinstance(into, NameGroup):
        return groups.create(into, changes({}), once)
    return groups.act(into, None, lambda current: changes(sheet.known_to(current))).opened
