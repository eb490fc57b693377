"""Starting tonight's table: who is here, where they sit, and the game."""

from typing import Any, NamedTuple

from flask import url_for
from wtforms import BooleanField

from companion.reports.group_history import describe
from companion.reports.groups import in_name_order
from companion.scoring.basics.dates import Day
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NAMES
from companion.scoring.basics.options import Options
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.habits import new_book, usual_options, usual_people
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.table.game import Game
from companion.service.group_writes import GroupChange, add_table
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.base import option_fields
from companion.web.forms.fields import OUT_OF_DATE, TextField, TodayField, WholeNumber
from companion.web.group.current import draw, group, group_blueprint, table_in_play
from companion.web.group.taps import GroupContext, GroupForm, takes_taps
from companion.web.taps.outcomes import TapOutcome, already_recorded

NEWCOMERS = 10

blueprint = group_blueprint("new_table")


class Seat(NamedTuple):
    """One row of the new-table form: who plays, and the number of their seat."""

    who: Any
    """A box to tick for one of the group's people, or a field for a newcomer's name."""
    place: WholeNumber


class NewTableForm(GroupForm):
    """Starts a table. Fields are named after people, so a live update cannot move a tick."""

    do, says = "start", "A new game"

    game = TextField()
    today = TodayField()

    def more_fields(self) -> dict[str, Any]:
        group, usual = self.group, usual_people(self.group)
        others = [p for p in in_name_order(group) if p not in usual and p not in group.retired]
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
        """The rows for the group's people. Those who played last time come first."""
        return [Seat(self[f"here-{name}"], self.field(f"seat-{name}")) for name in self.offered]

    @property
    def newcomers(self) -> list[Seat]:
        """The rows for new names."""
        return [Seat(self[f"new-{n}"], self.field(f"place-{n}")) for n in range(NEWCOMERS)]

    def values(self) -> dict[str, Any]:
        if (game := GAMES.get(self.game.data)) is None:
            raise Unreadable(OUT_OF_DATE)
        here = [(place.data, box.label.text, True) for box, place in self.people if box.data]
        here += [(place.data, box.data, False) for box, place in self.newcomers if box.data.strip()]
        here.sort(key=lambda seat: seat[0] or MAX_NAMES)
        seats = [(name, is_known) for _, name, is_known in here]
        options = self.chosen_options(game.options, game.id)
        return {"game": game, "seats": seats, "options": options, "day": self.today.day}

    @staticmethod
    def decide(
        context: GroupContext, game: Game, seats: list[tuple[str, bool]], options: Options, day: Day
    ) -> GroupChange | TapOutcome:
        group = context.group
        names = [group.names[context.person(name)] if known else name for name, known in seats]
        book = new_book(group, game, names, options, day)
        if (newest := group.newest) is None:
            return add_table(book, day)
        last, added = newest
        if last.scorecard == Scorecard.of_new(book):
            return already_recorded(describe(group, added), last.number)
        two_stay = sum(group.names[person] in book.names for person in last.people) > 1
        return add_table(book, day)._replace(follows=last.number if two_stay else None)


def _place(name: str, default: int | None) -> Any:
    message = "Number the seats 1, 2, 3 and so on, clockwise."
    return WholeNumber(
        f"The seat of {name}", range(1, 1000), message, optional=True, default=default
    )


@blueprint.route("/new", methods=GET_AND_POST)
@takes_taps(NewTableForm, then=lambda number: url_for("nights.table", number=number))
@for_scorers
@live
def new_table() -> str:
    """Ask who is here, and for the game."""
    usual = {game: usual_options(group(), game) for game in GAMES.values()}
    form = NewTableForm(group())
    return draw("new_table", "Who is here?", form=form, usual=usual, in_play=table_in_play())
