"""The players: joining, leaving, names and the order of the seats."""

from dataclasses import replace
from typing import Any

from companion.reports.groups import balance_of, other_names
from companion.reports.history import describe
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.limits import MAX_NAMES
from companion.scoring.basics.names import Player, by_spelling, check_name, spelling_key
from companion.scoring.entries.seats import Joins, Returns
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.following import is_only_at
from companion.scoring.log.actions import Action, Enter, Rename
from companion.scoring.log.decisions import enter, rename
from companion.scoring.log.fold import Log
from companion.scoring.log.reseating import never_played, remove_name, reorder_seats
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.base import FormData
from companion.web.forms.fields import OUT_OF_DATE, PlayerField, TextField
from companion.web.table.current import current_table, draw, group_debts, table_blueprint
from companion.web.table.review import people_at
from companion.web.table.taps import takes_taps
from companion.web.taps.corrections import once_agreed
from companion.web.taps.questions import GO_BACK, Answer, Question
from companion.web.taps.table_forms import TableContext, TableForm, everyone, seated

blueprint = table_blueprint("seats")

_A_NAME = {"autocapitalize": "words", "required": True}


class JoinForm(TableForm):
    """Seats a newcomer, or brings back the player of that name who had left."""

    do, says = "join", "Someone joining"

    newcomer = TextField("Name", render_kw=_A_NAME)
    after = PlayerField("Sits to the left of", seated, nobody="The last player")

    @staticmethod
    def decide(context: TableContext, newcomer: str, after: Player | None) -> Action:
        log, name = context.log, check_name(newcomer, ())
        if not log.game.has(Joins):
            raise Unreadable(OUT_OF_DATE)
        known = by_spelling(log.table.names).get(spelling_key(name))
        return enter(log, Joins(name, after) if known is None else Returns(known, after))


class RenameForm(TableForm):
    """Gives a player another name."""

    do, says = "rename", "A new name"

    player = PlayerField("Who", everyone)
    new_name = TextField("New name", name="new-name", render_kw=_A_NAME)

    @staticmethod
    def decide(context: TableContext, player: Player, new_name: str) -> Action:
        action = rename(context.log, player, new_name)
        return replace(action, is_same_person=_is_same_person(context, action))


def _is_same_person(context: TableContext, action: Rename) -> bool:
    """Whether a renamed player stays who they are in the table's group. Asks if in doubt."""
    if not (found := people_at(context)) or action.player not in found[1]:
        return True
    group, person, name = found[0], found[1][action.player], action.name
    other, was = group.roster.find(name), group.names[person]
    if other == person or (
        other is None and is_only_at(group, person, context.number_in_group or 0)
    ):
        return True
    moved = f"This game and its debts count for {name}, and no longer for {was}"
    if other is not None:  # The name cannot stand for anyone but its owner.
        lines = [f"Did the group's {group.names[other]} play this game, and not {was}?"]
        context.answers.confirm("who", lines, f"Count it for {name}", moved)
        return False
    buttons = [
        Answer("same", "The same person", f"This game still counts for {was} in the group"),
        Answer("other", "Someone new", moved),
        GO_BACK,
    ]
    question = Question("who", f"Is {name} the same person as {was}?", buttons)
    return context.answers.ask(question) == "same"


class SeatOrderForm(TableForm):
    """Says how the players have really been sitting, in a game whose seats never change."""

    do, says = "reorder", "The order of the seats"

    def __init__(self, log: Log, sent: FormData | None = None) -> None:
        """A late tap is read with the seats that it sent, as a name may have gone since then."""
        self._seats = [seat for seat in range(MAX_NAMES) if f"seat-{seat}" in (sent or ())]
        super().__init__(log, sent)

    def more_fields(self) -> dict[str, Any]:
        return {
            f"seat-{seat}": PlayerField(f"Seat {seat + 1}", everyone, default=seat)
            for seat in self._seats or range(len(self.names))
        }

    def values(self) -> dict[str, Any]:
        return {"order": [field.data for field in self]}

    @staticmethod
    def decide(context: TableContext, order: list[Player]) -> Action:
        if context.log.game.has(Joins):
            raise Unreadable(OUT_OF_DATE)
        return once_agreed(context.answers, reorder_seats(context.log.book, order))


class RemoveNameForm(TableForm):
    """Removes a player who was never dealt a hand."""

    do, says = "remove-name", "A name removed"

    player = PlayerField("", everyone)

    @staticmethod
    def decide(context: TableContext, player: Player) -> Action:
        return once_agreed(context.answers, remove_name(context.log.book, player))


@blueprint.route("/players", methods=GET_AND_POST)
@takes_taps(JoinForm, SeatOrderForm, RenameForm, RemoveNameForm)
@for_scorers
@live
def players() -> str:
    """List the seats, with the forms that change them."""
    log = current_table().log
    can_change, event, debts = log.game.has(Joins), log.last_event, group_debts()
    is_fuller = len(log.table.seating.seated) > len(event.before.book.table.seating.seated)
    return draw(
        "seats",
        "Players",
        in_group=_balances(debts) if debts else {},
        other_names=debts and other_names(debts.group, current_table().head.number),
        join_form=JoinForm(log) if can_change else None,
        just_joined=describe(event) if is_fuller and isinstance(event.action, Enter) else "",
        order_form=None if can_change else SeatOrderForm(log),
        rename_form=RenameForm(log),
        remove_form=RemoveNameForm(log),
        removable=never_played(log.book) if len(log.table.names) > log.game.seats[0] else [],
    )


def _balances(debts: Debts) -> dict[Player, str]:
    """Each player's balance in the table's group, in words."""
    people = debts.group.people_at(current_table().head.number)
    return {player: balance_of(debts, person) for player, person in people.items()}
