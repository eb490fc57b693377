"""House rules: what a game lets a table choose."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from companion.scoring.errors import Unreadable
from companion.scoring.words import cited, did_you_mean, listed

Options = Mapping[str, str]


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


OFF_OR_ON = (Choice("off", "Off"), Choice("on", "On"))


@dataclass(frozen=True)
class Option:
    name: str
    title: str
    meaning: str
    choices: tuple[Choice, ...]
    """The default comes first."""
    numbers: range | None = None
    """Any of these is allowed besides the choices."""
    fixed: bool = False
    """Whether it must stay as it was when the table was set up."""
    up_front: int = 0
    """How many of the choices matter enough to be asked of every new table."""

    @property
    def default(self) -> str:
        return self.choices[0].value

    def label(self, value: str) -> str:
        return next((choice.label for choice in self.choices if choice.value == value), value)

    def checked(self, value: str) -> str:
        values = [choice.value for choice in self.choices]
        if value in values:
            return value
        if self.numbers is None:
            allowed = listed(values, "or")
        elif re.fullmatch(r"[0-9]{1,9}", value) and int(value) in self.numbers:
            return str(int(value))
        else:
            allowed = f"a whole number from {self.numbers[0]} to {self.numbers[-1]}"
        raise Unreadable(f"{self.name} cannot be {cited(value)}. It must be {allowed}.")


def checked_options(known: tuple[Option, ...], chosen: Options) -> Options:
    by_name = {option.name: option for option in known}
    for name in chosen:
        if name not in by_name:
            raise Unreadable(
                f"This game has no option {cited(name)}.{did_you_mean(name, by_name)}"
                f" Its options are {listed(by_name) or 'none'}."
            )
    return {name: by_name[name].checked(value) for name, value in chosen.items()}


def with_defaults(known: tuple[Option, ...], chosen: Options) -> Options:
    return {option.name: chosen.get(option.name, option.default) for option in known}
