"""What a game may add to the shared screens."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from flask import url_for

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.names import Names, Player
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.decisions import enter
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.referee.claims import Verdict
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import AlreadyPlayed, Hand
from companion.scoring.table.state import Table
from companion.web.forms.base import FormData
from companion.web.games.board_parts import CardsPad, Control, Notice, ResultPad, Tile
from companion.web.games.result_fields import ResultFields, SentResult
from companion.web.taps.table_forms import TableContext, TableForm


class Destination(NamedTuple):
    """A screen that the menu leads to."""

    endpoint: str
    label: str
    what: str
    icon: str = ""


class GameScreens:
    """The defaults serve a game that is scored by typing. A game overrides what it has."""

    modes: ClassVar[tuple[str, ...]] = ("type",)
    """The ways of entering a hand: `result`, `cards` and `type`."""
    templates: ClassVar[tuple[str, ...]] = ()
    """The screens for which the game has a template of its own, in `templates/games/<id>/`."""
    destinations: ClassVar[tuple[Destination, ...]] = ()
    """Screens that only some games have, such as settling up."""
    forms: ClassVar[tuple[type[TableForm], ...]] = ()
    """The game's own forms. Any screen takes taps from them."""
    result_fields: ClassVar[type[ResultFields]] = ResultFields
    """The fields that the keypad fills in, for entering a result and for correcting one."""
    plain_entries: ClassVar[tuple[type[Entry], ...]] = ()
    """Entries whose effect is plain from the board, and which need no announcing."""
    carries_over: ClassVar[bool] = False
    """Whether a new table can start from the totals on a paper sheet."""
    usual_fines: ClassVar[tuple[int, ...]] = (1,)
    practice_deal: ClassVar[tuple[str, ...]] = ()
    """Four players' cards for the practice hand, by their codes. The second is the learner's."""
    practice_moral: ClassVar[str] = ""
    """How the practice hand's scores came about."""

    # The board.

    def heading(self, hand: Hand) -> str:
        """What stands at the top while this hand is played."""
        return f"Hand {hand.number}"

    def dress_tiles(self, tiles: list[Tile], table: Table, hand: Hand) -> list[Tile]:
        """The tiles with what the game shows on them besides the totals."""
        return tiles

    def run_in_view(self, hand: Hand) -> Sequence[Sighting]:
        """The cards on the table, in a game that does not put them on the tiles."""
        return ()

    def notices(self, log: Log) -> list[Notice]:
        """What the game itself has to announce."""
        return []

    def so_far(self, hand: Hand, names: Names) -> str:
        """A word on a hand that is being followed card by card."""
        return ""

    def before_the_deal(self, table: Table) -> str:
        """What the players should know before they deal the next hand."""
        return ""

    def is_a_moment(self, hand: Hand) -> bool:
        """Whether a result deserves a flourish."""
        return False

    def after_verdict(self, table: Table, verdict: Verdict) -> Control | None:
        """What the table may still do about one of the latest hand's verdicts."""
        return None

    def remedy(self, log: Log, refusal: Refusal) -> Control | None:
        """The way to put right whatever made a tap impossible."""
        number = len(log.table.hands)
        if isinstance(refusal, AlreadyPlayed) and log.table.open_hand:
            url = url_for("cards.card", number=number, code=refusal.card.code)
            return Control("Correct the earlier card", url)
        if (
            refusal.code in ("too-many-cards", "card-held-by-another", "wrong-cards-left")
            and number
        ):
            return Control("Correct a card", url_for("hands.hand", number=number))
        if refusal.code in ("player-count", "not-in-hand", "not-seated"):
            return Control("Players", url_for("seats.players"))
        if refusal.code in ("match-over", "option-off"):
            return Control("House rules", url_for("settings.options"))
        return None

    # A scorer's controls.

    def result_pad(
        self, hand: Hand, names: Names, sent: FormData, start_from: Hand
    ) -> ResultPad | None:
        """The keypad for a hand's result, holding what was sent or else what `start_from` has."""
        return None

    def cards_pad(self, log: Log, hand: Hand) -> CardsPad | None:
        """The controls for the next card."""
        return None

    def sentences(self, names: Sequence[str]) -> list[str]:
        """Examples of what can be said of a hand that these players are in."""
        return []

    def if_dealt_by(self, hand: Hand, dealer: Player, names: Names) -> str:
        """What follows from having this dealer."""
        return ""

    def claim_control(self, log: Log, hand: Hand, me: Player | None) -> Control | None:
        """The game's quick claim, if it has one."""
        return None

    def result_entries(self, hand: Hand, names: Names, result: SentResult) -> tuple[Entry, ...]:
        """The entries that give a hand the result that the keypad sent."""
        # A phone that is ahead of the table still shows the tiles of the hand before.
        for player, name in enumerate((*names, "A newcomer")):
            if player not in hand.players and result.get(f"p{player}") is not None:
                raise Impossible(
                    f"{name} is not in this hand. Save it without that number, or look under"
                    " Players.",
                    code="not-in-hand",
                )
        return self.result_fields.entries(hand, names, result)

    def save_result(self, context: TableContext, entries: tuple[Entry, ...]) -> Action:
        """The action that ends the current hand with what the result form gave."""
        return enter(context.log, *entries)

    def review(self, context: TableContext, action: Enter) -> Action:
        """The action to store, once the table has answered what the game asks about it."""
        return action

    # The other screens.

    def offers(self, endpoint: str) -> bool:
        """Whether a screen is among the game's destinations."""
        return any(destination.endpoint == endpoint for destination in self.destinations)

    def settings_fields(self) -> dict[str, Any]:
        """The game's own fields among a table's settings."""
        return {}

    def carry_over(self, totals: list[int]) -> Entry:
        """The entry that starts a table from a paper sheet's totals, if `carries_over`."""
        raise NotImplementedError

    def claims(self, log: Log, number: int, me: Player | None) -> dict[str, Any]:
        """The game's own forms on the screen of claims about this hand, by name."""
        return {}

    def correction_forms(self, log: Log, old: OldHand) -> dict[str, Any]:
        """The game's own forms on a hand's page, by name."""
        return {}

    def with_result(self, old: OldHand, result: tuple[Entry, ...], keep_cards: bool) -> Draft:
        """A hand with what its result form now gives."""
        raise NotImplementedError

    def with_card(self, old: OldHand, card: Card, other: Card) -> Draft:
        """A hand with another card in the place of one that was recorded."""
        return old.card_by_card_draft.swap({card: other, other: card})

    def without_card(self, old: OldHand, card: Card) -> Draft:
        """A hand without a stray card."""
        draft = old.card_by_card_draft
        return draft.remove(draft.index_of(card) or 0)

    def penalties(self, hand: Hand, player: Player) -> list[Entry]:
        """The rulings against a player that the game has besides a fine."""
        return []
