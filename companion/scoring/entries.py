"""The entries that every game has."""

from dataclasses import dataclass, replace
from typing import Any

from companion.scoring.cards import Card
from companion.scoring.claims import OpenChallenge
from companion.scoring.entry import Entry, require_positive
from companion.scoring.errors import Impossible
from companion.scoring.names import Player
from companion.scoring.options import Options, checked_options
from companion.scoring.promises import Sighting
from companion.scoring.table import Table


@dataclass(frozen=True)
class Heading(Entry):
    """Checks that a record is where its writer thinks it is. It is never stored."""

    kind = "heading"
    phrases = ("hand {number}", "hand")
    example = "hand 3"
    about_hand = False

    number: int | None = None

    def apply(self, table: Table[Any]) -> Table[Any]:
        table.require_between_hands("the next one")
        if self.number not in (None, table.current_number):
            raise Impossible(
                f"The next hand is hand {table.current_number}, not {self.number}. Look for a"
                " missing hand, or mend the number."
            )
        return table


@dataclass(frozen=True)
class Deals(Entry):
    kind = "deals"
    phrases = ("{player} deals",)
    example = "Cat deals"
    about_hand = False

    player: Player

    def apply(self, table: Table[Any]) -> Table[Any]:
        table.require_between_hands("naming a dealer")
        table.require_seated(self.player)
        return replace(table, seating=replace(table.seating, named_dealer=self.player))


@dataclass(frozen=True)
class ChangeRules(Entry):
    kind = "rules"
    phrases = ("rules : {changes}",)
    example = "rules: option=value"
    about_hand = False

    changes: Options

    def apply(self, table: Table[Any]) -> Table[Any]:
        changes = checked_options(table.game.options, self.changes)
        table.require_between_hands("changing the rules")
        options = {**table.options, **changes}
        for option in table.game.options:
            if option.fixed and options[option.name] != table.options[option.name]:
                raise Impossible(
                    f"The {option.name} cannot change once a table is under way. Start a new table."
                )
        return replace(table, options=options)


@dataclass(frozen=True)
class Shows(Entry):
    kind = "shows"
    phrases = ("{player} shows {cards}",)
    example = "Ben shows 5D 9C"

    player: Player
    cards: tuple[Card, ...]

    def apply(self, table: Table[Any]) -> Table[Any]:
        hand = table.latest_hand()
        hand.require_player(self.player, table.names)
        for index, card in enumerate(self.cards):
            if card in self.cards[:index]:
                raise Impossible(f"{card} is named twice. Name each card once.")
            hand = hand.seeing(Sighting(self.player, card, shown=True))
        return table.with_hand(hand)


@dataclass(frozen=True)
class Challenges(Entry):
    kind = "challenges"
    phrases = ("{player} challenges {other}",)
    example = "Ann challenges Ben"

    player: Player
    other: Player

    def apply(self, table: Table[Any]) -> Table[Any]:
        hand = table.latest_hand()
        if self.player == self.other:
            raise Impossible("Nobody can challenge themselves. Name the player who is doubted.")
        hand.require_player(self.other, table.names)
        what = f"{table.names[self.player]} challenges {table.names[self.other]}"
        challenge = OpenChallenge(self.player, what, self.other)
        return table.with_hand(replace(hand, claims=hand.claims.push(challenge)))


@dataclass(frozen=True)
class Fined(Entry):
    kind = "fined"
    phrases = ("{player} fined {amount}", "{player} is fined {amount}")
    example = "Ben fined 2"

    player: Player
    amount: int

    def apply(self, table: Table[Any]) -> Table[Any]:
        hand = table.latest_hand()
        hand.require_player(self.player, table.names)
        require_positive(self.amount)
        fines = {**hand.fines, self.player: hand.fines.get(self.player, 0) + self.amount}
        return table.with_hand(replace(hand.ruling_on(self.player), fines=fines))


@dataclass(frozen=True)
class Void(Entry):
    kind = "void"
    phrases = ("void hand {number}",)
    example = "void hand 3"

    number: int

    def apply(self, table: Table[Any]) -> Table[Any]:
        latest = table.latest_hand().number
        if self.number != latest:
            raise Impossible(
                f"Only the latest hand can be voided, and that is hand {latest}. An older one can"
                " be corrected."
            )
        return table.without_latest_hand()


COMMON_ENTRIES = (Heading, Deals, ChangeRules, Shows, Challenges, Fined, Void)
