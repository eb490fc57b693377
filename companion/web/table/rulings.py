"""The rulings that a table can make on one hand, as buttons and as forms."""

from typing import NamedTuple

from companion.reports.games import reporter_of
from companion.reports.wording import changed_totals
from companion.scoring.basics.errors import Impossible, Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import signed
from companion.scoring.entries.common import Fined, Void
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Action, LetStand
from companion.scoring.log.decisions import table_at_hand
from companion.scoring.log.fold import Log
from companion.scoring.referee.claims import UNPROVEN, ChallengeVerdict
from companion.scoring.referee.evidence import Foul
from companion.scoring.table.entry import Entry
from companion.web.forms.fields import OUT_OF_DATE, AmountField, PlayerField, TextField
from companion.web.games import screens_of
from companion.web.taps.corrections import enter_or_correct
from companion.web.taps.table_forms import HandForm, TableContext, in_chosen_hand


class Offer(NamedTuple):
    """A ruling as a button."""

    entry: Entry
    label: str
    effect: str
    """What the ruling would do to the totals, in words."""

    @property
    def key(self) -> str:
        """The button's value."""
        return " ".join(map(str, (self.entry.kind, *self.entry.filled.values())))


class Rulings:
    """The rulings that the players can make on one hand, which need not have begun."""

    def __init__(self, log: Log, number: int) -> None:
        self._log, self._screens, self._say = log, screens_of(log.game), reporter_of(log.book)
        self._table = table_at_hand(log.table, number)
        self.hand = self._table.latest_hand()

    @property
    def open_fouls(self) -> list[Foul]:
        """The hand's proven fouls that await a decision, oldest first."""
        return self._log.open_fouls_in(self.hand)[::-1]

    @property
    def accused(self) -> Player | None:
        """The player whom the hand's latest claim accuses, if the app could not tell."""
        verdict = self.hand.verdicts[-1] if self.hand.verdicts else None
        if isinstance(verdict, ChallengeVerdict) and verdict.outcome == UNPROVEN:
            return verdict.accused
        return None

    @property
    def redeal(self) -> Offer:
        """The offer to deal the hand again. If later hands exist, the offer is to remove it."""
        number = self.hand.number
        is_old = number < len(self._log.table.hands)
        label = f"Remove hand {number}" if is_old else f"Deal hand {number} again"
        return self._offer(Void(number), label)

    def fines(self, player: Player) -> list[Offer]:
        """The game's usual fines for one player."""
        name = self._table.names[player]
        return [
            self._offer(Fined(player, n), f"Fine {name} {self._say.unsigned(n)}")
            for n in self._screens.usual_fines
        ]

    def penalties(self, *players: Player) -> list[Offer]:
        """The game's penalties other than fines, for these players or by default for everyone."""
        return [
            self._offer(entry, f"{self._table.names[player]} {words}")
            for player in players or self.hand.players
            for words, entry in self._screens.penalties(self.hand, player).items()
        ]

    def against(self, player: Player) -> list[Offer]:
        """All that can be done about one player's foul, other than letting it go."""
        return [*self.penalties(player), *self.fines(player), self.redeal]

    def find(self, key: str) -> Offer | None:
        """The offer whose button has this value."""
        fines = [offer for player in self.hand.players for offer in self.fines(player)]
        return next((o for o in (self.redeal, *fines, *self.penalties()) if o.key == key), None)

    def _offer(self, entry: Entry, label: str) -> Offer:
        before, after = self._table, entry.apply(self._table)
        effect = changed_totals(before, after, self._say.gain)
        if isinstance(entry, Fined) and not effect:
            effect = f"{before.names[entry.player]} {signed(entry.amount)} when the hand ends"
        elif isinstance(entry, Fined) and self._log.game.has(Pays):
            effect = self._say.fine(self.hand, entry.player, entry.amount)
        is_last = self.hand.number >= len(self._log.table.hands)
        if is_last and bool(after.winners) != bool(before.winners):
            effect += ". This ends the game" if after.winners else ". This reopens the game"
        return Offer(entry, label, effect or "The scores stay the same")


class OfferForm(HandForm):
    """Makes one of the rulings that were offered."""

    do = "ruling"

    ruling = TextField()

    @staticmethod
    def decide(context: TableContext, number: int, ruling: str) -> Action:
        if offer := Rulings(context.log, number).find(ruling):
            return enter_or_correct(context, number, offer.entry)
        raise Unreadable(OUT_OF_DATE)


class FineForm(HandForm):
    """Fines anyone any amount."""

    do, says = "fine", "A fine"

    player = PlayerField("Who is fined?", in_chosen_hand)
    amount = AmountField("How much?")

    @staticmethod
    def decide(context: TableContext, number: int, player: Player, amount: str) -> Action:
        return enter_or_correct(context, number, Fined(player, context.coins(amount)))


class LetStandForm(HandForm):
    """Decides to do nothing about a proven foul."""

    do = "let-stand"

    foul = TextField()

    @staticmethod
    def decide(context: TableContext, number: int, foul: str) -> Action:
        rulings = Rulings(context.log, number)
        for found in rulings.open_fouls:
            if found.key == foul:
                return LetStand(rulings.hand.serial, found.player, found.rule, found.card)
        raise Impossible("That foul has already been decided.", code="already-ruled")


RULING_FORMS = (OfferForm, FineForm, LetStandForm)
