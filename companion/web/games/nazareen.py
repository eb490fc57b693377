"""The screens of Queen Nazareen."""

from typing import Any, cast

from flask import request

from companion.reports.wording import charge_lines
from companion.scoring.actions import Action
from companion.scoring.cards import Card
from companion.scoring.corrections import Draft, OldHand
from companion.scoring.decisions import recording
from companion.scoring.entry import Row
from companion.scoring.errors import Impossible
from companion.scoring.log import Log
from companion.scoring.nazareen import mending
from companion.scoring.nazareen.entries import (
    ClaimsCoins,
    ClaimsInTime,
    Collects,
    Misses,
    Plays,
    Special,
    Tally,
)
from companion.scoring.nazareen.hand import NazareenHand
from companion.scoring.nazareen.options import CARDS_EACH, SPECIAL_COINS, SPECIAL_NAMES
from companion.scoring.nazareen.verdicts import awaiting_claim, remedy_for
from companion.scoring.promises import Sighting
from companion.web.forms import (
    WholeNumber,
    amount_field,
    player_field,
    read,
    sent_cards,
    sent_player,
)
from companion.web.games.base import GameScreens
from companion.web.taps import once_agreed


def _view(log: Log, hand: NazareenHand | None) -> dict[str, Any]:
    latest = log.table.hands.last
    return {
        "special_coins": SPECIAL_COINS,
        "special_names": SPECIAL_NAMES,
        "awaiting": awaiting_claim(latest) if latest else [],
        "just_paid": _just_paid(log),
        "remedy_for": remedy_for,
    }


def _just_paid(log: Log) -> list[Sighting]:
    earlier, hand = log.book.last_change_to_hand()
    already = earlier.paid if earlier else ()
    specials = hand.specials if hand else ()
    return [play for play in specials if play.card in hand.paid and play.card not in already]


def _tally(hand: NazareenHand) -> Tally:
    sent = read(
        **{
            f"p{p}": WholeNumber(
                range(CARDS_EACH + 1), f"Tap how many cards {hand.names[p]} has left."
            )
            for p in hand.players
        }
    )
    return Tally(tuple(Row(player, sent[f"p{player}"]) for player in hand.players))


def _as_result(hand: NazareenHand) -> dict[str, int]:
    return {f"p{player}": left for player, left in hand.cards_left.items() if hand.finished}


def _preview(hand: NazareenHand) -> str:
    return charge_lines(hand.names, hand.winnings)[0]


def _follow(log: Log) -> Action:
    """The tap names only the player, so that quick taps each take the run one card further."""
    hand = log.table.current_hand()
    if hand.wanted is None:
        raise Impossible(f"The run has stopped, so {hand.names[hand.leader]} leads. Tap the card.")
    return recording(log, Plays((hand.wanted,), sent_player(hand.players)))


def _sent_special(player: int) -> Special:
    return (Misses if "missed" in request.form else Collects)(player, sent_cards()[0])


def _special(log: Log) -> Action:
    return recording(log, _sent_special(sent_player(log.table.current_hand().players)))


def _claim_coins(log: Log) -> Action:
    players = log.table.latest_hand().players
    sent = read(
        player=player_field(players, "Pick who claims."),
        amount=amount_field(),
        other=player_field(players, "Pick who has not paid."),
    )
    return recording(log, ClaimsCoins(**sent))


def _sent_claim(log: Log) -> Sighting:
    return Sighting(sent_player(range(len(log.table.names))), sent_cards()[0])


def _allow(log: Log) -> Action:
    player, card, _ = _sent_claim(log)
    return recording(log, ClaimsInTime(player, card))


def _allow_before(log: Log) -> Action:
    return once_agreed(mending.allowing_before(log.book, _sent_claim(log)))


def _add_card(log: Log) -> Action:
    remedy = mending.adding(log.book, _sent_claim(log))
    return recording(log, remedy) if isinstance(remedy, Collects) else once_agreed(remedy)


def _hand(old: OldHand) -> NazareenHand:
    return cast(NazareenHand, old.hand)


def _mend_result(old: OldHand) -> Draft:
    return mending.with_result(old.draft, _hand(old), _tally(_hand(old)), "keep" in request.form)


def _mend_special(old: OldHand) -> Draft:
    player = read(player=player_field(old.hand.players, blank=True))["player"]
    special = None if player is None else _sent_special(player)
    return mending.with_special(old.draft, _hand(old), sent_cards()[0], special)


def _mend_in_time(old: OldHand) -> Draft:
    return mending.said_in_time(old.draft, Sighting(sent_player(old.hand.players), sent_cards()[0]))


def _with_card(old: OldHand, card: Card, other: Card) -> Draft:
    return mending.with_card(old.loose_draft, _hand(old), card, other)


SCREENS = GameScreens(
    modes=("result", "cards", "type"),
    templates=("play", "claim", "hand", "tv"),
    view=_view,
    result=_tally,
    as_result=_as_result,
    preview=_preview,
    taps={
        "follow": _follow,
        "special": _special,
        "claim-coins": _claim_coins,
        "allow": _allow,
        "allow-before": _allow_before,
        "add-card": _add_card,
    },
    mends={"result": _mend_result, "special": _mend_special, "in-time": _mend_in_time},
    with_card=_with_card,
    usual_fines=(1, 2),
)
