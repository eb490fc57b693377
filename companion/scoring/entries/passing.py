"""The entry for games in which cards are passed before each hand, a different way each time."""

from dataclasses import dataclass, replace

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.words import listed
from companion.scoring.table.entry import Entry, Slots
from companion.scoring.table.state import Table


@dataclass(frozen=True)
class NextPass(Entry):
    """Sets the pass of the next hand. The cycle of passes goes on from there."""

    kind = "next-pass"
    phrases = ("next pass {choice}", "next pass is {choice}")
    slots = Slots(choice="way")
    choices = ("left", "right", "across", "none")
    example = "next pass right"
    about_hand = False
    reserves_words = False

    way: str

    def apply(self, table: Table) -> Table:
        table.require_between_hands("setting the pass")
        if self.way not in (passes := table.passes):
            ways = listed((way for way in self.choices if way in passes), "or")
            raise Impossible(
                f"With {len(table.seating.seated)} players, nobody passes {self.way}. Pick {ways}.",
                code="no-such-pass",
            )
        start = passes.index(self.way)
        return replace(table, passes=passes[start:] + passes[:start])
