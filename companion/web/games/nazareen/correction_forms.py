"""The forms that only Queen Nazareen has for correcting a hand."""

from typing import Any

from wtforms import BooleanField, SelectField

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Unreadable
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import counted
from companion.scoring.games.nazareen import corrections
from companion.scoring.games.nazareen.entries import Collects, Misses, Tally
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import CARDS_EACH
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.reseating import change_players
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import ResultRow
from companion.web.forms.fields import CardField, PlayerField, labelled
from companion.web.taps.corrections import CorrectionForm, in_old_hand, old_hand
from companion.web.taps.table_forms import everyone


class SpecialCorrectionForm(CorrectionForm):
    """Says who really played a special card, if anyone did."""

    do, says = "correct-special", "A corrected special card"

    card = CardField()
    player = PlayerField("It was played by", in_old_hand, nobody="Nobody")
    missed = BooleanField("They forgot to claim")

    @staticmethod
    def propose(old: OldHand, card: Card, player: Player | None, missed: bool) -> Proposal:
        special = None if player is None else (Misses if missed else Collects)(player, card)
        hand = NazareenHand.narrow(old.hand)
        return correct_hand(old, corrections.with_special(old.draft, hand, card, special))


class InTimeCorrectionForm(CorrectionForm):
    """Agrees that a special card of an old hand was claimed in time."""

    do = "correct-in-time"

    card = CardField()
    player = PlayerField("", in_old_hand)

    @staticmethod
    def propose(old: OldHand, card: Card, player: Player) -> Proposal:
        return correct_hand(old, corrections.allow(old.draft, Sighting(player, card)))


class PlayersCorrectionForm(CorrectionForm):
    """Says who was really dealt in. If a tally ended the hand, it also says what each had left."""

    do, says = "correct-players", "Other players"

    def more_fields(self) -> dict[str, Any]:
        def choices() -> list[Any]:
            return labelled(_parts_in(old_hand(self.log, self.hand_number)))

        return {
            f"p{p}": SelectField(self.names[p], choices=choices, validate_choice=False)
            for p in everyone(self.log)
        }

    def values(self) -> dict[str, Any]:
        return {"number": self.hand_number, "parts": {f.name: f.data for f in self if f.raw_data}}

    @staticmethod
    def recorded_parts(old: OldHand) -> dict[str, str]:
        """Each field's value for the hand as it is recorded."""
        hand = NazareenHand.narrow(old.hand)
        played = {p: str(hand.tally[p]) if hand.tally else "yes" for p in hand.players}
        return {f"p{p}": played.get(p, "no") for p in old.book.table.seating.ring}

    @classmethod
    def propose(cls, old: OldHand, parts: dict[str, str]) -> Proposal:
        said = {name: parts.get(name, was) for name, was in cls.recorded_parts(old).items()}
        if not {*said.values()} <= _parts_in(old).keys():
            raise Unreadable("Not a valid choice.")
        played = {int(name[1:]): part for name, part in said.items() if part != "no"}
        rows = tuple(ResultRow(p, int(left)) for p, left in played.items() if left != "yes")
        return change_players(old, played, Tally(rows) if rows else None)


def _parts_in(old: OldHand) -> dict[str, str]:
    """The parts that a player can have had in a hand, as labels by value."""
    left = {str(n): f"{counted(n, 'card')} left" for n in range(1, CARDS_EACH + 1)}
    played = {"0": "Went out", **left} if NazareenHand.narrow(old.hand).tally else {"yes": "Played"}
    return {"no": "Did not play", **played}
