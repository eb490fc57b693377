"""The draw for a round: seeing it, swapping seats, and starting its tables."""

import secrets
from typing import Any

from flask import request, url_for

from companion.scoring.basics.errors import Impossible
from companion.scoring.groups.nights import night_of
from companion.scoring.groups.rounds import Round
from companion.service.group_writes import GroupChange
from companion.service.nights import start_round
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.group.current import draw, group, group_blueprint
from companion.web.group.round_form import RoundFields, round_fields
from companion.web.group.taps import GroupContext, GroupForm, takes_taps
from companion.web.group.unfinished import finish_tables
from companion.web.taps.outcomes import TapOutcome, already_recorded

blueprint = group_blueprint("draw")


class StartRoundForm(GroupForm):
    """Starts all the tables of a round. One that has no hand yet can be replaced."""

    do, says = "start-round", "A new round"
    finds_own_conflicts = True

    def values(self) -> dict[str, Any]:
        return {"drawn": RoundFields(self.sent).read(self.group)}

    @staticmethod
    def decide(context: GroupContext, drawn: Round) -> list[GroupChange] | TapOutcome:
        group, night = context.group, night_of(context.group, drawn.day)
        started = list(night.rounds.get(drawn.number, {}).values())
        cards = [member.scorecard for member in started]
        has = [(card.game, card.options, tuple(row.name for row in card.rows)) for card in cards]
        if has == [(drawn.game, drawn.options, names) for names in drawn.tables]:
            return already_recorded(f"Round {drawn.number}", started[-1].number)
        logs = (context.open_table(context.table_key(member.number)).log for member in started)
        if drawn.number < night.last_round or any(log.table.hands for log in logs):
            raise Impossible(
                f"Round {drawn.number} is under way with another draw. Go back to the night, and"
                " tap Next round.",
                code="round-begun",
            )
        if started:
            lines = [f"Round {drawn.number} has been started with another draw. Replace that?"]
            outcome = "Everyone goes to their table in this draw"
            context.answers.confirm("replace", lines, "Use this draw", outcome)
        return start_round(group, drawn, () if started else finish_tables(context, night))


def _night_with(number: int) -> str:
    day = group().seats.added[number].day
    return url_for("night.night", date=day, show="names")


@blueprint.route("/draw", methods=GET_AND_POST)
@takes_taps(StartRoundForm, then=_night_with)
@for_scorers
@live
def seats() -> str:
    """Show the round in the query. With `seed`, draw it first.

    `pick` is the name that was tapped. If `swap` names an earlier pick, the two change seats.
    """
    fields = RoundFields(request.args)
    planned, picked = fields.read(group()), request.args.get("pick")
    if (seed := request.args.get("seed", type=int)) is not None:
        planned, picked = planned.drawn(group(), fields.draw.data, seed), None
    if picked and (other := request.args.get("swap")):
        planned, picked = planned.swapped(picked, other), None
    query = round_fields(planned, fields.draw.data, group())
    return draw(
        "draw",
        f"Round {planned.number}",
        url_for(".seats", pick=picked, **query),
        planned=planned,
        query=query,
        picked=picked,
        night=night_of(group(), planned.day).before_round(planned.number),
        seed=secrets.randbits(32),
    )
