"""The form for tonight's table: who is here, where they sit, and the game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from wtforms import BooleanField

from companion.reports.groups import describe
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NAMES
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.habits import new_book, usual_options, usual_people
from companion.scoring.groups.scorecard import Scorecard
from companion.service.group_writes import Move, adding
from companion.web.core.access import count_new_table
from companion.web.forms.base import option_fields
from companion.web.forms.fields import OUT_OF_DATE, TextField, TodayField, WholeNumber
from companion.web.group.taps import GroupForm
from companion.web.taps.tap import Duplicate

NEWCOMERS = 10


class Seat(NamedTuple):
    """One row of the form."""

    who: Any
    """A box to tick for one of the group's people, or a field for a newcomer's name."""
    place: WholeNumber


class NewTableForm(GroupForm):
    """Starts a table. Its fields are named after people, so that an update cannot shift them."""

    do, says = "start", "A new table"

    game = TextField()
    today = TodayField()

    def more_fields(self) -> dict[str, Any]:
        group, usual = self.group, usual_people(self.group)
        others = sorted({*range(len(group.names))} - {*usual} - group.retired)
        ticked = [name.removeprefix("here-") for name in self.sent if name.startswith("here-")]
        self.offered = tuple(
            dict.fromkeys([*(group.names[p] for p in usual + others), *ticked[:MAX_NAMES]])
        )
        fields: dict[str, Any] = {}
        for place, name in enumerate(self.offered, 1):
            fields[f"here-{name}"] = BooleanField(name, default=place <= len(usual))
            fields[f"seat-{name}"] = _place(name, place if place <= len(usual) else None)
        for number in range(NEWCOMERS):
            fields[f"new-{number}"] = TextField("Someone new")
            fields[f"place-{number}"] = _place("someone new", None)
        for game in GAMES.values():
            fields |= option_fields(game.options, usual_options(group, game), game.id)
        return fields

    @property
    def people(self) -> list[Seat]:
        """Last time's people in their seats, and then the others."""
        return [Seat(self[f"here-{name}"], self.field(f"seat-{name}")) for name in self.offered]

    @property
    def newcomers(self) -> list[Seat]:
        """The rows for new names."""
        return [Seat(self[f"new-{n}"], self.field(f"place-{n}")) for n in range(NEWCOMERS)]

    def decide(self) -> Move:
        if (game := GAMES.get(self.game.text)) is None:
            raise Unreadable(OUT_OF_DATE)
        names = [name for _, name in sorted(self._seated(), key=lambda seat: seat[0])]
        options = self.chosen_options(game.options, game.id)
        book = new_book(self.group, game, names, options, self.today.day)
        newest = max(self.group.scorecards, default=0)
        if (added := self.group.event(newest)) and self.group.scorecards[newest] == Scorecard.of(
            book
        ):
            raise Duplicate(describe(self.group, added), newest)
        count_new_table()
        last = self.group.member(newest)
        stay = last and sum(self.group.names[person] in book.names for person in last.people) > 1
        return adding(book, self.today.day)._replace(follows=newest if stay else None)

    def _seated(self) -> Iterator[tuple[int, str]]:
        for box, place in self.people:
            if box.data:
                name = self.group.roster.now_called(box.label.text, self.drawn_at)
                yield place.data or MAX_NAMES, name
        for typed, place in self.newcomers:
            if typed.text.strip():
                yield place.data or MAX_NAMES, typed.text


def _place(name: str, default: int | None) -> Any:
    message = "Number the seats 1, 2, 3 and so on, clockwise."
    return WholeNumber(
        f"The seat of {name}", range(1, 1000), message, optional=True, default=default
    )
