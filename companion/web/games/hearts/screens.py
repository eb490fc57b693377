"""The screens of Hearts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from flask import url_for

from companion.reports.games.hearts import HeartsReporter
from companion.reports.wording import hand_of, pass_words
from companion.scoring.basics.cards import BY_CODE
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.games.hearts import match
from companion.scoring.games.hearts.corrections import HeartsMender
from companion.scoring.games.hearts.entries import Forfeits, Plays, Subtracts, Tally, Written
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.paper import likeness_of
from companion.scoring.games.hearts.points import LAST, PRIZE_NAMES, QUEEN
from companion.scoring.games.hearts.tricks import doubtful_promise
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.book import Book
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
    SUBTRACT,
    CountFields,
    OtherChoiceForm,
    known_result,
)
from companion.web.games.hearts.lesson import lesson_of
from companion.web.games.lessons import Lesson
from companion.web.taps.questions import GO_BACK, Answer, Question
from companion.web.taps.table_forms import TableContext

_MOON = [BY_CODE[code] for code in ("KH", "QS", "AH")]
_DIGITS = (*(Key(digit, digit) for digit in "1234567890"), Key("-", "−"))


class HeartsScreens(GameScreens):
    """Hearts adds a keypad of points, a card pad and forfeits."""

    modes = ("result", "cards", "type")
    templates = ("hand_more", "card")
    forms = (OtherChoiceForm,)
    result_fields = CountFields
    mender = HeartsMender
    plain_entries = (Subtracts, Forfeits)
    carries_over = Written
    usual_fines = (5, 10)
    emblem = BY_CODE["QS"]
    has_tricks = True
    has_lesson = True
    challenge = "Someone did not follow suit"

    def heading(self, hand: Hand, limit: int | None) -> str:
        hand = HeartsHand.narrow(hand)
        if hand.followed:
            return f"{hand_of(hand.number, limit)} · trick {hand.trick_number}"
        return super().heading(hand, limit)

    def heading_notes(self, hand: Hand) -> Sequence[str]:
        return [*map(pass_words, hand.passes)]

    def subheading(self, hand: Hand, names: Names) -> str:
        return f"{names[hand.dealer]} deals · ends at {match.target(hand.options)}"

    def decorate_tiles(self, tiles: list[Tile], table: Table, hand: Hand) -> list[Tile]:
        """Each card lies on its player's tile. A finished trick stays until the next lead."""
        hand, in_danger = HeartsHand.narrow(hand), match.in_danger(table)
        cards = {play.player: play.card for play in hand.trick or hand.last_trick}
        so_far = hand.taken.face_value(hand.options) if hand.followed else None

        def decorate(tile: Tile) -> Tile:
            player, change = tile.player, tile.change
            to_go = match.target(hand.options) - table.totals[player]
            is_close = player in in_danger and to_go > 0
            if so_far:
                change = signed(so_far[player]) if so_far[player] else ""
            return replace(
                tile,
                change=change,
                warning=f"{to_go} to go" if is_close else "",
                has_turn=player == hand.turn,
                card=cards.get(player),
            )

        return [*map(decorate, tiles)]

    def notices(self, log: Log) -> list[Notice]:
        if log.table.open_hand is None:
            return []
        hand, found = HeartsHand.narrow(log.table.open_hand), []
        if promise := doubtful_promise(hand):
            warning = HeartsReporter(log.book).play_warning(promise)
            found.append(Notice("warning", "Is that the right card?", warning))
        if hand.can_finish_early:
            finish = {"text": write_entry(Tally.of(hand.taken), log.game, log.table.names)}
            words = "Finish here, or play on to catch any foul."
            control = Control("Finish", fields=finish)
            found.append(Notice("result", "All the points are taken", words, control=control))
        return found

    def first_deal(self, hand: Hand, names: Names) -> Notice:
        hand = HeartsHand.narrow(hand)
        pack, and_pass = hand.pack, "" if hand.passing == "none" else ", and pass 3"
        deal = f"Deal {pack.cards_each} cards each{and_pass}."
        lead = f"Whoever has {pack.opening_card} leads."
        if pack.taken_out:
            return Notice("deal", f"Take out {listed(pack.taken_out)}.", f"{deal} {lead}")
        if pack.lowest_rank > 2:
            return Notice("deal", "Take out the 2s, 3s, 4s and 5s.", f"{deal} {lead}")
        return Notice("deal", deal, lead, [pack.opening_card])

    def so_far(self, hand: Hand, names: Names) -> Notice:
        hand = HeartsHand.narrow(hand)
        hearts = "Hearts may be led." if hand.hearts_broken else "No heart may be led yet."
        if hand.last_taker is None:
            return Notice("result", "The first trick", hearts)
        took = f"{names[hand.last_taker]} took trick {hand.trick_number - 1}"
        return Notice("result", took, hearts)

    def result(self, book: Book, hand: Hand) -> Notice:
        hand, notice = HeartsHand.narrow(hand), super().result(book, hand)
        headline, points = HeartsReporter(book).headline(hand), hand.pack.slam_points
        if hand.forfeits:
            notice = Notice("forfeit", f"Hand {hand.number} is over", f"{headline} it.")
        elif hand.slam_taker is not None:
            name = book.names[hand.slam_taker]
            how = _choices(points)[GIVE if hand.is_slam_given else SUBTRACT].format(name) + "."
            notice = Notice("moment", f"{name} shot the moon!", how, _MOON)
        if match.is_playing_off(book.table):
            return replace(notice, text="The lead is tied, so play goes on.")
        if (limit := book.table.hand_limit) and not book.table.winners:
            to_go = f"{counted(limit - hand.number, 'hand')} to go."
            return replace(notice, text=f"{notice.text} {to_go}".strip())
        return notice

    def sentences(self, names: Sequence[str]) -> list[str]:
        first, second, third = names[:3]
        return [
            f"{first} 15, {second} the rest",
            f"{second} took the queen and four hearts, {third} the rest",
            f"{third} shot the moon",
        ]

    def remedy(self, log: Log, refusal: Refusal) -> Control | None:
        form, label = page().form, "Save it anyway"
        if refusal.code == "against-the-tricks":
            return Control("Use the keypad", url_for("play.play", mode="result"))
        if refusal.code != "impossible-scores":
            return super().remedy(log, refusal)
        if "text" not in form:
            return Control(label, fields={"written": ""}, form=form.get("from", ""))
        text, count = re.subn(r"(?i)\Ascores\b(?=.*\Z)", "written", form["text"].strip())
        return Control(label, fields={"text": text}) if count else None

    def result_pad(self, hand: Hand, names: Names, sent: FormData, start_from: Hand) -> ResultPad:
        hand = HeartsHand.narrow(hand)
        pack, prizes = hand.pack, [prize for prize in hand.prizes if prize != QUEEN]
        players = {"": "Pick…"} | {str(player): names[player] for player in hand.players}
        menus = [Menu(prize, f"Who took {PRIZE_NAMES[prize]}", players) for prize in prizes]
        choices = _choices(pack.slam_points) if hand.options["slam"] == "choose" else {}
        if choices:
            labels = {way: label.format("The shooter") for way, label in choices.items()}
            menus.append(Menu("choice", "After a moon", {"": "Pick…", **labels}))
        known = known_result(hand, HeartsHand.narrow(start_from))
        return ResultPad(
            {name: sent.get(name, "" if v is None else str(v)) for name, v in known.items()},
            "{}’s points?",
            _keys(pack.hearts, pack.queen_points),
            tuple(
                Mark(p, "Last trick" if p == LAST else PRIZE_NAMES[p], hand.prizes[p])
                for p in prizes
            ),
            choices,
            menus,
            pool=pack.slam_points,
            queen=pack.queen_points,
            moon=hand.options["slam"],
        )

    def correction_pad(self, hand: Hand, names: Names, sent: FormData) -> ResultPad | None:
        """A forfeited hand has no keypad. Totals from paper are typed a digit at a time."""
        hand = HeartsHand.narrow(hand)
        pad = replace(self.result_pad(hand, names, sent, hand), gains=dict(enumerate(hand.points)))
        if hand.written and (hand.number == 1 or not likeness_of(hand.written)):
            question = "{}’s total?" if hand.number == 1 else pad.question
            return ResultPad(pad.values, question, _DIGITS, by_digit=True, gains=pad.gains)
        return None if hand.forfeits else pad

    def cards_pad(self, log: Log, hand: Hand) -> CardsPad:
        hand, names = HeartsHand.narrow(hand), log.table.names
        if hand.turn is None:
            opening = hand.pack.opening_card
            entries = {p: write_entry(Plays((opening,), p), log.game, names) for p in hand.players}
            return PickPlayer(f"Who has {opening}?", entries)
        prompt = f"{names[hand.turn]} {'plays' if hand.trick else 'leads'}"
        played = [play.card for play in hand.evidence.recorded if log.now.dim_played]
        return PickCard(prompt, hand.deck, played, goes_on=True)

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
        if context.tap.values.get("result", {}).get("choice") == GIVE:
            return action
        name, points = book.names[hand.slam_taker], hand.pack.slam_points
        subtracted = book.enter(Subtracts(hand.slam_taker))
        is_now = log is context.incoming.log  # Otherwise the tap corrects an earlier hand.
        buttons = [
            Answer(way, label.format(name), _totals_words(after) if is_now else "")
            for (way, label), after in zip(
                _choices(points).items(), (book, subtracted), strict=True
            )
        ]
        text = f"{name} shot the moon, and chooses."
        choice = context.answers.ask(Question("moon", text, [*buttons, GO_BACK]))
        return Enter(subtracted.lines_from(len(log.book.steps))) if choice == SUBTRACT else action

    def lesson(self, names: Names, query: FormData) -> Lesson:
        return lesson_of(names, query)

    def penalties(self, hand: Hand, player: Player) -> dict[str, Entry]:
        has_forfeited = player in HeartsHand.narrow(hand).forfeits
        return {} if has_forfeited else {"forfeits the hand": Forfeits(player)}


def _totals_words(book: Book) -> str:
    totals = HeartsReporter(book).figures(dict(enumerate(book.table.totals)))
    return f"Totals: {totals}{'. This ends the game' if book.table.winners else ''}"


def _choices(points: int) -> dict[str, str]:
    return {GIVE: f"The others get {points}", SUBTRACT: f"{{}} takes off {points}"}


@cache
def _keys(hearts: int, queen: int) -> tuple[Key, ...]:
    """A key for each number of points. Those that take in Q♠ say what they are made of."""

    def hint(points: int) -> str:
        if points > hearts:
            return f"Q♠ ♥×{points - queen}"
        return "Q♠" if points == queen == hearts else ""

    keys = (Key(str(n), str(n), hint(n)) for n in range(hearts + queen))
    return (*keys, Key(str(hearts + queen), "Moon"))
