"""The fields that forms are made of. Each has one message for whatever is wrong with it."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from wtforms import (
    IntegerField,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
)
from wtforms.form import BaseForm
from wtforms.validators import InputRequired, Optional, ValidationError
from wtforms.widgets import DateInput, RadioInput, TextInput

from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.dates import Day, read_day
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.options import Option

OUT_OF_DATE = "That form is incomplete. Reload the page, and try again."


def labelled(labels: Mapping[str, str]) -> list[Any]:
    """Choices for a field, from their labels by value."""
    return [_choice(value, label) for value, label in labels.items()]


@lru_cache(maxsize=1024)
def _choice(value: str, label: str) -> Any:
    return SelectChoice(value, label)


_CARDS = labelled({code: card.spoken for code, card in BY_CODE.items()})


class TextField(StringField):
    """Text, which may be left out."""

    @property
    def text(self) -> str:
        """What was typed, or else nothing."""
        return self.data or ""


class DayField(TextField):
    """A date, which may be left out."""

    widget = DateInput()

    @property
    def day(self) -> Day | None:
        """The date that was picked."""
        return read_day(str(self.text))


def today() -> Day:
    """The server's date."""
    return datetime.now().astimezone().date()


class TodayField(DayField):
    """The scorer's own date, which a script fills in. Without one it is the server's."""

    @property
    def day(self) -> Day:
        """Today."""
        return super().day or today()


class WholeNumber(IntegerField):
    """A number in a range."""

    widget = TextInput()

    def __init__(
        self, label: str, allowed: range, message: str, optional: bool = False, **options: Any
    ) -> None:
        self.allowed, self._message = allowed, message
        # DataRequired would reject 0.
        validators = [Optional() if optional else InputRequired(message)]
        keys = {"inputmode": "numeric"} if allowed.start >= 0 else {}  # That pad has no minus.
        super().__init__(label, validators, render_kw=keys, **options)

    @property
    def number(self) -> int:
        """The number, once the form has validated."""
        assert self.data is not None
        return self.data

    @property
    def shown(self) -> str:
        """What the field holds on the screen."""
        return str(self._value())  # type: ignore[attr-defined]

    def post_validate(self, form: BaseForm, validation_stopped: bool) -> None:
        if self.data is not None and self.data not in self.allowed:
            raise ValidationError(self._message)

    def gettext(self, string: str) -> str:
        return self._message


class AmountField(WholeNumber):
    """A number of coins or points."""

    def __init__(self, label: str, **options: Any) -> None:
        message = f"Give a whole number from 1 to {MAX_NUMBER:,}."
        super().__init__(label, range(1, MAX_NUMBER + 1), message, **options)


class PlayerField(SelectField):
    """One of the players that `among` finds for the form. `nobody` labels a choice of none."""

    option_widget = RadioInput()  # For when it is drawn as buttons, by iterating over it.

    def __init__(
        self,
        label: str,
        among: Callable[[Any], Iterable[Player]],
        message: str = "Pick a player.",
        nobody: str | None = None,
        **options: Any,
    ) -> None:
        form, self._message, self.nobody = options["_form"], message, nobody
        names: Names = form.names
        self.names = names
        choices = labelled({"": nobody or "Pick…"} | {str(p): names[p] for p in among(form)})
        validators = [] if nobody else [InputRequired(message)]
        options.setdefault("default", "")
        super().__init__(label, validators, choices=choices, **options)

    @property
    def player(self) -> Player:
        """The player picked, once the form has validated."""
        return int(self.data)

    @property
    def anyone(self) -> Player | None:
        """The player picked, or None for nobody."""
        return int(self.data) if self.data else None

    def gettext(self, string: str) -> str:
        return self._message


class CardsField(SelectMultipleField):
    """One or more cards, by their codes."""

    def __init__(self, **options: Any) -> None:
        required = InputRequired(self.gettext(""))
        super().__init__("Cards", [required], choices=_CARDS, **options)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards picked, once the form has validated."""
        return tuple(BY_CODE[code] for code in self.data or ())

    @property
    def first(self) -> Card:
        """The card, in a form that sends one."""
        return self.cards[0]

    def pre_validate(self, form: BaseForm) -> None:
        if not set(self.data or ()) <= BY_CODE.keys():
            raise ValidationError(self.gettext(""))

    def gettext(self, string: str) -> str:
        return "Pick a card."


def option_field(option: Option, value: str) -> Any:
    """The field for one of a game's options. The rules check what is put in it."""
    settings: dict[str, Any] = {"description": option.meaning, "default": value}
    if option.numbers:
        return TextField(option.title, render_kw={"inputmode": "numeric"}, **settings)
    choices = labelled({choice.value: choice.label for choice in option.choices})
    return RadioField(option.title, choices=choices, validate_choice=False, **settings)
