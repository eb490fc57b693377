"""The news of a special card or a Kiss in Queen Nazareen."""

from companion.reports.games.nazareen import NazareenReporter
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import SPECIAL_NAMES
from companion.scoring.log.actions import Enter, Start
from companion.scoring.log.fold import Log
from companion.web.games.board_parts import Notice


def moments_of(log: Log, say: NazareenReporter) -> list[Notice]:
    """The special cards that the last event paid for, and the Kiss if that event brought it."""
    earlier, latest = log.book.last_change_to_hand()
    if latest is None or not isinstance(log.last_event.action, Enter | Start):
        return []
    hand, before = NazareenHand.narrow(latest), NazareenHand.narrow(earlier) if earlier else None
    if before and before.claims is not hand.claims:
        return []  # The claim's verdict shows the card.
    newly_paid = hand.paid - (before.paid if before else frozenset())
    moments = []
    for player, card, _ in reversed(hand.specials):
        if card in newly_paid:
            title = f"{say.names[player]} played the {SPECIAL_NAMES[card]}"
            out = f"Hand {hand.number}: {say.headline(hand)}. " * hand.finished
            text = out + say.goes_on_tab(card) * hand.on_tab
            moments.append(Notice("moment", title, text.strip(), [card]))
    if hand.kiss and not (before and before.kiss):
        player, card, _ = hand.specials[-1]
        text = f"{say.names[player]} played {card}. {moments[0].text if moments else ''}"
        return [Notice("moment", say.kiss(hand), text.strip(), [*SPECIAL_NAMES][::-1])]
    return moments
