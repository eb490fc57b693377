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
from companion.web.games import screens_of
from companion.web.games.carrying_over import pass_field, ready_to_deal, total_field
from companion.web.group.current import current_group, draw, group, group_blueprint, table_in_play
from companion.web.group.taps import GroupContext, GroupForm, takes_taps
from companion.web.taps.outcomes import TapOutcome, already_recorded

NEWCOMERS = 10

blueprint = group_blueprint("new_table")


class Seat(NamedTuple):
    """One row of the new-table form: who plays, the number of their seat, and any total so far."""

    who: Any
    """A box to tick for one of the group's people, or a field for a newcomer's name."""
    place: WholeNumber
    total: WholeNumber

    @property
    def numbers(self) -> tuple[int, int]:
        """The seat's number and the total. A seat with no number comes last."""
        return self.place.data or MAX_NAMES, self.total.data or 0


class Sitter(NamedTuple):
    """Someone who is to play, as a submitted form gives them."""

    name: str
    is_known: bool
    place: int
    total: int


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
        fields: dict[str, Any] = {"pass": pass_field()}
        for place, name in enumerate(self.offered, 1):
            fields[f"here-{name}"] = BooleanField(name, default=place <= len(usual))
            fields[f"seat-{name}"] = _place(name, place if place <= len(usual) else None)
            fields[f"total-{name}"] = total_field(name)
        for number in range(NEWCOMERS):
            fields[f"new-{number}"] = TextField("Someone new")
            fields[f"place-{number}"] = _place("someone new", None)
            fields[f"points-{number}"] = total_field("Someone new")
        for game in GAMES.values():
            fields |= option_fields(game.options, usual_options(group, game), game.id)
        return fields

    @property
    def people(self) -> list[Seat]:
        """The rows for the group's people. Those who played last time come first."""
        return [self._seat(name, "here", "seat", "total") for name in self.offered]

    @property
    def newcomers(self) -> list[Seat]:
        """The rows for new names."""
        return [self._seat(number, "new", "place", "points") for number in range(NEWCOMERS)]

    def _seat(self, row: object, *prefixes: str) -> Seat:
        return Seat(*(self.field(f"{prefix}-{row}") for prefix in prefixes))

    def values(self) -> dict[str, Any]:
        if (game := GAMES.get(self.game.data)) is None:
            raise Unreadable(OUT_OF_DATE)
        here = [Sitter(s.who.label.text, True, *s.numbers) for s in self.people if s.who.data]
        here += [
            Sitter(s.who.data, False, *s.numbers) for s in self.newcomers if s.who.data.strip()
        ]
        seats, way = sorted(here, key=lambda sitter: sitter.place), self["pass"].data
        options = self.chosen_options(game.options, game.id)
        return {"game": game, "seats": seats, "options": options, "way": way, "day": self.today.day}

    @staticmethod
    def decide(
        context: GroupContext,
        game: Game,
        seats: list[Sitter],
        options: Options,
        way: str | None,
        day: Day,
    ) -> GroupChange | TapOutcome:
        group = context.group
        names = [group.names[context.person(s.name)] if s.is_known else s.name for s in seats]
        totals = [sitter.total for sitter in seats]
        book = ready_to_deal(new_book(group, game, names, options, day), totals, way, dealer=0)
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
    in_play, carry_on = table_in_play(), None
    if in_play and (card := in_play.member.scorecard).hands and screens_of(card.game).carries_over:
        carry_on = url_for("again.carry_on", key=current_group().table_key(in_play.member.number))
    form = NewTableForm(group())
    return draw(
        "new_table", "Who is here?", form=form, usual=usual, in_play=in_play, carry_on=carry_on
    )
