"""Keeping a night together: the date of its next table, and the changes that start a round."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta

from companion.scoring.basics.dates import Day
from companion.scoring.groups.actions import InRound
from companion.scoring.groups.group import Group
from companion.scoring.groups.nights import night_of
from companion.scoring.groups.rounds import Round
from companion.service.group_writes import GroupChange, TableEdit, add_table
from companion.service.opened import OpenedGroup, OpenedTable
from companion.service.tables import Tables

SAME_NIGHT_SECONDS = 6 * 3600


def date_after(earlier: Iterable[OpenedTable], today: Day) -> Day:
    """The date of a table that follows others: yesterday's, if they were that night's just now."""
    yesterday = today - timedelta(days=today > Day.min)
    last_night = (table for table in earlier if table.log.now.header.day == yesterday)
    return yesterday if any(map(_was_just_played, last_night)) else today


def date_in_group(tables: Tables, opened: OpenedGroup, today: Day) -> Day:
    """The date of a group's next table. Games that were read from a score sheet do not count."""
    group = opened.group
    if group.season(today, today):
        return today
    numbers = (member.number for member in group.tables[::-1] if (today - member.day).days == 1)
    heads = (opened.tables[n] for n in numbers if not group.seats.added[n].source)
    return date_after((tables.load(head) for head in heads if _is_recent(head.at)), today)


def _was_just_played(table: OpenedTable) -> bool:
    """Whether a table was started, or had a card or a result, lately. A correction is not play."""
    played = (e for e in reversed(table.log.events) if any(n.begins_hand for n in e.entries))
    return _is_recent(next(played, table.log.at(1).last_event).at)


def _is_recent(at: float) -> bool:
    return time.time() - at < SAME_NIGHT_SECONDS


def start_round(group: Group, drawn: Round, edits: Sequence[TableEdit] = ()) -> list[GroupChange]:
    """The changes that add a round's tables, and tell the phones at the tables before them."""
    night = night_of(group, drawn.day)
    people = (group.roster.find(name) for name in drawn.names)
    last = (night.last_table_of.get(person) for person in people if person is not None)
    leaving = Counter(member.number for member in last if member)
    # A game on the side can go on without one of its players.
    left = (m for m in night.tables if leaving[m.number] > (0 if m.in_round else 1))
    follows = sorted({member.number for member in (*left, *night.round_tables.values())})
    first, *rest = (
        add_table(book, drawn.day, in_round=InRound(drawn.number, table))
        for table, book in enumerate(drawn.books(group), 1)
    )
    return [first._replace(follows=follows, edits=edits), *rest]
