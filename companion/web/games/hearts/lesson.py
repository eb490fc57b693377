"""The practice hand of Hearts, in which the learner may play any card that the rules allow."""

from companion.reports.games.hearts import HeartsReporter
from companion.scoring.basics.cards import BY_CODE, SUIT_NAMES
from companion.scoring.basics.names import Names
from companion.scoring.basics.words import counted
from companion.scoring.games.hearts import HEARTS
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.log.practice import Practice, practise
from companion.web.forms.base import FormData
from companion.web.games.board_parts import Tile
from companion.web.games.lessons import LEARNER, Lesson, practice_book

DEAL = (
    "2C 7C JC 3D 8D KD 2S 6S JS 3H 7H 10H AH",
    "4C 9C KC 5D 10D 4S 9S QS 2H 5H 8H JH KH",
    "3C 8C QC 2D 6D 9D AD 5S 8S KS 4H 9H QH",
    "5C 6C 10C AC 4D 7D JD QD 3S 7S 10S AS 6H",
)


def lesson_of(names: Names, query: FormData) -> Lesson:
    """The hand after the learner's cards in the query: those `played`, and then one more `card`."""
    deal = [[BY_CODE[code] for code in cards.split()] for cards in DEAL]
    codes = [*query.getlist("played")[:52], query.get("card", "")]
    tried = [BY_CODE[code] for code in codes if code in BY_CODE]
    practice = practise(practice_book(HEARTS, names, {}), deal, LEARNER, tried)
    hand = HeartsHand.narrow(practice.book.table.latest_hand())
    points = hand.points or hand.taken.face_value(hand.options)
    return Lesson(
        practice.book.names,
        [Tile(player, counted(points[player], "point")) for player in hand.players],
        hand.trick or hand.last_trick,
        _last_trick(hand, practice.book.names),
        _advice(practice, hand),
        [card for card in hand.deck if card in practice.held],
        [("played", card.code) for card in practice.played],
        is_mistake=practice.mistake is not None,
        is_over=hand.finished,
    )


def _last_trick(hand: HeartsHand, names: Names) -> str:
    if hand.last_taker is None:
        return "Whoever has 2♣ starts. The highest club will take the trick."
    cards = " ".join(str(play.card) for play in hand.last_trick)
    took = f"{names[hand.last_taker]} took trick {hand.trick_number - 1}: {cards}."
    costs = " Each heart costs 1 point." * ("♥" in cards) + " Q♠ costs 13." * ("Q♠" in cards)
    return took + costs + f" Now trick {hand.trick_number}." * bool(hand.trick)


def _advice(practice: Practice, hand: HeartsHand) -> str:
    if hand.finished:
        return "That is the hand. Each heart cost 1 point, and Q♠ cost 13. The fewest is best."
    if practice.broken_rule:
        return f"Not {practice.mistake}: {HeartsReporter.foul_rules[practice.broken_rule].rule}."
    if hand.trick:
        return f"Your turn. Play a {SUIT_NAMES[hand.trick[0].card.suit]} if you have one."
    return "You took that trick, so you lead. A low card is safest."
