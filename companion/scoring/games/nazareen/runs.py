"""Playing a card in Queen Nazareen: continuing a run, or leading a new one."""

from dataclasses import replace

from companion.scoring.basics.cards import Card
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Names, Player
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import SPECIAL_COINS
from companion.scoring.referee.evidence import Sighting


def play_card(hand: NazareenHand, card: Card, player: Player | None, names: Names) -> NazareenHand:
    """The hand with one more card, played by `player` or else led by whoever may lead."""
    require_followed(hand)
    wanted = hand.wanted
    if player is None:
        if card == wanted:
            raise Impossible(
                f"{card} goes on with the run, so say who played it.", code="name-needed"
            )
        player = hand.leader
    play = Sighting(player, card)
    played = hand.see(play, names)
    evidence = played.evidence
    if card == wanted:
        runs = (*hand.runs[:-1], (*hand.runs[-1], play))
    else:
        _require_leader(hand, player, names)
        runs = (*hand.runs, (play,))
        if wanted:
            evidence = evidence.promise(hand.players, "withheld", runs[-2][-1].card, [wanted])
    pays_at_once = card in SPECIAL_COINS and not hand.payments_can_be_missed
    paid = hand.paid | {card} if pays_at_once else hand.paid
    return replace(played, evidence=evidence, runs=runs, paid=paid, stop_called=False)


def require_followed(hand: NazareenHand) -> None:
    """Raise Impossible if the hand is being scored by its result, and not card by card."""
    if hand.by_result:
        raise Impossible(
            f"Hand {hand.number} is being scored by its result, so it takes no single cards or"
            " stops. Say how many cards each player has left.",
            code="scored-by-result",
        )


def _require_leader(hand: NazareenHand, player: Player, names: Names) -> None:
    if player == hand.leader:
        return
    leader = names[hand.leader]
    if not hand.runs:
        raise Impossible(
            f"{names[hand.dealer]} deals, so {leader} leads first. If someone"
            " else dealt, say so first.",
            code="out-of-turn",
        )
    if hand.wanted:
        raise Impossible(
            f"The run needs {hand.wanted}. If nobody has it, {leader} leads.", code="out-of-turn"
        )
    raise Impossible(
        f"The run stopped at {hand.runs[-1][-1].card}, so {leader} leads.", code="out-of-turn"
    )
