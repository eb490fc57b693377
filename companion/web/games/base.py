"""The base class of what a game adds to the shared screens."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from flask import url_for

from companion.reports.games import reporter_of
from companion.reports.wording import hand_of
from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import counted
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.book import Book
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.log.mending import Mender
from companion.scoring.referee.claims import Verdict
from companion.scoring.table.entry import Entry, Result
from companion.scoring.table.hand import AlreadyPlayed, Hand
from companion.scoring.table.state import Table
from companion.web.forms.base import FormData
from companion.web.games.board_parts import CardsPad, Control, Notice, ResultPad, Tile
from companion.web.games.lessons import Lesson
from companion.web.games.result_fields import ResultFields, SentResult
from companion.web.taps.table_forms import TableContext, TableForm


class Destination(NamedTuple):
    """A screen that the menu leads to."""

    endpoint: str
    label: str
    icon: str


class GameScreens:
    """A game's part of the screens. The defaults suit a game that is scored only by typing."""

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
    mender: ClassVar[type[Mender]] = Mender
    plain_entries: ClassVar[tuple[type[Entry], ...]] = ()
    """The entries that get no notice, since the board already shows their effect."""
    carries_over: ClassVar[type[Result[Any]] | None] = None
    """The entry that starts a table from the totals on a paper sheet, if the game has one."""
    emblem: ClassVar[Card | None] = None
    """The card that stands for the game on the home page."""
    challenge: ClassVar[str] = "Someone broke a rule"
    """How players would put the commonest foul. It is the Referee's first choice."""
    usual_fines: ClassVar[tuple[int, ...]] = (1,)
    has_tricks: ClassVar[bool] = False
    """Whether each player plays one card to a round, so that players can have columns."""
    has_lesson: ClassVar[bool] = False

    # The board.

    def heading(self, hand: Hand, limit: int | None) -> str:
        """The play screen's heading while this hand is played, in a match of `limit` hands."""
        return " · ".join([hand_of(hand.number, limit), *self.heading_notes(hand)[:1]])

    def heading_notes(self, hand: Hand) -> Sequence[str]:
        """The words after the number in the headings of this hand and the next, for one cycle."""
        return ()

    def subheading(self, hand: Hand, names: Names) -> str:
        """The line under the heading."""
        return f"{names[hand.dealer]} deals"

    def decorate_tiles(self, tiles: list[Tile], table: Table, hand: Hand) -> list[Tile]:
        """The players' tiles, with whatever the game shows on them besides the totals."""
        return tiles

    def notices(self, log: Log) -> list[Notice]:
        """The game's own notices, such as a special card that was just played."""
        return []

    def first_deal(self, hand: Hand, names: Names) -> Notice:
        """What the players must know to deal and begin the first hand."""
        return Notice("deal", f"{names[hand.dealer]} deals.")

    def so_far(self, hand: Hand, names: Names) -> Notice:
        """How far a hand that is followed card by card has got."""
        return Notice("result", f"{counted(len(hand.evidence.recorded), 'card')} so far")

    def result(self, book: Book, hand: Hand) -> Notice:
        """Why the latest finished hand scored as it did."""
        headline = reporter_of(book).headline(hand)
        return Notice("result", f"Hand {hand.number}{': ' if headline else ' is saved'}{headline}")

    def after_verdict(self, table: Table, verdict: Verdict) -> Control | None:
        """A button with which the players can override a verdict in the latest hand."""
        return None

    def remedy(self, log: Log, refusal: Refusal) -> Control | None:
        """A button or a link that leads to mending the cause of a refusal."""
        number = len(log.table.hands)
        if isinstance(refusal, AlreadyPlayed) and log.table.open_hand:
            url = url_for("cards.card", number=number, code=refusal.card.code)
            return Control("Fix the first one", url)
        if (
            refusal.code in ("too-many-cards", "card-held-by-another", "wrong-cards-left")
            and number
        ):
            return Control("Fix a card", url_for("hands.hand", number=number, view="cards"))
        if refusal.code in ("player-count", "not-in-hand", "not-seated"):
            return Control("Players", url_for("seats.players"))
        if refusal.code in ("match-over", "option-off") and not log.table.is_ended_early:
            return Control("House rules", url_for("settings.options"))
        return None

    # A scorer's controls.

    def result_pad(
        self, hand: Hand, names: Names, sent: FormData, start_from: Hand
    ) -> ResultPad | None:
        """The keypad for a hand's result. It is filled from `sent`, or else from `start_from`."""
        return None

    def correction_pad(self, hand: Hand, names: Names, sent: FormData) -> ResultPad | None:
        """The keypad that changes a recorded hand's result, filled in with that result."""
        return None

    def cards_pad(self, log: Log, hand: Hand) -> CardsPad | None:
        """The controls for the next card."""
        return None

    def sentences(self, names: Sequence[str]) -> list[str]:
        """Example sentences about a hand, using these players' names."""
        return []

    def if_dealt_by(self, hand: Hand, dealer: Player, names: Names) -> str:
        """A note for a dealer's button, such as who would then lead."""
        return ""

    def claim_control(self, log: Log, hand: Hand, me: Player | None) -> Control | None:
        """The Claim button of the play screen, if the game has one."""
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

    def in_hand_meant(self, context: TableContext, entry: Entry) -> Action | None:
        """The action for a lone typed entry, if the game has a way of its own to find its hand."""
        return None

    def review(self, context: TableContext, action: Enter) -> Action:
        """The action to store. A game raises a Question here if new entries need an answer."""
        return action

    # The other screens.

    def offers(self, endpoint: str) -> bool:
        """Whether a screen is among the game's destinations."""
        return any(destination.endpoint == endpoint for destination in self.destinations)

    def lesson(self, names: Names, query: FormData) -> Lesson | None:
        """The practice hand, as far as the query says that it has got. Nothing is stored."""
        return None

    def settings_fields(self) -> dict[str, Any]:
        """The fields that the game adds to a table's settings, by name."""
        return {}

    def claims(self, log: Log, number: int, me: Player | None) -> dict[str, Any]:
        """The variables, such as forms, that the game's template of the Referee needs."""
        return {}

    def correction_forms(self, log: Log, old: OldHand) -> dict[str, Any]:
        """The variables, such as forms, that the game's template of a hand's page needs."""
        return {}

    def with_marks(self, old: OldHand, result: SentResult) -> Draft:
        """A card-by-card draft of the hand, with whatever the keypad sent besides the result."""
        return old.card_by_card_draft

    def penalties(self, hand: Hand, player: Player) -> dict[str, Entry]:
        """The rulings against a player other than fines, each by the words that follow the name."""
        return {}
