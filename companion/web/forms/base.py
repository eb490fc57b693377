"""The bases of every form. WTForms reads and renders them; the rules judge what they say."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, Form
from wtforms.form import BaseForm

from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.options import Option, Options
from companion.scoring.log.actions import Action
from companion.scoring.log.arrival import Arrival
from companion.scoring.log.fold import Log
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.web.core.page import page
from companion.web.forms.fields import WholeNumber, option_field

FormData = MultiDict[str, str]


class AppForm(Form):
    """A form that may have fields which depend on the table, such as one for each player."""

    def __init__(self, sent: FormData | None, defaults: Mapping[str, Any] | None = None) -> None:
        super().__init__()
        for name, field in self.more_fields().items():
            BaseForm.__setitem__(self, name, field)
        known = {name: value for name, value in (defaults or {}).items() if value is not None}
        self.process(sent or None, data=known)

    def more_fields(self) -> dict[str, Any]:
        """The fields to add to those that the class declares, by name."""
        return {}

    def check(self) -> None:
        """Refuse a form that does not validate, like any other bad entry."""
        if not self.validate():
            raise Unreadable(next(error for field in self for error in field.errors))

    @contextmanager
    def blame(self, field: Field) -> Iterator[None]:
        """Mark a field as the cause of any refusal raised inside."""
        try:
            yield
        except Refusal as refusal:
            field.errors = [str(refusal)]
            raise

    def field(self, name: str) -> Any:
        """One of `more_fields`."""
        return self[name]

    def chosen_options(self, options: tuple[Option, ...], prefix: str = "option") -> Options:
        """The checked values in the fields that `option_fields` made."""
        chosen = {}
        for option in options:
            with self.blame(field := self[f"{prefix}-{option.name}"]):
                chosen[option.name] = option.check(field.data.strip())
        return chosen


def option_fields(
    options: tuple[Option, ...], values: Options, prefix: str = "option"
) -> dict[str, Any]:
    """A field for each of these options, starting from their present values."""
    return {f"{prefix}-{o.name}": option_field(o, values[o.name]) for o in options}


class TapForm(AppForm):
    """One control of a table: its fields, and the action that a tap on it means."""

    do: ClassVar[str]
    """The name by which a tap says that it came from this control."""
    says: ClassVar[str] = ""
    """What the phone calls such a tap while it is unsent."""
    drawn_at: int
    """For a tap, the version whose values the form held. Only what differs from those is meant."""
    arrival: Arrival
    """For a tap, what its owner knew."""

    def __init__(
        self, log: Log, sent: FormData | None = None, id: str = "", **defaults: Any
    ) -> None:
        """Without `sent`, the form is one to draw: it holds its defaults, or a refused tap."""
        self.log, self.names, self.id = log, log.table.names, id or self.do
        self.sent = page().sent(self.id) if sent is None else sent
        super().__init__(self.sent, defaults)

    def decide(self) -> Action:
        """The action that the validated form means. Raises a Refusal or a Question."""
        raise NotImplementedError


class ResultFields(AppForm):
    """A game's fields for the result of a hand, whether it is entered or corrected."""

    def __init__(self, hand: Hand, names: Names, sent: FormData, start_from: Hand) -> None:
        """If nothing was sent, the fields hold what `start_from` has of a result."""
        self.hand, self.names, self.start_from = hand, names, start_from
        super().__init__(sent)

    def read(self) -> tuple[Entry, ...]:
        """Check the fields, and give their entries."""
        self.check()
        return self.entries()

    def values(self) -> dict[str, str]:
        """What each tile and each choice holds, as the form would send it."""
        shown = (field for field in self if not isinstance(field, BooleanField))
        return {f.name: f.shown if isinstance(f, WholeNumber) else f.data or "" for f in shown}

    def entries(self) -> tuple[Entry, ...]:
        """The result that the validated fields give, and any choice that goes with it."""
        raise NotImplementedError


# Whom a PlayerField offers.


def everyone(form: TapForm) -> tuple[Player, ...]:
    """All who have sat at the table, clockwise."""
    return form.log.table.seating.ring


def seated(form: TapForm) -> tuple[Player, ...]:
    """Those who would be dealt into the next hand."""
    return form.log.table.seating.seated


def in_current_hand(form: TapForm) -> tuple[Player, ...]:
    """The players of the open hand, or else of the next."""
    return form.log.table.current_hand().players
