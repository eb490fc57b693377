"""The fields that forms are made of. Each has one message for whatever is wrong with its input."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from wtforms import Field, IntegerField, RadioField, SelectChoice, SelectField, StringField
from wtforms.form import BaseForm
from wtforms.validators import InputRequired, Optional, ValidationError
from wtforms.widgets import DateInput, RadioInput, TextInput

from companion.scoring.basics.cards import BY_CODE
from companion.scoring.basics.dates import Day, read_day
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import OFF, Option
from companion.scoring.log.fold import Log

OUT_OF_DATE = "That form is incomplete. Reload the page, and try again."

Among = Callable[[Log, int], Collection[Player]]
"""Gives the players who can be picked, from a table's log and the number of the form's hand."""


def labelled(labels: Mapping[str, str]) -> list[Any]:
    """The `choices` for a field, from a mapping of values to labels."""
    return [SelectChoice(value, label) for value, label in labels.items()]


class TextField(StringField):
    """Optional text. Its data is an empty string if nothing was sent."""

    data: str

    def __init__(self, label: str | None = None, default: str = "", **options: Any) -> None:
        super().__init__(label, default=default, **options)


class DayField(TextField):
    """An optional date."""

    widget = DateInput()

    @property
    def day(self) -> Day | None:
        """The date that was picked."""
        return read_day(str(self.data))


def today() -> Day:
    """Today's date in the server's time zone."""
    return datetime.now().astimezone().date()


class TodayField(DayField):
    """Today's date on the phone, which a script fills in."""

    @property
    def day(self) -> Day:
        """The phone's date, or the server's if no script filled the field in."""
        return super().day or today()


class WholeNumber(IntegerField):
    """A whole number within a range."""

    widget = TextInput()

    def __init__(
        self, label: str, allowed: range, message: str, optional: bool = False, **options: Any
    ) -> None:
        self.allowed, self._message = allowed, message
        # DataRequired would reject 0.
        validators = [Optional() if optional else InputRequired(message)]
        # A phone's numeric keyboard has no minus sign.
        keyboard = {"inputmode": "numeric"} if allowed.start >= 0 else {}
        super().__init__(label, validators, render_kw=keyboard, **options)

    def post_validate(self, form: BaseForm, validation_stopped: bool) -> None:
        if self.data is not None and self.data not in self.allowed:
            raise ValidationError(self._message)

    def gettext(self, string: str) -> str:
        return self._message


class HiddenNumber(WholeNumber):
    """A number that the page fills in, such as a version. Nobody types it."""

    def __init__(self, optional: bool = False, **options: Any) -> None:
        super().__init__("", range(2**31), OUT_OF_DATE, optional, **options)


class AmountField(TextField):
    """Coins, points or money, as typed. `coins_meant` reads it, since that may have to ask."""


class PickedPlayer(NamedTuple):
    """A player from a submitted form, with the rule for who could be picked there."""

    player: Player
    among: Among
    hand_number: int
    message: str

    def check(self, log: Log) -> None:
        """Raise a Refusal if the player cannot be picked at this version of the table."""
        if self.player not in self.among(log, self.hand_number):
            raise Unreadable(self.message)


class PlayerField(SelectField):
    """A player, in a table's form. With a label for `nobody`, picking nobody gives None."""

    option_widget = RadioInput()  # Used when a template iterates over the field to draw buttons.

    def __init__(
        self,
        label: str,
        among: Among,
        message: str = "Pick a player.",
        nobody: str | None = None,
        **options: Any,
    ) -> None:
        form = options["_form"]
        self._among, self._message, self.nobody, self.names = among, message, nobody, form.names
        self._hand_number: int = form.hand_number

        def choices() -> list[Any]:
            players = {str(p): self.names[p] for p in among(form.log, form.hand_number)}
            return labelled({"": nobody or "Pick…"} | players)

        # The choice is checked later by `PickedPlayer`, at whichever version of the table is meant.
        validators = [] if nobody else [InputRequired(message)]
        super().__init__(label, validators, _player_or_none, choices, False, **options)

    @property
    def picked(self) -> PickedPlayer:
        """The player in the validated field."""
        return PickedPlayer(self.data, self._among, self._hand_number, self._message)

    def gettext(self, string: str) -> str:
        return self._message


def _player_or_none(value: str | Player) -> Player | None:
    return None if value == "" else int(value)


class CardsField(Field):
    """One or more cards, sent by their codes. The data is a tuple of cards."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data: Any = tuple(BY_CODE[code] for code in valuelist if code in BY_CODE)

    def pre_validate(self, form: BaseForm) -> None:
        if not self.raw_data or not BY_CODE.keys() >= {*self.raw_data}:
            raise ValidationError("Pick a card.")


class CardField(CardsField):
    """One card, sent by its code."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = BY_CODE.get(valuelist[0]) if valuelist else None


def option_field(option: Option, value: str) -> Any:
    """The field for one of a game's options. `AppForm.chosen_options` checks what is sent."""
    if option.numbers:
        # A numeric keyboard cannot type "off", so an empty field stands for it.
        shown = {"inputmode": "numeric", "placeholder": option.choices.get(OFF, False)}
        return TextField(
            option.title, value.removeprefix(OFF), description=option.meaning, render_kw=shown
        )
    choices = labelled(option.choices)
    return RadioField(
        option.title,
        choices=choices,
        validate_choice=False,
        description=option.meaning,
        default=value,
    )
