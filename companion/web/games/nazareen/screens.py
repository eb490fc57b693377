"""The screens of Queen Nazareen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from flask import url_for

from companion.reports.games.nazareen import NazareenReporter
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import counted
from companion.scoring.games.nazareen import corrections
from companion.scoring.games.nazareen.entries import ClaimsCard, ClaimsCoins, Collects, Stop
from companion.scoring.games.nazareen.hand import CARDS_LEFT, NazareenHand
from companion.scoring.games.nazareen.options import (
    CARDS_EACH,
    QUEEN_NAZAREEN,
    SPECIAL_COINS,
    SPECIAL_NAMES,
)
from companion.scoring.games.nazareen.verdicts import CardVerdict, Remedy, one_tap_claim, remedy_for
from companion.scoring.log.actions import Action
from companion.scoring.log.book import Book
from companion.scoring.log.decisions import enter, table_at_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.money.ledger import net
from companion.scoring.notation.writer import write_entry
from companion.scoring.referee.claims import Verdict
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.scoring.table.seating import left_of
from companion.scoring.table.state import Table
from companion.web.forms.base import FormData
from companion.web.forms.fields import TextField
from companion.web.games.base import Destination, GameScreens
from companion.web.games.board_parts import (
    CardsPad,
    Control,
    FollowRun,
    Key,
    Mark,
    Menu,
    Notice,
    PickCard,
    ResultPad,
    Special,
    Tile,
)
from companion.web.games.lessons import Lesson
from companion.web.games.nazareen.correction_forms import (
    InTimeCorrectionForm,
    PlayersCorrectionForm,
    SpecialCorrectionForm,
)
from companion.web.games.nazareen.forms import (
    OUT,
    CardClaimForm,
    CoinClaimForm,
    FollowForm,
    RemedyForm,
    SpecialForm,
    TallyFields,
    in_this_hand_instead,
    read_cards_left,
)
from companion.web.games.nazareen.lesson import lesson_of
from companion.web.games.nazareen.moments import moments_of
from companion.web.games.result_fields import SentResult
from companion.web.taps.table_forms import TableContext

RUN_IN_VIEW = 5
LONGEST_SUBHEADING = 31
KEYS = (Key(OUT, "Out", is_only=True), *(Key(str(n), str(n)) for n in range(1, CARDS_EACH + 1)))


class NazareenScreens(GameScreens):
    """Queen Nazareen adds a tally, runs, claims for cards and coins, and settling up."""

    modes = ("result", "cards", "type")
    templates = ("referee", "hand_more", "card")
    destinations = (Destination("settle.settle", "Settle up", "coins"),)
    forms = (
        FollowForm,
        SpecialForm,
        CardClaimForm,
        CoinClaimForm,
        RemedyForm,
        SpecialCorrectionForm,
        InTimeCorrectionForm,
        PlayersCorrectionForm,
    )
    result_fields = TallyFields
    mender = corrections.NazareenMender
    plain_entries = (Stop, Collects, ClaimsCard, ClaimsCoins)
    usual_fines = (1, 2)
    emblem = QUEEN_NAZAREEN
    has_lesson = True
    challenge = "Someone held back a card"

    def heading_notes(self, hand: Hand) -> Sequence[str]:
        return ("5 cards each",)

    def subheading(self, hand: Hand, names: Names) -> str:
        deals = super().subheading(hand, names)
        both = f"{deals} · {self.if_dealt_by(hand, hand.dealer, names)}"
        return both if len(both) <= LONGEST_SUBHEADING else deals

    def decorate_tiles(self, tiles: list[Tile], table: Table, hand: Hand) -> list[Tile]:
        left = NazareenHand.narrow(hand).cards_left
        return [replace(tile, cards_left=left[tile.player]) for tile in tiles]

    def notices(self, log: Log) -> list[Notice]:
        if log.table.hands.last is None:
            return []
        hand, say, found = NazareenHand.narrow(log.table.hands.last), NazareenReporter(log.book), []
        if not hand.finished and (missing := hand.too_many_missing):
            words = f"{len(missing)} were called missing, and {hand.cards_out_of_play} are undealt."
            found.append(Notice("foul", "Someone is holding back a card", words))
        return found + moments_of(log, say)

    def first_deal(self, hand: Hand, names: Names) -> Notice:
        title = f"Five cards each. {self.if_dealt_by(hand, hand.dealer, names)}."
        return Notice("deal", title, "Play all your cards first to win coins. Q♦ and J♣ win too.")

    def so_far(self, hand: Hand, names: Names) -> Notice:
        hand = NazareenHand.narrow(hand)
        run = hand.runs[-1][-RUN_IN_VIEW:]
        if hand.wanted and not hand.stop_called:
            title = f"{names[run[-1].player]} played {run[-1].card}"
        else:
            title = f"The run stops at {run[-1].card}"
        return Notice("run", title, cards=[play.card for play in run])

    def result(self, book: Book, hand: Hand) -> Notice:
        hand, notice = NazareenHand.narrow(hand), super().result(book, hand)
        return replace(notice, text=" ".join(NazareenReporter(book).forgotten(hand)))

    def sentences(self, names: Sequence[str]) -> list[str]:
        first, second, third = names[:3]
        return [
            f"{first} went out",
            f"{first}'s out, {second} has three, the rest two each",
            f"{third} played the queen",
        ]

    def after_verdict(self, table: Table, verdict: Verdict) -> Control | None:
        if not (isinstance(verdict, CardVerdict) and (remedy := remedy_for(table, verdict))):
            return None
        label = f"Add {verdict.card}" if remedy is Remedy.ADD_CARD else "It was said in time"
        fields = {"remedy": remedy, "player": verdict.claimant, "card": verdict.card.code}
        return Control(label, do=RemedyForm.do, fields=fields)

    def remedy(self, log: Log, refusal: Refusal) -> Control | None:
        if refusal.code == "out-of-turn" and not log.table.open_hand:
            return Control("Change the dealer", url_for("play.play", mode="cards", ask="dealers"))
        return super().remedy(log, refusal)

    def result_pad(self, hand: Hand, names: Names, sent: FormData, start_from: Hand) -> ResultPad:
        hand = NazareenHand.narrow(hand)
        specials = [
            Special(
                card,
                f"The {name} wins {counted(SPECIAL_COINS[card], 'coin')} from everyone.",
                hand.evidence.played_by(card),
                hand.is_missed(card),
                _gains(hand.players, SPECIAL_COINS[card]),
            )
            for card, name in SPECIAL_NAMES.items()
        ]
        was = NazareenHand.narrow(start_from)
        left = was.cards_left if was.finished else {}
        texts = {f"p{p}": sent.get(f"p{p}", str(left.get(p, ""))) for p in hand.players}
        values = {name: OUT if read_cards_left(text) == 0 else text for name, text in texts.items()}
        question = "How many cards has {} left?"
        return ResultPad(
            values, question, KEYS, specials=specials, can_miss=hand.payments_can_be_missed
        )

    def correction_pad(self, hand: Hand, names: Names, sent: FormData) -> ResultPad:
        """A special card that is in no run becomes a mark, so that one Save corrects it too."""
        hand, pad = NazareenHand.narrow(hand), self.result_pad(hand, names, sent, hand)
        cards = [card for card in SPECIAL_NAMES if hand.can_correct_alone(card)]
        players = {"": "Nobody"} | {str(player): names[player] for player in hand.players}
        played = {play.card.code: str(play.player) for play in hand.specials}
        charges = (c for c in hand.charges if c.cause == CARDS_LEFT or c.card in cards)
        return replace(
            pad,
            values={
                **pad.values,
                **{c.code: sent.get(c.code, played.get(c.code, "")) for c in cards},
            },
            marks=tuple(
                Mark(c.code, str(c), SPECIAL_COINS[c] * (not hand.is_missed(c))) for c in cards
            ),
            menus=[Menu(card.code, f"Who played {card}", players) for card in cards],
            gains=net(charges, hand.players),
        )

    def cards_pad(self, log: Log, hand: Hand) -> CardsPad:
        hand = NazareenHand.narrow(hand)
        if hand.wanted and not hand.stop_called:
            return FollowRun("Who has", list(hand.run_continuation))
        prompt = f"{log.table.names[hand.leader]} leads{' any card' if hand.runs else ' first'}"
        prompt += f", unless {hand.wanted} turns up" if hand.wanted else ""
        played = [play.card for play in hand.evidence.recorded if log.now.dim_played]
        return PickCard(prompt, hand.deck, played, hand.wanted)

    def if_dealt_by(self, hand: Hand, dealer: Player, names: Names) -> str:
        return f"{names[left_of(dealer, hand.players)]} leads"

    def claim_control(self, log: Log, hand: Hand, me: Player | None) -> Control | None:
        """The button looks the same when there is nothing to claim, so it reminds nobody."""
        if not NazareenHand.narrow(hand).payments_can_be_missed:
            return None
        if (play := one_tap_claim(log.table, me)) is None:
            return Control("Claim", url_for("referee.claim", what="unpaid"))
        text = write_entry(ClaimsCard(play.player, play.card), log.game, log.table.names)
        return Control("Claim", fields={"text": text})

    def in_hand_meant(self, context: TableContext, entry: Entry) -> Action | None:
        table = context.log.table
        if type(entry) is not ClaimsCard or not table.hands:
            return None
        unpaid = (
            play for h in table.hands.tail(2) for play in NazareenHand.narrow(h).unpaid_specials
        )
        if Sighting(entry.player, entry.card) not in unpaid:
            return None
        return in_this_hand_instead(context, entry, table.current_number) or enter(
            context.log, entry
        )

    def settings_fields(self) -> dict[str, Any]:
        return {"coin": TextField("One coin is worth", render_kw={"placeholder": "10p, or €0.05"})}

    def claims(self, log: Log, number: int, me: Player | None) -> dict[str, Any]:
        # A claim may turn out to be for the hand before, whose players may have left.
        dealt_in = {
            p for hand in table_at_hand(log.table, number).hands.tail(2) for p in hand.players
        }
        return {
            "special_names": SPECIAL_NAMES,
            "claimants": [player for player in log.table.seating.ring if player in dealt_in],
            "coins_form": CoinClaimForm(log, id="coins", about=number, player=me),
        }

    def correction_forms(self, log: Log, old: OldHand) -> dict[str, Any]:
        hand, parts = NazareenHand.narrow(old.hand), PlayersCorrectionForm.recorded_parts(old)
        special_forms = {
            card: SpecialCorrectionForm(
                log,
                id=f"correct-{card.code}",
                player=hand.evidence.played_by(card),
                missed=hand.is_missed(card),
            )
            for card in SPECIAL_NAMES
            if hand.can_correct_alone(card)
        }
        return {
            "special_names": SPECIAL_NAMES,
            "special_forms": special_forms,
            "players_form": PlayersCorrectionForm(log, None, "", **parts),
        }

    def lesson(self, names: Names, query: FormData) -> Lesson:
        return lesson_of(names, query)

    def with_marks(self, old: OldHand, result: SentResult) -> Draft:
        marks = {card: result[card.code] for card in SPECIAL_NAMES if card.code in result}
        return corrections.with_specials(old, marks)


@cache
def _gains(players: tuple[Player, ...], coins: int) -> dict[Player, dict[Player, int]]:
    """For each player, what it does to the totals if all the others pay them these coins."""
    won = coins * (len(players) - 1)
    return {winner: {p: won if p == winner else -coins for p in players} for winner in players}
