"""A round that is yet to start, as the fields of an address or a form. Nothing of it is stored."""

from contextlib import suppress
from typing import Any

from wtforms import SelectMultipleField

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.options import with_defaults
from companion.scoring.games.registry import find_game
from companion.scoring.groups.decisions import MAX_PEOPLE, MAX_TABLES
from companion.scoring.groups.group import Group
from companion.scoring.groups.rounds import MIX, Round
from companion.scoring.notation.values import read_rules
from companion.scoring.notation.writer import write_changes
from companion.web.forms.base import AppForm
from companion.web.forms.fields import OUT_OF_DATE, HiddenNumber, TextField, TodayField, WholeNumber


class RoundFields(AppForm):
    """The fields that `round_fields` gives."""

    game, rules, date, draw = TextField(), TextField(), TodayField(), TextField(default=MIX)
    round = WholeNumber("", range(1, MAX_TABLES + 1), OUT_OF_DATE)
    since = HiddenNumber()
    """The version of the group at which the people had these names."""
    p = SelectMultipleField(validate_choice=False)
    """The people's names, in the order of their seats."""

    def read(self, group: Group) -> Round:
        """The round. Raises a Refusal if it cannot be played."""
        self.check()
        game, typed = find_game(self.game.data), (self.p.data or [])[: MAX_PEOPLE + 1]
        options = with_defaults(game.options, read_rules(game.options, self.rules.data))
        names = [_present_name(group, name, self.since.data or 0) for name in typed]
        return Round.checked(game, options, self.date.day, self.round.data or 0, names)


def round_fields(planned: Round, how: str, group: Group) -> dict[str, Any]:
    """The fields from which `RoundFields` reads a round again. `how` is its kind of draw."""
    return {
        "game": planned.game.id,
        "rules": write_changes(planned.options),
        "date": planned.day.isoformat(),
        "round": planned.number,
        "draw": how,
        "since": group.events[-1].version,
        "p": list(planned.names),
    }


def _present_name(group: Group, name: str, since: int) -> str:
    with suppress(Unreadable):  # Someone new keeps the name that was typed.
        return group.names[group.person(name, since)]
    return name
