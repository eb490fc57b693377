"""The guided hand that teaches Queen Nazareen, a card at a time. The rules move the coins."""

from typing import NamedTuple

from companion.scoring.basics.cards import BY_CODE, Card
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.words import counted, signed
from companion.scoring.games.nazareen import NAZAREEN
from companion.scoring.games.nazareen.entries import Plays
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.log.book import Book
from companion.web.forms.base import FormData
from companion.web.games.board_parts import Tile
from companion.web.games.lessons import LEARNER, Lesson, practice_book


class Step(NamedTuple):
    """One screen: a card that is played, if any, and the words. `{2}` is player 2's name."""

    player: Player | None
    code: str
    happened: str
    advice: str = ""
    """How to ask for the next card, if that is the learner's."""


STEPS = (
    Step(
        None,
        "",
        "{0} has dealt five cards each. The rest are put aside. Be the first to play all yours.",
        "You are on the dealer's left, so you lead a card of your choice. This time, tap 4♠.",
    ),
    Step(1, "4S", "You led 4♠. Whoever has the next card up in the same suit must play it."),
    Step(2, "5S", "{2} has 5♠. There are no turns: whoever has the next card plays it."),
    Step(2, "6S", "{2} has 6♠ too, and so plays again."),
    Step(3, "7S", "{3} has 7♠. Who has 8♠?"),
    Step(None, "", "Nobody has 8♠, as it was put aside. That is a stop, and this run is over."),
    Step(3, "10C", "{3} played last, and so starts a new run, with any card of any suit."),
    Step(0, "JC", "{0} has J♣, the Knave Knocker! Playing it wins 2 coins from everyone."),
    Step(
        0,
        "JD",
        "Nobody has Q♣, so that was another stop. {0} played last, and starts a run with J♦.",
        "You have the next diamond. Tap it.",
    ),
    Step(
        1,
        "QD",
        "Q♦ is the Queen Nazareen! Playing it wins you 3 coins from everyone.",
        "You have the next diamond as well. Tap it.",
    ),
    Step(
        1,
        "KD",
        "A King always stops the run, as nothing is higher. Aces are low.",
        "You played last, so you start a new run. A low card is best: tap 2♥.",
    ),
    Step(1, "2H", "You led 2♥, and have one card left. Who has 3♥?"),
    Step(2, "3H", "{2} has 3♥.", "You have the next heart. Tap it."),
    Step(
        1,
        "4H",
        "You are out, so the hand is over. Each of the others pays you a coin for every card that"
        " they still hold.",
        "That is the whole game. The deal moves left, and you play as many hands as you like.",
    ),
)


def lesson_of(names: Names, query: FormData) -> Lesson:
    """The screen after the query's `step`, if its `card` is the one due. Next sends a blank one."""
    number = min(max(query.get("step", 0, type=int), 0), len(STEPS) - 1)
    tried, due = BY_CODE.get(query.get("card", "")), _due_after(number)
    if "card" in query and tried == due:
        number, tried = min(number + 1, len(STEPS) - 1), None
    before = book = practice_book(NAZAREEN, names, {})
    for step in STEPS[1 : number + 1]:
        before = book
        book = book.enter(Plays((BY_CODE[step.code],), step.player)) if step.code else book
    step, table = STEPS[number], book.table
    hand = NazareenHand.narrow(table.hands.last or table.current_hand())
    to_come = {BY_CODE[later.code] for later in STEPS[number + 1 :] if later.player == LEARNER}
    can_pass = not (hand.finished or _due_after(number))
    advice = step.advice or "It is not your card next. Tap Next."
    return Lesson(
        book.names,
        [_tile(player, hand, before, book) for player in hand.players],
        hand.runs[-1] if hand.runs else (),
        step.happened.format(*book.names),
        f"Keep {tried} for later. {advice}" if tried else step.advice,
        [card for card in hand.deck if card in to_come],
        [("step", str(number))],
        is_mistake=tried is not None,
        can_pass=can_pass,
        is_over=hand.finished,
    )


def _due_after(number: int) -> Card | None:
    """The card that the learner must tap to go on from a step, if the next card is theirs."""
    following = STEPS[number + 1 : number + 2]
    return next((BY_CODE[step.code] for step in following if step.player == LEARNER), None)


def _tile(player: Player, hand: NazareenHand, before: Book, after: Book) -> Tile:
    total = after.table.totals[player]
    gain = total - before.table.totals[player]
    return Tile(
        player,
        f"{signed(total)} {'coin' if abs(total) == 1 else 'coins'}",
        change=counted(hand.cards_left[player], "card"),
        coins=f"{'gets' if gain > 0 else 'pays'} {abs(gain)}" if gain else "",
        pays=gain < 0,
    )
