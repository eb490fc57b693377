"""Who is here, and the game: for tonight's table, or for a round of several tables."""

import secrets
from typing import Any, NamedTuple

from flask import request, url_for
from wtforms import BooleanField, RadioField, TextAreaField

from companion.reports.group_history import describe
from companion.reports.groups import in_name_order
from companion.scoring.basics.dates import Day, read_day
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.options import Options
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.decisions import MAX_PEOPLE
from companion.scoring.groups.group import Group
from companion.scoring.groups.habits import new_book, usual_options, usual_people
from companion.scoring.groups.nights import night_of
from companion.scoring.groups.rounds import MIX, RANKED, Round
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.table.game import Game
from companion.service.group_writes import GroupChange, add_table
from companion.service.nights import date_in_group
from companion.web.core.app_state import services
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.base import FormData, option_fields
from companion.web.forms.fields import (
    OUT_OF_DATE,
    DayField,
    HiddenNumber,
    TextField,
    TodayField,
    WholeNumber,
    labelled,
)
from companion.web.games import screens_of
from companion.web.games.carrying_over import pass_field, ready_to_deal, total_field
from companion.web.group.current import current_group, draw, group, group_blueprint, tonight
from companion.web.group.round_form import RoundFields, round_fields
from companion.web.group.taps import GroupContext, GroupForm, takes_taps
from companion.web.taps.outcomes import TapOutcome, already_recorded
from companion.web.taps.questions import Dropped

NEWCOMERS = 10
LAST_SEAT = 999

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
        return self.place.data or LAST_SEAT, self.total.data or 0


class Sitter(NamedTuple):
    """Someone who is to play, as a submitted form gives them."""

    name: str
    is_known: bool
    place: int = LAST_SEAT
    total: int = 0


class NewTableForm(GroupForm):
    """Starts a table, or leads to the draw for a round.

    Fields are named after people, so a live update cannot move a tick.
    """

    do, says = "start", "A new game"

    game = TextField()
    today = TodayField()
    more = TextAreaField("More new people, one on each line", default="")
    round = HiddenNumber(optional=True)
    """The number of the round to draw, however few are here. `date` is then its night's."""
    date = DayField()
    draw = RadioField(
        "How are the tables drawn?",
        choices=labelled({MIX: "Mix people up", RANKED: "Leaders together"}),
        default=MIX,
    )

    def __init__(
        self,
        group: Group,
        sent: FormData | None = None,
        planned: Round | None = None,
        how: str = "",
    ) -> None:
        """With `planned`, the form is filled in with that round's people and house rules."""
        self.planned = planned
        new = [name for name in planned.names if group.roster.find(name) is None] if planned else []
        filled = {f"new-{number}": name for number, name in enumerate(new[:NEWCOMERS])}
        super().__init__(group, sent, **filled, more="\n".join(new[NEWCOMERS:]), draw=how or None)

    def more_fields(self) -> dict[str, Any]:
        group, planned, usual = self.group, self.planned, usual_people(self.group)
        if planned:
            usual = [p for p in map(group.roster.find, planned.names) if p is not None]
        everyone = [p for p in in_name_order(group) if p in usual or p not in group.retired]
        # Seats matter only at one table. A longer list is easier to check by name.
        self.is_long = bool(planned) or all(len(usual) > g.seats[-1] for g in GAMES.values())
        listed = (group.names[p] for p in (everyone if self.is_long else usual + everyone))
        ticked = [name.removeprefix("here-") for name in self.sent if name.startswith("here-")]
        self.offered = tuple(dict.fromkeys([*listed, *ticked[:MAX_PEOPLE]]))
        places = {group.names[person]: place for place, person in enumerate(usual, 1)}
        fields: dict[str, Any] = {"pass": pass_field()}
        for name in self.offered:
            fields[f"here-{name}"] = BooleanField(name, default=name in places)
            fields[f"seat-{name}"] = _place(name, places.get(name))
            fields[f"total-{name}"] = total_field(name)
        for number in range(NEWCOMERS):
            fields[f"new-{number}"] = TextField("Someone new")
            fields[f"place-{number}"] = _place("someone new", None)
            fields[f"points-{number}"] = total_field("Someone new")
        for game in GAMES.values():
            options = planned.options if planned and planned.game is game else None
            fields |= option_fields(game.options, options or usual_options(group, game), game.id)
        return fields

    @property
    def people(self) -> list[Seat]:
        """The rows for the group's people."""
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
        here += [
            Sitter(name, False) for name in (self.more.data or "").splitlines() if name.strip()
        ]
        return {
            "game": game,
            "seats": sorted(here, key=lambda sitter: sitter.place),
            "options": self.chosen_options(game.options, game.id),
            "way": self["pass"].data,
            "day": self.date.day
            or date_in_group(services().tables, current_group(), self.today.day),
            "to_draw": (self.round.data, self.draw.data, secrets.randbits(32)),
        }

    @staticmethod
    def decide(
        context: GroupContext,
        game: Game,
        seats: list[Sitter],
        options: Options,
        way: str | None,
        day: Day,
        to_draw: tuple[int | None, str, int],
    ) -> GroupChange | TapOutcome:
        group, (number, how, seed) = context.group, to_draw
        names = [group.names[context.person(s.name)] if s.is_known else s.name for s in seats]
        totals = [sitter.total for sitter in seats]
        if number or len(names) > game.seats[-1]:
            if any(totals):
                raise Unreadable("Totals can be carried on at one table only. Clear them first.")
            number = number or night_of(group, day).last_round + 1
            query = round_fields(Round.checked(game, options, day, number, names), how, group)
            raise Dropped(leads_to=("draw.seats", query | {"seed": seed}))
        book = ready_to_deal(new_book(group, game, names, options, day), totals, way, dealer=0)
        if (newest := group.newest) is None:
            return add_table(book, day)
        last, added = newest
        if last.scorecard == Scorecard.of_new(book):
            return already_recorded(describe(group, added), last.number)
        two_stay = sum(group.names[person] in book.names for person in last.people) > 1
        return add_table(book, day)._replace(follows=[last.number] if two_stay else [])


