"""The base class of every form. WTForms reads and draws the fields, and the rules judge them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import Field, Form
from wtforms.form import BaseForm

from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.options import OFF, Option, Options
from companion.web.forms.fields import option_field

FormData = MultiDict[str, str]


class AppForm(Form):
    """A form that can also have fields made at run time, such as one for each player."""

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
        """Validate the form, and raise its first error as a Refusal."""
        if not self.validate():
            raise Unreadable(next(error for field in self for error in field.errors))

    @contextmanager
    def blame(self, field: Field) -> Iterator[None]:
        """Show any Refusal that is raised inside the block as this field's error."""
        try:
            yield
        except Refusal as refusal:
            field.errors = [str(refusal)]
            raise

    def field(self, name: str) -> Any:
        """A field from `more_fields`, whose class the type checker cannot know."""
        return self[name]

    def chosen_options(self, options: tuple[Option, ...], prefix: str = "option") -> Options:
        """The checked values of the fields that `option_fields` made."""
        chosen = {}
        for option in options:
            with self.blame(field := self[f"{prefix}-{option.name}"]):
                blank = OFF if option.numbers and OFF in option.choices else ""
                chosen[option.name] = option.check(field.data.strip() or blank)
        return chosen


def option_fields(
    options: tuple[Option, ...], values: Options, prefix: str = "option"
) -> dict[str, Any]:
    """A field for each of a game's options, with `values` as the defaults."""
    return {f"{prefix}-{o.name}": option_field(o, values[o.name]) for o in options}
