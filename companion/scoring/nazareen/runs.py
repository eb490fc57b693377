"""Playing a card in Queen Nazareen: going on with a run, or leading a new one."""

from dataclasses import replace

from companion.scoring.cards import Card
from companion.scoring.errors import Impossible
from companion.scoring.game import FoulRule
from companion.scoring.names import Player
from companion.scoring.nazareen.hand import NazareenHand
from companion.scoring.nazareen.options import SPECIAL_COINS
from companion.scoring.promises import Sighting

FOULS = {"withheld": FoulRule("False stop", "whoever holds the next card must play it")}


def play_card(hand: NazareenHand, card: Card, player: Player | None) -> NazareenHand:
    require_followed(hand)
    wanted = hand.wanted
    if player is None:
        if card == wanted:
            raise Impossible(f"{card} goes on with the run, so say who played it.")
        player = hand.leader
    play = Sighting(player, card)
    played = hand.seeing(play)
    evidence = played.evidence
    if card == wanted:
        runs = (*hand.runs[:-1], (*hand.runs[-1], play))
    else:
        _require_leader(hand, player)
        runs = (*hand.runs, (play,))
        if wanted:
            evidence = evidence.promising(hand.players, "withheld", runs[-2][-1].card, [wanted])
    pays_at_once = card in SPECIAL_COINS and hand.options["missed-payments"] == "off"
    paid = hand.paid | {card} if pays_at_once else hand.paid
    return replace(played, evidence=evidence, runs=runs, paid=paid, stop_called=False)


def require_followed(hand: NazareenHand) -> None:
    if hand.by_result:
        raise Impossible(
            f"Hand {hand.number} is being scored by its result, so it takes no single cards or"
            " stops. End it with a tally."
        )


def _require_leader(hand: NazareenHand, player: Player) -> None:
    if player == hand.leader:
        return
    leader = hand.names[hand.leader]
    if not hand.runs:
        raise Impossible(
            f"{hand.names[hand.dealer]} deals, so {leader} is eldest hand and leads. If someone"
            " else dealt, say so first."
        )
    if hand.wanted:
        raise Impossible(f"The run needs {hand.wanted}. If nobody has it, {leader} leads.")
    raise Impossible(f"The run stopped at {hand.runs[-1][-1].card}, so {leader} leads.")
