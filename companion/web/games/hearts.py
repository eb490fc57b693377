"""The screens of Hearts."""

from typing import Any, cast

from flask import request
from wtforms import BooleanField

from companion.reports.wording import figure
from companion.scoring.corrections import Draft, OldHand
from companion.scoring.entry import Entry, Row
from companion.scoring.errors import Unreadable
from companion.scoring.hearts import HEARTS, match
from companion.scoring.hearts.entries import Forfeits, Scores, Tally, hearts_worked_out
from companion.scoring.hearts.hand import HeartsHand
from companion.scoring.hearts.mending import with_result
from companion.scoring.hearts.points import PRIZE_NAMES, QUEEN, Takings, prizes
from companion.scoring.hearts.tricks import likely_slip
from companion.scoring.limits import MAX_NUMBER
from companion.scoring.log import Log
from companion.scoring.names import Player
from companion.scoring.record.writer import write_entry
from companion.web.forms import WholeNumber, player_field, read
from companion.web.games.base import GameScreens


def _view(log: Log, hand: HeartsHand | None) -> dict[str, Any]:
    table = log.table
    view: dict[str, Any] = {
        "in_danger": [] if table.winners else match.in_danger(table),
        "playing_off": match.playing_off_a_tie(table),
    }
    if hand is None:
        return view | {"slip": None, "finish": None}
    finish = hand.can_finish_early and write_entry(Tally.of(hand.taken), HEARTS, table.names)
    return view | {"prizes": prizes(hand.options), "slip": likely_slip(hand), "finish": finish}


def _tally(hand: HeartsHand) -> Tally:
    counting, players, most = prizes(hand.options), hand.players, hand.cards_each
    sent = read(
        **{p: player_field(players, f"Tap who took {PRIZE_NAMES[p]}.") for p in counting},
        **{
            f"p{p}": WholeNumber(range(most + 1), f"Hearts go from 0 to {most}.", blank=True)
            for p in players
        },
        slam=BooleanField(),
    )
    given = {player: sent[f"p{player}"] for player in players if sent[f"p{player}"] is not None}
    hearts = hearts_worked_out(hand, {sent[QUEEN]: most} if sent["slam"] else given)
    if hearts is None:
        raise Unreadable("Tap the hearts of three players. The last is worked out.")
    return Tally.of(Takings(hearts, {prize: sent[prize] for prize in counting}))


def _as_result(hand: HeartsHand) -> dict[str, int]:
    if len(hand.outcomes) != 1:
        return {}
    [taken] = hand.outcomes
    return {f"p{player}": hearts for player, hearts in enumerate(taken.hearts)} | dict(taken.takers)


def _preview(hand: HeartsHand) -> str:
    points = ", ".join(f"{hand.names[p]} {figure(HEARTS, n)}" for p, n in hand.scores.items())
    return f"{'Points' if hand.slam_taker is None else 'Grand Slam'}: {points}"


def _mend_tally(old: OldHand) -> Draft:
    return with_result(old.draft, _tally(cast(HeartsHand, old.hand)), "keep" in request.form)


def _mend_scores(old: OldHand) -> Draft:
    players, message = old.hand.players, "Give each player's points as a whole number."
    sent = read(**{f"p{p}": WholeNumber(range(-MAX_NUMBER, MAX_NUMBER), message) for p in players})
    scores = Scores(tuple(Row(player, sent[f"p{player}"]) for player in players))
    return with_result(old.draft, scores, "keep" in request.form)


def _penalties(hand: HeartsHand, player: Player) -> list[tuple[str, Entry]]:
    return [] if player in hand.forfeits else [(f"{hand.names[player]} forfeits", Forfeits(player))]


SCREENS = GameScreens(
    modes=("result", "cards", "type"),
    templates=("play", "hand", "tv"),
    view=_view,
    result=_tally,
    as_result=_as_result,
    preview=_preview,
    mends={"result": _mend_tally, "scores": _mend_scores},
    usual_fines=(5, 10),
    penalties=_penalties,
)
