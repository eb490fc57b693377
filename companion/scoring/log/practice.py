"""A practice hand for one learner. The app knows every card, and plays the others legally."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.scoring.basics.cards import Card
from companion.scoring.basics.names import Player
from companion.scoring.log.book import Book
from companion.scoring.table.entry import Play


@dataclass(frozen=True)
class Practice:
    """The state of a practice hand."""

    book: Book
    held: Sequence[Card]
    """The learner's cards."""
    played: Sequence[Card]
    """The learner's plays that were allowed."""
    mistake: Card | None = None
    """The last card that the learner tried, if it was not allowed."""
    broken_rule: str | None = None
    """The rule that the mistake would break."""


def practise(
    book: Book, deal: Sequence[Sequence[Card]], learner: Player, tried: Iterable[Card]
) -> Practice:
    """Play the hand until it ends, or until the learner has a turn and no card left to try."""
    held, played, choices = [list(cards) for cards in deal], list[Card](), iter(tried)
    while not book.table.last_finished:
        player, due = book.table.current_hand().next_to_play(held)
        if player != learner:
            card = due or next(c for c in held[player] if not _foul(book, player, c, held[player]))
        elif (choice := next(choices, None)) not in held[learner] or choice is None:
            return Practice(book, held[learner], played)
        elif broken := _foul(book, learner, choice, held[learner]):
            return Practice(book, held[learner], played, choice, broken)
        else:
            played.append(card := choice)
        held[player].remove(card)
        book = _play(book, player, card)
    return Practice(book, held[learner], played)


def _play(book: Book, player: Player, card: Card) -> Book:
    entry = next(entry for entry in book.game.entries if issubclass(entry, Play))
    return book.enter(entry.from_slots({"player": player, "cards": (card,)}))


def _foul(book: Book, player: Player, card: Card, held: Sequence[Card]) -> str | None:
    """The rule that playing a card would break, given the others that its player holds."""
    promises = _play(book, player, card).table.latest_hand().evidence.promises_of(player)
    return next((p.rule for p in promises if p.card == card and p.denies & {*held}), None)
