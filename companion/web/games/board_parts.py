"""The parts of the play screen as plain values, so that its templates only lay them out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player


@dataclass(frozen=True)
class Tile:
    """One player's place on the scoreboard."""

    player: Player
    total: str
    change: str = ""
    """The small words beside the total: usually what the latest hand has done to it."""
    coins: str = ""
    """The real coins that the player hands over or gets, such as `pay 3p`."""
    pays: bool = False
    tag: str = ""
    """A word on how the player stands, such as `winning` or `2nd`."""
    warning: str = ""
    """How near the player is to the target, if this hand could take them there."""
    progress: int | None = None
    """How far the total has come towards the target, in per cent."""
    is_me: bool = False
    is_first: bool = False
    has_turn: bool = False
    card: Card | None = None
    """The card that the player has played to the trick that is shown."""
    cards_left: int | None = None

    @property
    def width(self) -> int:
        """How many characters share the line of the total."""
        return len(self.total) + len(self.coins or self.change)


def plain_tiles(figures: Mapping[Player, int], in_words: Callable[[int], str] | None) -> list[Tile]:
    """Tiles with only a name and, if `in_words` is given, a figure."""
    return [Tile(player, in_words(n) if in_words else "") for player, n in figures.items()]


@dataclass(frozen=True)
class Control:
    """A link if it has a `url`, and otherwise a button that sends `fields` as a tap."""

    label: str
    url: str = ""
    do: str = "text"
    fields: Mapping[str, object] = field(default_factory=dict)
    form: str = ""
    """If set, the button submits the form with this id, and adds its one field to that form."""
    is_for_all: bool = False
    """Whether watchers see the control too."""


@dataclass(frozen=True)
class Notice:
    """One message in the play screen's news."""

    kind: str
    """The notice's class in the stylesheet, such as `foul` or `moment`."""
    title: str
    text: str = ""
    cards: Sequence[Card] = ()
    """Cards to draw beside the words."""
    control: Control | None = None


class Key(NamedTuple):
    """A key of the keypad that puts a number on the selected player's tile."""

    value: str
    label: str
    note: str = ""
    is_only: bool = False
    """Whether only one player can have this value, as with Out."""


class Mark(NamedTuple):
    """A key that says that the selected player took a prize which is counted apart, such as J♦."""

    name: str
    label: str
    points: int


class Special(NamedTuple):
    """A card that can be recorded on its own, and who has played it."""

    card: Card
    explanation: str
    player: Player | None
    is_missed: bool
    gains: Mapping[Player, Mapping[Player, int]]
    """For each player who might play the card, what that adds to each total."""


class Menu(NamedTuple):
    """A drop-down list that stands in for a Mark or for the `choices` where there is no script."""

    name: str
    label: str
    options: Mapping[str, str]
    """The labels, by value."""


@dataclass(frozen=True)
class ResultPad:
    """The keypad that fills in the tiles, and what the fields behind it hold."""

    values: Mapping[str, str]
    """The text in each of the game's ResultFields, by name."""
    question: str
    """The prompt above the keys. The selected player's name takes the place of `{}`."""
    keys: tuple[Key, ...]
    marks: tuple[Mark, ...] = ()
    choices: Mapping[str, str] = field(default_factory=dict)
    """What a player who has the whole `pool` can choose, as labels by value. `{}` is their name."""
    menus: Sequence[Menu] = ()
    pool: int | None = None
    """The sum of all the numbers, if the game fixes one. The last number is then worked out."""
    queen: int = 0
    """The points of the one card that someone must have taken."""
    moon: str = ""
    """The house rule for a player who has the whole `pool`."""
    specials: Sequence[Special] = ()
    can_miss: bool = False
    by_digit: bool = False
    """Whether the keys are digits, for totals from paper, which can be any number."""
    gains: Mapping[Player, int] | None = None
    """In a correction, what the recorded result and marks have added to each total."""


@dataclass(frozen=True)
class CardsPad:
    """The controls for following a hand card by card. Each subclass names its template."""

    template: ClassVar[str]

    prompt: str


@dataclass(frozen=True)
class PickCard(CardsPad):
    """A key for every card of the deck."""

    template = "table/play/pick_card.html"

    deck: Sequence[Card]
    dimmed: Sequence[Card]
    needs_player: Card | None = None
    """A card whose key opens a dialog that asks who has the card."""
    goes_on: bool = False
    """Whether the next card uses this pad too, so that the phone need not wait for the server."""


@dataclass(frozen=True)
class PickPlayer(CardsPad):
    """A button for each player, which sends the entry given for them."""

    template = "table/play/pick_player.html"

    entries: Mapping[Player, str]


@dataclass(frozen=True)
class FollowRun(CardsPad):
    """A button for each player who might have the next card, and one for a stop."""

    template = "table/play/follow_run.html"

    ahead: Sequence[Card]
    """The cards that would continue the run, in order."""


@dataclass(frozen=True)
class Board:
    """The part of the play screen that watchers and the big screen show too."""

    heading: str
    subheading: str
    tiles: Sequence[Tile]
    notices: Sequence[Notice]
    """The first is always shown, and the others as far as there is room."""


@dataclass(frozen=True)
class Controls:
    """A scorer's controls under the board, while a hand can be played."""

    mode: str
    result: ResultPad | None
    cards: CardsPad | None
    examples: Sequence[str]
    """Entries to type, in the table's own names."""
    dealers: Mapping[Player, str]
    """A note for each player who could be the dealer. Empty once the hand has begun."""
    claim: Control | None
    ahead: Mapping[str, object]
    """What a script needs to show the next hands with no connection: `LookAhead` in types/."""
