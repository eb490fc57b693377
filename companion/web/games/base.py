"""What a game may add to the shared screens."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.scoring.cards import Card
from companion.scoring.corrections import Draft, OldHand
from companion.scoring.entry import Entry
from companion.scoring.errors import Unreadable
from companion.scoring.log import Log
from companion.scoring.names import Player
from companion.tables import Decision


def _no_result_form(hand: Any) -> Entry:
    raise Unreadable("This game has no form for a result. Type it instead.")


def _swapped(old: OldHand, card: Card, other: Card) -> Draft:
    return old.loose_draft.swapping({card: other, other: card})


@dataclass(frozen=True, kw_only=True)
class GameScreens:
    modes: tuple[str, ...] = ("type",)
    """The ways of entering a hand: `result`, `cards` and `type`."""
    templates: tuple[str, ...] = ()
    """The screens for which it has a template of its own, in `templates/games/<id>/`."""
    view: Callable[[Log, Any], dict[str, Any]] = lambda log, hand: {}
    """What those templates need to know about a hand, which may be None."""
    result: Callable[[Any], Entry] = _no_result_form
    """Reads its result form."""
    as_result: Callable[[Any], Mapping[str, int]] = lambda hand: {}
    """That form's values for a hand as it was recorded."""
    preview: Callable[[Any], str] = lambda hand: ""
    taps: Mapping[str, Decision] = field(default_factory=dict)
    mends: Mapping[str, Callable[[OldHand], Draft]] = field(default_factory=dict)
    with_card: Callable[[OldHand, Card, Card], Draft] = _swapped
    usual_fines: tuple[int, ...] = (1,)
    penalties: Callable[[Any, Player], list[tuple[str, Entry]]] = lambda hand, player: []
    """Rulings besides a fine and a redeal, each with its label."""
