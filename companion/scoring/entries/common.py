"""The entries that every game has."""

from dataclasses import dataclass, replace

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.basics.options import Options, check_options
from companion.scoring.referee.claims import Challenge
from companion.scoring.referee.evidence import Foul, Sighting
from companion.scoring.table.entry import Entry, H, HandEntry, Slots, require_positive
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table


@dataclass(frozen=True)
class Heading(Entry):
    """A line such as `hand 3`. It only checks the next hand's number, and is never stored."""

    kind = "heading"
    phrases = ("hand {number}", "hand")
    slots = Slots(number="number")
    example = "hand 3"
    about_hand = False

    number: int | None = None

    def apply(self, table: Table) -> Table:
        table.require_between_hands("the next one")
        if self.number not in (None, table.current_number):
            raise Impossible(
                f"The next hand is hand {table.current_number}, not {self.number}. Look for a"
                " missing hand, or correct the number.",
                code="wrong-hand",
            )
        return table


@dataclass(frozen=True)
class Deals(Entry):
    """Names the dealer of the next hand."""

    kind = "deals"
    phrases = ("{player} deals",)
    slots = Slots(player="player")
    example = "Cat deals"
    about_hand = False

    player: Player

    def apply(self, table: Table) -> Table:
        table.require_between_hands("naming a dealer")
        table.require_seated(self.player)
        return replace(table, seating=replace(table.seating, named_dealer=self.player))


@dataclass(frozen=True)
class Dealt(HandEntry[Hand]):
    """Begins the next hand with nothing recorded, so that the table can rule on it."""

    kind = "dealt"
    phrases = ("dealt",)
    example = "dealt"
    begins_hand = True
    reserves_words = False

    def apply_to(self, hand: Hand, table: Table) -> Hand:
        table.require_between_hands("dealing the next one")
        return hand


@dataclass(frozen=True)
class ChangeOptions(Entry):
    """Changes some options for the hands to come."""

    kind = "rules"
    phrases = ("rules : {changes}",)
    slots = Slots(changes="changes")
    example = "rules: option=value"
    about_hand = False

    changes: Options

    def apply(self, table: Table) -> Table:
        changes = check_options(table.ruleset.options, self.changes)
        table.require_between_hands("changing the rules")
        options = {**table.options, **changes}
        for option in table.ruleset.options:
            if option.fixed and options[option.name] != table.options[option.name]:
                raise Impossible(
                    f"The {option.name} cannot change once a game is under way. Start a new game.",
                    code="option-fixed",
                )
        return replace(table, options=options)


@dataclass(frozen=True)
class Shows(HandEntry[Hand]):
    """A player shows cards that they hold, or held when the hand ended."""

    kind = "shows"
    phrases = ("{player} shows {cards}",)
    slots = Slots(player="player", cards="cards")
    example = "Ben shows 5D 9C"

    player: Player
    cards: tuple[Card, ...]

    def apply_to(self, hand: Hand, table: Table) -> Hand:
        hand.require_player(self.player, table.names)
        for index, card in enumerate(self.cards):
            if card in self.cards[:index]:
                raise Impossible(f"{card} is named twice. Name each card once.", code="named-twice")
            hand = hand.see(Sighting(self.player, card, shown=True), table.names)
        return hand


@dataclass(frozen=True)
class Challenges(HandEntry[Hand]):
    """One player asks the app whether another has fouled."""

    kind = "challenges"
    phrases = ("{player} challenges {other}",)
    slots = Slots(player="claimant", other="accused")
    example = "Ann challenges Ben"

    claimant: Player
    accused: Player

    def apply_to(self, hand: Hand, table: Table) -> Hand:
        if self.claimant == self.accused:
            raise Impossible(
                "Nobody can accuse themselves. Name the player who may have fouled.",
                code="same-player",
            )
        hand.require_player(self.accused, table.names)
        return replace(hand, claims=hand.claims.push(Challenge(self.claimant, self.accused)))


@dataclass(frozen=True)
class Ruling(HandEntry[H]):
    """The players' decision against someone. It deals with that player's fouls so far."""

    player: Player

    def fouls_in(self, hand: Hand) -> list[Foul]:
        """The player's fouls that have no ruling yet, or all their fouls if each has one."""
        fouls = [foul for foul in hand.fouls if foul.player == self.player]
        return [foul for foul in fouls if foul not in hand.ruled_on] or fouls


@dataclass(frozen=True)
class Fined(Ruling[Hand]):
    """The table fines a player. Each game's score says what that costs them."""

    kind = "fined"
    phrases = ("{player} fined {amount}", "{player} is fined {amount}")
    slots = Slots(player="player", amount="amount")
    example = "Ben fined 2"

    amount: int

    def apply_to(self, hand: Hand, table: Table) -> Hand:
        hand.require_player(self.player, table.names)
        require_positive(self.amount)
        fines = {**hand.fines, self.player: hand.fines.get(self.player, 0) + self.amount}
        return replace(hand.rule_on(self.player), fines=fines)


@dataclass(frozen=True)
class Void(Entry):
    """Cancels the latest hand as a misdeal, as if it had never been dealt."""

    kind = "void"
    phrases = ("void hand {number}",)
    slots = Slots(number="number")
    example = "void hand 3"

    number: int

    def apply(self, table: Table) -> Table:
        latest = table.latest_hand().number
        if self.number != latest:
            raise Impossible(
                f"Only the latest hand can be voided, and that is hand {latest}. An older one can"
                " be corrected.",
                code="wrong-hand",
            )
        return table.without_latest_hand()


COMMON_ENTRIES = (Heading, Deals, ChangeOptions, Shows, Challenges, Fined, Void, Dealt)
