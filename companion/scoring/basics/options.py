"""Options: what a game lets a table choose. The screens call them house rules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.words import cited, did_you_mean, listed

Options = Mapping[str, str]

OFF = "off"
OFF_OR_ON = {OFF: "Off", "on": "On"}
"""The choices of an option that is off by default."""


@dataclass(frozen=True)
class Option:
    """One house rule that a table may choose, such as the target score."""

    name: str
    title: str
    meaning: str
    choices: Mapping[str, str]
    """Maps each value offered to its label on screens. The first value is the default."""
    numbers: range | None = None
    """Numbers that are allowed besides the choices."""
    fixed: bool = False
    """Whether the option must stay as it was when the table was set up."""

    @property
    def default(self) -> str:
        """The value that a table has unless it chooses another."""
        return next(iter(self.choices))

    def label(self, value: str) -> str:
        """The label that screens show for a value."""
        return self.choices.get(value, value)

    def check(self, value: str) -> str:
        """Normalise a typed value. Raises Unreadable if the option does not allow it."""
        if value in self.choices:
            return value
        if self.numbers is None:
            allowed = listed(self.choices, "or")
        elif re.fullmatch(r"[0-9]{1,9}", value) and int(value) in self.numbers:
            return str(int(value))
        else:
            allowed = f"a whole number from {self.numbers[0]} to {self.numbers[-1]}"
            allowed += f", or {OFF}" if OFF in self.choices else ""
        raise Unreadable(
            f"{self.name} cannot be {cited(value)}. It must be {allowed}.", code="bad-option-value"
        )


def check_options(known: tuple[Option, ...], chosen: Options) -> Options:
    """Normalise the chosen options. Raises Unreadable for an unknown option or a bad value."""
    by_name = {option.name: option for option in known}
    for name in chosen:
        if name not in by_name:
            raise Unreadable(
                f"This game has no option {cited(name)}.{did_you_mean(name, by_name)}"
                f" Its options are {listed(by_name) or 'none'}.",
                code="unknown-option",
            )
    return {name: by_name[name].check(value) for name, value in chosen.items()}


def limit_in(options: Options, limit: Option | None) -> int | None:
    """The number that an option is set to. None if it is off, or if there is no such option."""
    return None if limit is None or options[limit.name] == OFF else int(options[limit.name])


def changed_options(old: Options, new: Options) -> Options:
    """Those of the new options that differ from the old."""
    return {name: value for name, value in new.items() if value != old[name]}


def with_defaults(known: tuple[Option, ...], chosen: Options) -> Options:
    """A value for every option: the chosen one, or else the default."""
    return {option.name: chosen.get(option.name, option.default) for option in known}
