"""Playing a card in Hearts: whose turn it is, and what the play promises."""

from collections.abc import Iterator
from dataclasses import replace

from companion.scoring.basics.cards import ACE, HEARTS, Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.games.hearts.hand import HeartsHand
from companion.scoring.games.hearts.options import QUEEN_OF_SPADES
from companion.scoring.referee.evidence import Promise, Sighting


def play_card(hand: HeartsHand, card: Card, player: Player | None, names: Names) -> HeartsHand:
    """The hand with one more card, played by `player` or else by whoever is next."""
    turn, opening = hand.turn, hand.pack.opening_card
    if turn is None:
        if card != opening:
            raise Impossible(
                f"Hand {hand.number} opens with {opening}, not {card}. Who holds it?",
                code="wrong-opening",
            )
        if player is None:
            raise Impossible(
                f"Say who leads {opening}, like {names[0]} plays {opening.code}.",
                code="name-needed",
            )
        turn = player
    elif player not in (None, turn):
        raise Impossible(f"It is {names[turn]}'s turn. Enter that card first.", code="out-of-turn")
    played = hand.see(Sighting(turn, card), names)
    for rule, denies in _promises(hand, card):
        played = replace(played, evidence=played.evidence.promise([turn], rule, card, denies))
    if len(played.evidence.recorded) == len(hand.deck):
        return replace(played, outcomes=(played.taken,))
    return played


def doubtful_promise(hand: HeartsHand) -> Promise | None:
    """The last card's promise, if so few hands could keep it that the card may be a mistake."""
    if hand.finished or not hand.evidence.recorded:
        return None
    card = hand.evidence.recorded[-1].card
    return next((p for p in hand.evidence.promises if p.card == card and p.rule != "revoke"), None)


def _promises(hand: HeartsHand, card: Card) -> Iterator[tuple[str, list[Card]]]:
    """Each rule that a play could break, with the cards that its player must not hold."""
    if not hand.trick:
        if rule := _lead_ban(hand, card):
            yield rule, [other for other in hand.deck if not _lead_ban(hand, other)]
        return
    led = hand.trick[0].card.suit
    if card.suit != led:
        yield "revoke", [other for other in hand.deck if other.suit == led]
    is_banned = hand.trick_number == 1 and hand.options["first-trick-points"] == "off"
    if is_banned and _is_penalty(card):
        yield "first-trick-penalty", [other for other in hand.deck if not _is_penalty(other)]


def _lead_ban(hand: HeartsHand, card: Card) -> str | None:
    """The rule, if any, that forbids leading this card now."""
    if card.suit == HEARTS and not hand.hearts_broken:
        return "hearts-lead"
    ban = hand.options["ace-ban"]
    if card.rank == ACE and (ban == "always" or (ban == "second-trick" and hand.trick_number == 2)):
        return "ace-lead"
    return None


def _is_penalty(card: Card) -> bool:
    return card.suit == HEARTS or card == QUEEN_OF_SPADES
