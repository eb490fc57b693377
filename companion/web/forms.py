"""Reading submitted forms. A form that does not validate is refused like any other bad entry."""

from collections.abc import Container, Mapping
from typing import Any, TypeVar

from flask import request
from wtforms import Form, IntegerField, StringField
from wtforms.form import BaseForm
from wtforms.validators import InputRequired, Optional, ValidationError

from companion.scoring.cards import BY_CODE, Card
from companion.scoring.errors import Unreadable
from companion.scoring.limits import MAX_NUMBER
from companion.scoring.names import Player
from companion.scoring.options import Option, Options, checked_options

F = TypeVar("F", bound=BaseForm)

OUT_OF_DATE = "That form is incomplete. Reload the page, and try again."


class WholeNumber(IntegerField):
    """One of the allowed numbers, with one message for whatever is wrong with it."""

    def __init__(self, allowed: Container[int], message: str, blank: bool = False, **kw: Any):
        self._allowed, self._message = allowed, message
        # DataRequired would reject 0.
        super().__init__(validators=[Optional() if blank else InputRequired(message)], **kw)

    def post_validate(self, form: BaseForm, validation_stopped: bool) -> None:
        if self.data is not None and self.data not in self._allowed:
            raise ValidationError(self._message)

    def gettext(self, string: str) -> str:
        return self._message


class TapForm(Form):
    """What every tap carries besides its content."""

    tap = StringField()
    version = WholeNumber(range(2**31), OUT_OF_DATE)
    hand = WholeNumber(range(2**31), OUT_OF_DATE, blank=True)


def validated(form: F) -> F:
    if not form.validate():
        raise Unreadable(next(error for field in form for error in field.errors))
    return form


def read(**fields: Any) -> dict[str, Any]:
    """The values of a form that is declared on the spot, since its fields depend on the table."""
    form = BaseForm(list(fields.items()))
    form.process(request.form if request.method == "POST" else request.args)
    return validated(form).data


def player_field(
    players: Container[Player], message: str = "Pick a player.", blank: bool = False
) -> WholeNumber:
    return WholeNumber(players, message, blank)


def amount_field() -> WholeNumber:
    return WholeNumber(range(1, MAX_NUMBER + 1), f"Give a whole number from 1 to {MAX_NUMBER:,}.")


def sent_player(players: Container[Player]) -> Player:
    player: Player = read(player=player_field(players))["player"]
    return player


def sent_cards() -> tuple[Card, ...]:
    codes = request.form.getlist("card")
    if not codes or not all(code in BY_CODE for code in codes):
        raise Unreadable("Pick a card.")
    return tuple(BY_CODE[code] for code in codes)


def sent_options(options: tuple[Option, ...], current: Mapping[str, str]) -> Options:
    sent = {o.name: request.form.get(f"rule-{o.name}", current[o.name]).strip() for o in options}
    return checked_options(options, sent)
