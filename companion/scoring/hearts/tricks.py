"""Playing a card in Hearts: whose turn it is, and what the play promises."""

from collections.abc import Iterator
from dataclasses import replace

from companion.scoring.cards import ACE, HEARTS, Card
from companion.scoring.errors import Impossible
from companion.scoring.game import FoulRule
from companion.scoring.hearts.hand import HeartsHand
from companion.scoring.hearts.options import QUEEN_OF_SPADES
from companion.scoring.names import Player
from companion.scoring.promises import Sighting

FOULS = {
    "revoke": FoulRule("Revoke", "follow suit if you can"),
    "first-trick-penalty": FoulRule("First trick", "no heart or Q♠ may be played to it"),
    "hearts-lead": FoulRule("Hearts lead", "none may be led until hearts are broken"),
    "ace-lead": FoulRule("Ace lead", "none may be led while the table's ban holds"),
}


def play_card(hand: HeartsHand, card: Card, player: Player | None) -> HeartsHand:
    turn, opening = hand.turn, hand.pack.opening_card
    if turn is None:
        if card != opening:
            raise Impossible(f"Hand {hand.number} opens with {opening}, not {card}. Who holds it?")
        if player is None:
            raise Impossible(f"Say who leads {opening}, like {hand.names[0]} plays {opening.code}.")
        turn = player
    elif player not in (None, turn):
        raise Impossible(f"It is {hand.names[turn]}'s turn. Record that card first.")
    played = hand.seeing(Sighting(turn, card))
    for rule, denies in _promises(hand, card):
        played = replace(played, evidence=played.evidence.promising([turn], rule, card, denies))
    if len(played.evidence.recorded) == len(hand.deck):
        return replace(played, outcomes=(played.taken,))
    return played


def likely_slip(hand: HeartsHand) -> str | None:
    """A quiet word on the last card, if it is legal only with a rare hand."""
    if hand.finished or not hand.evidence.recorded:
        return None
    player, card, _ = hand.evidence.recorded[-1]
    rules = {promise.rule for promise in hand.evidence.promises if promise.card == card}
    name = hand.names[player]
    if "first-trick-penalty" in rules:
        return f"{card} on the first trick is allowed only if {name} has nothing else."
    if "hearts-lead" in rules:
        return f"Hearts were not broken: {name} may lead {card} only for want of another card."
    if "ace-lead" in rules:
        return f"By this table's rules {name} may lead {card} only for want of another card."
    return None


def _promises(hand: HeartsHand, card: Card) -> Iterator[tuple[str, list[Card]]]:
    if not hand.trick:
        if rule := _lead_ban(hand, card):
            yield rule, [other for other in hand.deck if not _lead_ban(hand, other)]
        return
    led = hand.trick[0].card.suit
    if card.suit != led:
        yield "revoke", [other for other in hand.deck if other.suit == led]
    if hand.trick_number == 1 and _is_penalty(card):
        yield "first-trick-penalty", [other for other in hand.deck if not _is_penalty(other)]


def _lead_ban(hand: HeartsHand, card: Card) -> str | None:
    if card.suit == HEARTS and not hand.hearts_broken:
        return "hearts-lead"
    ban = hand.options["ace-ban"]
    if card.rank == ACE and (ban == "always" or (ban == "second-trick" and hand.trick_number == 2)):
        return "ace-lead"
    return None


def _is_penalty(card: Card) -> bool:
    return card.suit == HEARTS or card == QUEEN_OF_SPADES
