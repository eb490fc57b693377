"""Putting a sheet's games in a group: all of them or none, and no game twice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Ambiguous
from companion.scoring.groups.actions import AddTable, NameGroup, RemoveTable
from companion.scoring.log.book import Book
from companion.service.group_writes import GroupChange, add_table
from companion.service.logs import Request, WriteResult
from companion.service.opened import OpenedGroup
from companion.service.services import Services
from companion.sheets.games.books import names_of
from companion.sheets.games.comparing import points_by_seat
from companion.sheets.games.matching import (
    Match,
    find_matches,
    fingerprint_of,
    is_same_day,
    source_of,
)
from companion.sheets.games.parsed import SheetGame
from companion.storage.log_store import Head


class Status(StrEnum):
    """How one of a sheet's games differs from the table that the group has for it."""

    SAME = "same"
    CHANGED = "changed"
    """Only the sheet has changed."""
    SHORTER = "shorter"
    """The sheet lacks the last hands, as an older version of it would."""
    BOTH_CHANGED = "both"
    UNSURE = "unsure"
    """The two may be different games, or they have different people."""


class Choice(StrEnum):
    """What to do with a game of which the group has another version."""

    REPLACE = "replace"
    SKIP = "skip"
    ADD = "add"


class KnownGame(NamedTuple):
    """One of a sheet's games that a group has, or may have."""

    match: Match
    status: Status

    @property
    def usual_choice(self) -> Choice | None:
        """What is done unless the user chooses otherwise. None if the user has to choose."""
        return {Status.CHANGED: Choice.REPLACE, Status.UNSURE: None}.get(self.status, Choice.SKIP)


class DatedGames(NamedTuple):
    """A sheet's games, and the date that the sheet gives to each."""

    games: Sequence[SheetGame]
    days: Sequence[Day | None]

    def matches(self, opened: OpenedGroup) -> dict[int, Match]:
        """The games that a group has or may have, by their index in `games`."""
        return find_matches(opened.group, *self)

    def likeliest(self, groups: Sequence[OpenedGroup]) -> OpenedGroup | None:
        """The first of the groups that has most of the games, if any has one."""
        found = [[match.is_sure for match in self.matches(group).values()] for group in groups]
        best = max(found, key=lambda sure: (sum(sure), len(sure)), default=None)
        return groups[found.index(best)] if best else None

    def known_to(
        self,
        services: Services,
        opened: OpenedGroup,
        matches: Mapping[int, Match],
        renames: Mapping[str, str],
    ) -> dict[int, KnownGame]:
        """A group's `matches`, with how each differs once the sheet's players are renamed."""
        return {
            index: KnownGame(match, self._status(index, match, services, opened, renames))
            for index, match in matches.items()
        }

    def _status(
        self,
        index: int,
        match: Match,
        services: Services,
        opened: OpenedGroup,
        renames: Mapping[str, str],
    ) -> Status:
        game, group, member = self.games[index], opened.group, match.member
        names = tuple(renames.get(name, name) for name in names_of(game))
        source, has_day = source_of(group, member), is_same_day(group, member, self.days[index])
        if has_day and source in map(fingerprint_of, (game, game._replace(names=names))):
            return Status.SAME
        people = [None if seat is None else member.people[seat] for seat in match.seats]
        has_people = list(map(group.roster.find, names)) == people and {*people} == {*member.people}
        if not (match.is_sure and has_people):
            return Status.UNSURE
        new = [hand.points for hand in game.hands]
        old = points_by_seat(member.scorecard.points, match.seats)
        if has_day and new == old[: len(new)]:
            return Status.SAME if new == old else Status.SHORTER
        log = services.tables.load(opened.tables[member.number]).log
        is_as_imported = source and log.book.record() == log.at(1).book.record()
        return Status.CHANGED if is_as_imported else Status.BOTH_CHANGED


class SheetImport(NamedTuple):
    """All that is needed to import a sheet."""

    sheet: DatedGames
    renames: Mapping[str, str]
    book_for: Callable[[int], Book | None]
    """Gives the book of the game with this index, or None to leave the game out."""
    choose: Callable[[int, KnownGame], Choice | None]
    """Given a game's index and what the group has for it: the user's choice, if they made one."""
    today: Day
    """The date of a new game that has none."""

    def into(
        self, services: Services, group: OpenedGroup | NameGroup, once: bytes = b""
    ) -> WriteResult[OpenedGroup]:
        """Store the games in a group, or in a new group. The same `once` stores them only once.

        The result's version is for `written_with`. It is 0 if no row of the log has `once`.
        """
        if isinstance(group, NameGroup):
            changes = list(self._changes({}, {}))
            return WriteResult(services.groups.create(group, changes, once), 1 + len(changes))
        request = Request(once.hex(), None, "") if once else None

        def decide(now: OpenedGroup) -> list[GroupChange]:
            known = self.sheet.known_to(services, now, self.sheet.matches(now), self.renames)
            return list(self._changes(known, now.tables))

        opened, _ = services.groups.act(group, request, decide)
        return (request and services.groups.find_written(opened, request)) or WriteResult(opened, 0)

    def _changes(
        self, known: Mapping[int, KnownGame], heads: Mapping[int, Head]
    ) -> Iterator[GroupChange]:
        removed, kept = set[int](), dict[int, SheetGame]()
        for index, game in enumerate(self.sheet.games):
            old = known.get(index)
            choice = (self.choose(index, old) or old.usual_choice) if old else Choice.ADD
            if choice is None:
                raise Ambiguous(
                    f"The group may have the game at {game.hands[0].place} already. Say"
                    " whether it is the same game."
                )
            replaced = old.match if old and choice is Choice.REPLACE else None
            day = replaced.member.day if replaced else self.today
            if old and choice is Choice.SKIP:
                kept[old.match.member.number] = game
            elif book := self.book_for(index):
                for number in (replaced.member.number, *replaced.parts) if replaced else ():
                    if number not in removed:
                        removed.add(number)
                        yield GroupChange(RemoveTable(number, True, heads[number].version))
                yield add_table(book, day, source=fingerprint_of(game))
        if lost := [game for number, game in kept.items() if number in removed]:
            raise Ambiguous(
                f"The game at {lost[0].hands[0].place} is part of one that would be replaced."
                " Use the sheet's version of every part, or of none."
            )


def written_with(opened: OpenedGroup, version: int) -> tuple[set[int], int]:
    """The numbers of the tables that one write added, and how many tables it removed.

    `version` is that of the write's last row. All the rows of a write have one time.
    """
    last = opened.group.event(version)
    events = [event for event in opened.group.events if last and event.at == last.at]
    added = {event.version for event in events if isinstance(event.action, AddTable)}
    return added, sum(isinstance(event.action, RemoveTable) for event in events)
