"""Examples of entries in a table's own names."""

import re

from companion.scoring.basics.names import Names
from companion.scoring.table.entry import Entry, Result

_STAND_INS = ("Ann", "Ben", "Cat", "Dan")


def example_of(entry: type[Entry], names: Names) -> str:
    """An entry's example with the table's names. A result is cut short unless there are four."""
    example = entry.example
    if issubclass(entry, Result) and len(names) != len(_STAND_INS):
        example = ", ".join([*example.split(", ")[:2], "…"])
    own = {stand_in: names[index % len(names)] for index, stand_in in enumerate(_STAND_INS)}
    return re.sub("|".join(_STAND_INS), lambda found: own[found[0]], example)
