"""Reading an old hand card by card, and correcting it."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, request

from companion.scoring.actions import Action
from companion.scoring.cards import BY_CODE
from companion.scoring.corrections import Draft, OldHand
from companion.scoring.errors import Impossible
from companion.scoring.log import Log
from companion.scoring.promises import Sighting
from companion.tables import Decision, OpenTable
from companion.web.forms import OUT_OF_DATE, WholeNumber, read, sent_cards, sent_player
from companion.web.games import screens_of
from companion.web.screen import Context, Gone, Screen
from companion.web.taps import once_agreed

blueprint = Blueprint("mend", __name__)


def _old_hand(log: Log) -> OldHand:
    try:
        return OldHand(log.book, (request.view_args or {})["number"])
    except Impossible:
        raise Gone from None


def _play_in(old: OldHand) -> Sighting:
    card = BY_CODE.get((request.view_args or {})["code"])
    player = card and old.hand.evidence.played_by(card)
    if card is None or player is None or card not in old.single_cards:
        raise Gone(f"/hands/{old.hand.number}")
    return Sighting(player, card)


def _correcting(draft_of: Callable[[OldHand], Draft]) -> Decision:
    def decide(log: Log) -> Action:
        old = _old_hand(log)
        return once_agreed(old.correction(draft_of(old)))

    return decide


def _hand_screen(table: OpenTable) -> Context:
    old = _old_hand(table.log)
    screens = screens_of(table.log.table.game)
    return screens.view(table.log, old.hand) | {
        "hand": old.hand,
        "steps": old.steps,
        "single_cards": old.single_cards,
        "text": old.write(old.draft),
        "as_recorded": screens.as_result(old.hand),
    }


def _card_screen(table: OpenTable) -> Context:
    old = _old_hand(table.log)
    return {"hand": old.hand, "play": _play_in(old)}


def _as_text(old: OldHand) -> Draft:
    return old.read(request.form.get("text", ""))


def _by_the_game(old: OldHand) -> Draft:
    mend = screens_of(old.book.header.game).mends.get(request.form.get("mend", ""))
    if mend is None:
        raise Impossible(OUT_OF_DATE)
    return mend(old)


def _dealer(old: OldHand) -> Draft:
    return replace(old.loose_draft, dealer=sent_player(old.hand.players))


def _without_entry(old: OldHand) -> Draft:
    entries = old.draft.entries
    index = read(index=WholeNumber(range(len(entries)), OUT_OF_DATE))["index"]
    return replace(old.draft, entries=entries[:index] + entries[index + 1 :])


def _other_card(old: OldHand) -> Draft:
    return screens_of(old.book.header.game).with_card(old, _play_in(old).card, sent_cards()[0])


def _other_player(old: OldHand) -> Draft:
    return old.loose_draft.played_by(_play_in(old).card, sent_player(old.hand.players))


Screen(
    blueprint,
    "hand",
    "/hands/<int:number>",
    "Hand",
    _hand_screen,
    {
        "rewrite": _correcting(_as_text),
        "mend": _correcting(_by_the_game),
        "dealer": _correcting(_dealer),
        "remove": _correcting(_without_entry),
    },
    leads_to_play=True,
)
Screen(
    blueprint,
    "card",
    "/hands/<int:number>/<code>",
    "Mend a card",
    _card_screen,
    {"card": _correcting(_other_card), "player": _correcting(_other_player)},
    leads_to_play=True,
    for_scorers=True,
)
