"""The screens of Hearts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from flask import url_for

from companion.reports.games.hearts import HeartsReporter
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import listed, signed
from companion.scoring.games.hearts import match
from companion.scoring.games.hearts.corrections import with_result
from companion.scoring.games.hearts.entries import Forfeits, Plays, Subtracts, Tally, Written
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.points import LAST, PRIZE_NAMES, QUEEN, Takings
from companion.scoring.games.hearts.tricks import likely_slip
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.book import Book
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.decisions import enter
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Log
from companion.scoring.notation.writer import write_entry
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table
from companion.web.core.page import page
from companion.web.forms.base import FormData
from companion.web.games.base import GameScreens
from companion.web.games.board_parts import (
    CardsPad,
    Control,
    Key,
    Mark,
    Menu,
    Notice,
    PickCard,
    PickPlayer,
    ResultPad,
    Tile,
)
from companion.web.games.hearts.forms import (
    GIVE,
    SLAM_CHOICES,
    SUBTRACT,
    CountFields,
    OtherChoiceForm,
    SkippedCardForm,
    known_result,
)
from companion.web.taps.corrections import once_agreed
from companion.web.taps.questions import AnswerButton, choose
from companion.web.taps.table_forms import TableContext


class HeartsScreens(GameScreens):
    """Hearts adds a keypad of points, a card pad and forfeits."""

    modes = ("result", "cards", "type")
    templates = ("hand", "card")
    forms = (OtherChoiceForm, SkippedCardForm)
    result_fields = CountFields
    plain_entries = (Subtracts,)
    carries_over = Written
    usual_fines = (5, 10)
    practice_moral = "Each heart cost its taker 1, and Q♠ cost 13. The fewest points is best."
    practice_deal = (
        "2C 7C JC 3D 8D KD 2S 6S JS 3H 7H 10H AH",
        "4C 9C KC 5D 10D 4S 9S QS 2H 5H 8H JH KH",
        "3C 8C QC 2D 6D 9D AD 5S 8S KS 4H 9H QH",
        "5C 6C 10C AC 4D 7D JD QD 3S 7S 10S AS 6H",
    )

    def heading(self, hand: Hand) -> str:
        passing = HeartsHand.narrow(hand).passing
        return f"Hand {hand.number} · {'no pass' if passing == 'none' else f'pass {passing}'}"

    def decorate_tiles(self, tiles: list[Tile], table: Table, hand: Hand) -> list[Tile]:
        """Each card lies on its player's tile. A finished trick stays until the next lead."""
        hand, in_danger = HeartsHand.narrow(hand), match.in_danger(table)
        cards = {play.player: play.card for play in hand.trick or hand.last_trick}
        return [
            replace(
                t,
                in_danger=t.player in in_danger,
                has_turn=t.player == hand.turn,
                card=cards.get(t.player),
            )
            for t in tiles
        ]

    def notices(self, log: Log) -> list[Notice]:
        if log.table.open_hand is None:
            return []
        hand, found = HeartsHand.narrow(log.table.open_hand), []
        if slip := likely_slip(hand):
            warning = HeartsReporter(log.book).play_warning(slip)
            found.append(Notice("aside", "", f"{warning} A slip? Undo it."))
        if hand.can_finish_early:
            finish = {"text": write_entry(Tally.of(hand.taken), log.game, log.table.names)}
            words = "If you finish here, later revokes go unchecked."
            control = Control("Finish", fields=finish)
            found.append(Notice("change", "All that counts is taken", words, control=control))
        return found

    def so_far(self, hand: Hand, names: Names) -> str:
        hand = HeartsHand.narrow(hand)
        if hand.last_taker is None:
            return "The first trick."
        cards = " ".join(str(play.card) for play in hand.last_trick)
        return f"{names[hand.last_taker]} took trick {hand.trick_number - 1}: {cards}"

    def before_the_deal(self, table: Table) -> str:
        hand = HeartsHand.narrow(table.current_hand())
        out = hand.pack.taken_out
        deal = f"Take out {listed(out)}, and deal {hand.cards_each} each. " if out else ""
        if match.is_playing_off(table):
            return f"{deal}The lead is tied, so play goes on."
        return f"{deal}This hand could end the match." if match.in_danger(table) else deal.strip()

    def sentences(self, names: Sequence[str]) -> list[str]:
        first, second, third = names[:3]
        return [
            f"{first} 15, {second} the rest",
            f"{second} took the queen and four hearts, {third} the rest",
            f"{third} shot the moon",
        ]

    def is_a_moment(self, hand: Hand) -> bool:
        return HeartsHand.narrow(hand).slam_taker is not None

    def remedy(self, log: Log, refusal: Refusal) -> Control | None:
        form, label = page().form, "Keep it as written"
        if refusal.code == "against-the-tricks":
            return Control("Correct a card", url_for("hands.hand", number=len(log.table.hands)))
        if refusal.code != "impossible-scores":
            return super().remedy(log, refusal)
        if "text" not in form:
            return Control(label, fields={"written": ""}, form=form.get("from", ""))
        text, count = re.subn(r"(?i)\Ascores\b(?=.*\Z)", "written", form["text"].strip())
        return Control(label, fields={"text": text}) if count else None

    def result_pad(self, hand: Hand, names: Names, sent: FormData, start_from: Hand) -> ResultPad:
        hand = HeartsHand.narrow(hand)
        pack = hand.pack
        queen, slam = pack.queen_points, pack.slam_points
        keys = _keys(pack.hearts, queen, slam, hand.options["slam"] == "choose")
        marks = tuple(
            Mark(
                prize,
                "Last" if prize == LAST else PRIZE_NAMES[prize],
                signed(worth),
                queen * (prize == QUEEN),
            )
            for prize, worth in hand.prizes.items()
        )
        players = {"": "Pick…"} | {str(player): names[player] for player in hand.players}
        menus = [Menu(prize, f"Who took {PRIZE_NAMES[prize]}", players) for prize in hand.prizes]
        if hand.options["slam"] == "choose":
            menus.append(Menu("choice", "A Grand Slam is", SLAM_CHOICES))
        known = known_result(hand, HeartsHand.narrow(start_from))
        taken = hand.taken
        so_far = Takings(taken.hearts, {p: t for p, t in taken.takers.items() if p == QUEEN})
        return ResultPad(
            {name: sent.get(name, "" if v is None else str(v)) for name, v in known.items()},
            "Points for {}?",
            keys,
            marks,
            menus,
            pool=slam,
            so_far={} if hand.finished else dict(enumerate(so_far.face_value(hand.options))),
        )

    def cards_pad(self, log: Log, hand: Hand) -> CardsPad:
        hand, names = HeartsHand.narrow(hand), log.table.names
        if hand.turn is None:
            opening = hand.pack.opening_card
            entries = {p: write_entry(Plays((opening,), p), log.game, names) for p in hand.players}
            return PickPlayer(f"Who leads {opening}?", entries)
        broken = "hearts broken" if hand.hearts_broken else "hearts not broken"
        does = "plays" if hand.trick else "leads"
        prompt = f"{names[hand.turn]} {does} · {broken}"
        played = [play.card for play in hand.evidence.recorded if log.now.dim_played]
        return PickCard(prompt, hand.deck, played, goes_on=True)

    def save_result(self, context: TableContext, entries: tuple[Entry, ...]) -> Action:
        """Keeping the scores as written discards a hand's recorded cards, so that needs a yes."""
        log = context.log
        if isinstance(entries[0], Written) and (hand := log.table.open_hand):
            old = OldHand(log.book, hand.number)
            draft = self.with_result(old, entries, keep_cards=False)
            return once_agreed(context.answers, correct_hand(old, draft))
        return enter(log, *entries)

    def review(self, context: TableContext, action: Enter) -> Action:
        """Ask the taker of a Grand Slam for their choice, unless the entries have said it."""
        log = context.log
        is_result = action.lines and isinstance(action.lines[-1].entry, Tally | Plays)
        if not is_result or log.table.options["slam"] != "choose":
            return action
        book = log.book.replay(action.lines)
        hand = HeartsHand.narrow(book.table.latest_hand())
        if hand.slam_taker is None:
            return action
        name, points = book.names[hand.slam_taker], hand.pack.slam_points
        subtracted = book.enter(Subtracts(hand.slam_taker))
        buttons = [
            AnswerButton(GIVE, f"The others get {points}", _totals_words(book)),
            AnswerButton(SUBTRACT, f"{name} takes off {points}", _totals_words(subtracted)),
        ]
        lines = [f"{name} shot the moon, and chooses."]
        choice = choose(context.answers, "choice", "Grand Slam!", lines, buttons)
        return Enter(subtracted.lines_from(len(log.book.steps))) if choice == SUBTRACT else action

    def with_result(self, old: OldHand, result: tuple[Entry, ...], keep_cards: bool) -> Draft:
        return with_result(old.draft, result, keep_cards)

    def penalties(self, hand: Hand, player: Player) -> list[Entry]:
        return [] if player in HeartsHand.narrow(hand).forfeits else [Forfeits(player)]


def _totals_words(book: Book) -> str:
    totals = HeartsReporter(book).figures(dict(enumerate(book.table.totals)))
    return f"Totals: {totals}{'. This ends the match' if book.table.winners else ''}"


@cache
def _keys(hearts: int, queen: int, slam: int, has_choice: bool) -> tuple[Key, ...]:
    keys = [Key(str(n), str(n), f"Q♠+{n - queen}" if n > hearts else "") for n in range(slam)]
    ways = {GIVE: signed(slam), SUBTRACT: signed(-slam)} if has_choice else {"": ""}
    return (*keys, *(Key(str(slam), "Moon", note, way) for way, note in ways.items()))