def _place(name: str, default: int | None) -> Any:
    message = "Number the seats 1, 2, 3 and so on, clockwise."
    return WholeNumber(
        f"The seat of {name}", range(1, LAST_SEAT + 1), message, optional=True, default=default
    )


@blueprint.route("/new", methods=GET_AND_POST)
@takes_taps(NewTableForm, then=lambda number: url_for("nights.table", number=number))
@for_scorers
@live
def new_table() -> str:
    """Ask who is here, and for the game. With `round` in the query, ask that for a round."""
    planned, night, carry_on = _round_asked_for(), tonight(), None
    for member in night.in_play[-1:] if night and not night.rounds else ():
        if member.scorecard.hands and screens_of(member.scorecard.game).carries_over:
            carry_on = url_for("again.carry_on", key=current_group().table_key(member.number))
    return draw(
        "new_table",
        f"Who plays round {planned.number}?" if planned else "Who is here?",
        request.script_root + request.full_path.removesuffix("?"),
        form=NewTableForm(group(), planned=planned, how=request.args.get("draw", "")),
        planned=planned,
        night=night_of(group(), planned.day).before_round(planned.number) if planned else night,
        carry_on=carry_on,
    )


def _round_asked_for() -> Round | None:
    """The whole round in the query, or else one with the people and rules of the latest."""
    if "p" in request.args:
        return RoundFields(request.args).read(group())
    day, number = read_day(request.args.get("date", "")), request.args.get("round", type=int)
    if not (day and number and (tables := list(night_of(group(), day).round_tables.values()))):
        return None
    people = dict.fromkeys(person for member in tables for person in member.people)
    names = tuple(group().names[person] for person in people if person not in group().retired)
    return Round(tables[0].scorecard.game, tables[0].scorecard.options, day, number, names)
