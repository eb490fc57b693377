"""A game defined only here runs through the record, the storage and the table's pages."""

from dataclasses import dataclass

import pytest

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.options import Option
from companion.scoring.entries.common import COMMON_ENTRIES
from companion.scoring.games.registry import GAMES
from companion.scoring.log.conflicts import Duplicate, IncomingTap
from companion.scoring.log.decisions import enter_text
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry, Slots
from companion.scoring.table.game import Game
from companion.scoring.table.hand import Hand
from tests.support import log_of, refusal, scored
from tests.web.visitor import Visitor, words


@dataclass(frozen=True, eq=False, kw_only=True)
class CutHand(Hand):
    """Everyone cuts one card, and the highest scores."""

    cards_each = 1

    @property
    def finished(self):
        return len(self.evidence.recorded) == len(self.players)

    def score(self):
        best = self.finished and max(self.evidence.recorded, key=lambda cut: cut.card.rank)
        prize = int(self.options["prize"])
        return {
            p: prize * bool(best and best.player == p) - self.fines.get(p, 0) for p in self.players
        }


@dataclass(frozen=True)
class Cuts(Entry):
    kind = "cuts"
    phrases = ("{player} cuts {card}",)
    slots = Slots(player="player", card="card")
    example = "Ann cuts 7D"

    player: int
    card: object

    def apply(self, table):
        hand = table.current_hand()
        if hand.evidence.count_known(self.player):
            raise Impossible(f"{table.names[self.player]} has cut already.")
        return table.with_hand(hand.see(Sighting(self.player, self.card), table.names))


@dataclass(frozen=True)
class MakesTea(Entry):
    kind = "makes-tea"
    phrases = ("{player} makes tea",)
    slots = Slots(player="player")
    example = "Ann makes tea"
    about_hand = False

    player: int

    def apply(self, table):
        return table


HIGH_CUT = Game(
    id="high-cut",
    title="High Cut",
    blurb="The highest card wins.",
    seats=range(2, 4),
    hand=CutHand,
    entries=(Cuts, MakesTea, *COMMON_ENTRIES),
    options=(Option("prize", "Prize", "For the highest card.", {"1": "One", "5": "Five"}),),
)
RECORD = "game: High Cut\nplayers: Ann, Ben\nrules: prize=5\nAnn cuts 7D, Ben cuts king of clubs\n"


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(GAMES, HIGH_CUT.id, HIGH_CUT)


def test_its_record_is_read_written_and_checked():
    assert scored(RECORD)["totals"] == {"Ann": 0, "Ben": 5}
    assert "has cut already" in str(refusal(RECORD + "Ann cuts 2D, Ann cuts 3D"))


def test_an_entry_outside_any_hand_is_recorded_once_when_two_phones_send_it():
    late = IncomingTap(log_of(RECORD, "Ann makes tea"), seen=1)
    assert type(late.find_conflict(lambda log: enter_text(log, "Ann makes tea"))) is Duplicate
    assert late.find_conflict(lambda log: enter_text(log, "Ben makes tea")) is None


def test_it_is_set_up_played_stored_and_corrected_on_the_shared_pages(new_app):
    visitor = Visitor(new_app())
    assert "The highest card wins" in words(visitor.get("/"))
    visitor.at = visitor.post("/new/high-cut", {"seat-0": "Ann", "seat-1": "Ben"}).location
    visitor.table = {"key": visitor.at.removeprefix("/t/")}
    assert "Ann cuts 7D" in visitor.get(visitor.at).text
    visitor.tap(text="Ann cuts 7D, Ben cuts KC")
    visitor.agree(visitor.tap("/hands/1", do="rewrite", text="Ann cuts AD, Ben cuts KC"))

    restarted = Visitor(new_app())
    assert "Ann 1 +1 Ben 0 Hand 1 corrected" in words(restarted.get(visitor.at))
    for (
        screen
    ) in "scores history rules menu claim rulings players settings invite tv hands/1".split():
        assert restarted.get(f"{visitor.at}/{screen}").status_code == 200, screen
