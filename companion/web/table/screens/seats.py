"""The players: joining, leaving, names and the order of the seats."""

from typing import Any

from flask import Response

from companion.scoring.basics.names import Player, by_spelling, check_name, spelling_key
from companion.scoring.entries.seats import Joins, Returns
from companion.scoring.log.actions import Action, Rename
from companion.scoring.log.decisions import enter, rename
from companion.scoring.log.reseating import never_played, remove_name, reorder_seats
from companion.web.core.access import people_at
from companion.web.core.screens import live
from companion.web.forms.base import TapForm, everyone, seated
from companion.web.forms.fields import PlayerField, TextField
from companion.web.table.current import for_scorers, link, table_blueprint
from companion.web.table.render import draw
from companion.web.table.taps import take_tap
from companion.web.taps.questions import once_agreed, require_yes

blueprint = table_blueprint("seats")

_A_NAME = {"autocapitalize": "words", "required": True}


class JoinForm(TapForm):
    """Seats a newcomer, or someone who is known by that name and had left."""

    do, says = "join", "Someone joining"

    newcomer = TextField("Name", render_kw=_A_NAME)
    after = PlayerField("On the left of", seated, nobody="The last seat")

    def decide(self) -> Action:
        name, after = check_name(self.newcomer.text, ()), self.after.anyone
        known = by_spelling(self.names).get(spelling_key(name))
        return enter(self.log, Joins(name, after) if known is None else Returns(known, after))


class RenameForm(TapForm):
    """Gives a player another name."""

    do, says = "rename", "A new name"

    player = PlayerField("Who", everyone)
    new_name = TextField("New name", name="new-name", render_kw=_A_NAME)

    def decide(self) -> Action:
        action = rename(self.log, self.player.player, self.new_name.text)
        if doubt := _becomes_someone_else(action):
            require_yes("taps/question.html", questions=[doubt])
        return action


def _becomes_someone_else(action: Rename) -> str:
    """In a group a name is a person, so a new one may part a player from their other tables."""
    if not (found := people_at(link())) or action.player not in found[1]:
        return ""
    group, person = found[0], found[1][action.player]
    other = group.roster.find(action.name, group.version)
    tables = sum(person in member.people for member in group.tables)
    is_known = tables > 1 or any(person in paid.payment[:2] for paid in group.payments)
    if other == person or not (is_known or other is not None):
        return ""
    was = group.names[person]
    return (
        f"This table will count for {action.name}{', someone new,' * (other is None)} and no longer"
        f" for {was}. To give {was} a new name at every table, do it on their page in the group."
        " Is this someone else?"
    )


class SeatOrderForm(TapForm):
    """Says how the players have really been sitting, in a game whose seats never change."""

    do, says = "reorder", "The order of the seats"

    def more_fields(self) -> dict[str, Any]:
        return {
            f"seat-{seat}": PlayerField(f"Seat {seat + 1}", everyone, default=str(seat))
            for seat in range(len(self.names))
        }

    def decide(self) -> Action:
        order: list[Player] = [self.field(field.name).player for field in self]
        return once_agreed(reorder_seats(self.log.book, order))


class RemoveNameForm(TapForm):
    """Takes a name that never played out of the book."""

    do, says = "remove-name", "A name removed"

    player = PlayerField("", everyone)

    def decide(self) -> Action:
        return once_agreed(remove_name(self.log.book, self.player.player))


@blueprint.get("/players")
@for_scorers
@live
def players() -> str:
    """List the seats, with the forms that change them."""
    log = link().log
    can_change = log.game.has(Joins)
    return draw(
        "seats",
        "Players",
        join_form=JoinForm(log) if can_change else None,
        order_form=None if can_change else SeatOrderForm(log),
        rename_form=RenameForm(log),
        remove_form=RemoveNameForm(log),
        removable=never_played(log.book) if len(log.table.names) > log.game.seats[0] else [],
    )


@blueprint.post("/players")
def change_players() -> Response:
    """Record a join, a leave or a new name, or correct the seats."""
    own: type[TapForm] = JoinForm if link().log.game.has(Joins) else SeatOrderForm
    return take_tap([own, RenameForm, RemoveNameForm], players)
