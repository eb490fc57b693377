"""The parts of the board. They hold what is to be shown, already decided and worded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.referee.evidence import Sighting


@dataclass(frozen=True)
class Tile:
    """One player's place on the scoreboard."""

    player: Player
    total: str
    is_me: bool = False
    is_winner: bool = False
    in_danger: bool = False
    has_turn: bool = False
    card: Card | None = None
    """What they have played to the trick in view."""
    cards_left: int | None = None


@dataclass(frozen=True)
class Control:
    """A link if it has a `url`, and otherwise a button that sends `fields` as a tap."""

    label: str
    url: str = ""
    do: str = "text"
    fields: Mapping[str, object] = field(default_factory=dict)
    form: str = ""
    """The id of another form that the button submits, with its one field, if it has none."""
    is_for_all: bool = False
    """Whether a watcher gets it too."""


@dataclass(frozen=True)
class Notice:
    """One thing that asks for attention."""

    kind: str
    title: str
    text: str = ""
    detail: str = ""
    """What is added where there is room."""
    cards: Sequence[Sequence[Sighting]] = ()
    """Rounds that bear it out, shown where there is room."""
    marked: Sequence[Card] = ()
    control: Control | None = None
    is_quiet: bool = False
    """Whether it is shown only when nothing else asks for attention."""


class Key(NamedTuple):
    """A key that puts a number on the lit tile."""

    value: str
    label: str
    note: str = ""
    choice: str = ""
    """What it also picks in the pad's `choice`."""
    is_only: bool = False
    """Whether just one player can have it."""


class Mark(NamedTuple):
    """A key that gives something to the lit tile's player."""

    name: str
    label: str
    note: str = ""
    adds: int = 0
    """How much of the tile's number it accounts for."""


class Special(NamedTuple):
    """A card that can be recorded on its own, and who has played it."""

    card: Card
    explanation: str
    player: Player | None
    is_missed: bool


class Menu(NamedTuple):
    """A drop-down list that stands in for a Mark or a Key's `choice` where there is no script."""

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
    """What the keys answer. A name takes the place of `{}`."""
    keys: Sequence[Key]
    marks: Sequence[Mark] = ()
    menus: Sequence[Menu] = ()
    pool: int | None = None
    """What the numbers add up to, if that is known, so that the last can be worked out."""
    so_far: Mapping[Player, int] = field(default_factory=dict)
    specials: Sequence[Special] = ()
    can_miss: bool = False


@dataclass(frozen=True)
class CardsPad:
    """The controls for following a hand card by card. Each subclass names its template."""

    template: ClassVar[str]

    prompt: str


@dataclass(frozen=True)
class PickCard(CardsPad):
    """Every card of the deck."""

    template = "table/play/pick_card.html"

    deck: Sequence[Card]
    dimmed: Sequence[Card]
    needs_player: Card | None = None
    """A card whose player must be asked for."""
    goes_on: bool = False
    """Whether the next card is picked here too, so that no answer has to be waited for."""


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
    """The cards that would go on with the run, in turn."""


@dataclass(frozen=True)
class Board:
    """What every phone and the big screen show of a table."""

    heading: str
    subheading: str
    tiles: Sequence[Tile]
    notices: Sequence[Notice]
    run: Sequence[Sighting] = ()
    """Cards on the table that belong to no one tile."""


@dataclass(frozen=True)
class Controls:
    """What a scorer has under the board, while a hand can be played."""

    mode: str
    result: ResultPad | None
    cards: CardsPad | None
    examples: Sequence[str]
    """Entries to type, in the table's own names."""
    dealers: Mapping[Player, str]
    """Who could deal instead, each with what follows from that. Empty once the hand has begun."""
    claim: Control | None
