"""A table's settings and options, and deleting it."""

from dataclasses import replace
from typing import Any

from flask import Response, url_for
from wtforms import BooleanField

from companion.reports.groups import money_words
from companion.reports.history import describe
from companion.reports.money import MoneyWords
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import one_line
from companion.scoring.basics.options import Options
from companion.scoring.entries.common import ChangeOptions
from companion.scoring.groups.debts import changed_balances
from companion.scoring.log.actions import Action
from companion.scoring.log.decisions import enter
from companion.scoring.money.coin import read_coin
from companion.web.core.access import group_of, remove_table
from companion.web.core.remembered import my_tables
from companion.web.core.responses import go_to
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.base import option_fields
from companion.web.forms.fields import DayField, TextField
from companion.web.games import screens_of
from companion.web.table.current import current_table, draw, group_debts, table_blueprint
from companion.web.table.taps import takes_taps
from companion.web.taps.table_forms import TableContext, TableForm

blueprint = table_blueprint("settings")


class SettingsForm(TableForm):
    """Changes the settings that no score depends on."""

    do, says = "describe", "The settings"

    title = TextField("A name for this game")
    day = DayField("Date")
    dim = BooleanField("Fade the cards already played")

    def more_fields(self) -> dict[str, Any]:
        return screens_of(self.log.game).settings_fields()

    def values(self) -> dict[str, Any]:
        coin = (
            {"coin": read_coin(self.field("coin").data)}
            if "coin" in self and "coin" in self.sent
            else {}
        )
        title = one_line(self.title.data, "A title")
        return {"title": title, "dim_played": self.dim.data, "day": self.day.day, **coin}

    @staticmethod
    def decide(context: TableContext, **sent: Any) -> Action:
        """Change only the settings that the scorer edited, so that others' changes stay."""
        drawn = context.incoming.as_known(context.tap.drawn, lambda log: vars(log.now.settings))
        edited = {name: new for name, new in sent.items() if new != drawn[name]}
        if "coin" in edited and context.number_in_group:
            raise Impossible(
                "This game is in a group, whose coins all have one value. Change it in the group's"
                " Settings.",
                code="other-coin",
            )
        action = replace(context.log.now.settings, **edited)
        if "coin" in edited and (table := context.log.table).hands:
            money = MoneyWords(table.names, context.log.now.header.coin)
            due = table.ledger.settlement.due
            if lines := money.revaluation_question(edited["coin"], due, "every hand so far"):
                outcome = describe(context.log.apply(action).last_event)
                context.answers.confirm("coin", lines, "Save it", outcome)
        return action


class OptionsForm(TableForm):
    """Changes options for the hands to come."""

    do, says = "options", "New house rules"

    def more_fields(self) -> dict[str, Any]:
        return option_fields(self.log.game.options, self.log.table.options)

    def values(self) -> dict[str, Any]:
        return {"chosen": self.chosen_options(self.log.game.options)}

    @staticmethod
    def decide(context: TableContext, chosen: Options) -> Action:
        now = context.log.table.options
        drawn = context.incoming.as_known(context.tap.drawn, lambda log: log.table.options)
        if changes := {n: value for n, value in chosen.items() if drawn[n] != value != now[n]}:
            return enter(context.log, ChangeOptions(changes))
        raise Impossible("Those are the rules already. Change one first.", code="no-change")


@blueprint.route("/settings", methods=GET_AND_POST)
@takes_taps(SettingsForm, then="play.play")
@for_scorers
@live
def settings() -> str:
    """Show the table's settings, and what deleting it or taking it out of its group would do."""
    log = current_table().log
    title, coin = log.book.header.title, log.book.header.coin
    form = SettingsForm(
        log, title=title, coin=coin and str(coin), dim=log.now.dim_played, day=log.book.header.day
    )
    if (debts := group_debts()) is None:
        return draw("settings", "Settings", form=form, group=None, may_remove=True)
    group, money = debts.group, money_words(debts.group)
    opened = group_of(current_table())
    without = changed_balances(group, group.with_scorecard(current_table().head.number, None))
    return draw(
        "settings",
        "Settings",
        form=form,
        group=group,
        without=without,
        money=money,
        may_remove=bool(opened and opened.can_write),
    )


@blueprint.route("/house-rules", methods=GET_AND_POST)
@takes_taps(OptionsForm, then="play.play")
@for_scorers
@live
def options() -> str:
    """Show the table's options."""
    return draw("options", "House rules", form=OptionsForm(current_table().log))


@blueprint.post("/delete")
def delete() -> Response:
    """Delete the table for everyone."""
    remove_table(current_table(), delete=True)
    my_tables.forget(current_table().key)
    return go_to(url_for("home.home"))
