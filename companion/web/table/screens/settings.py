"""A table's settings and options, and deleting it."""

from dataclasses import replace
from typing import Any

from flask import Response, url_for
from wtforms import BooleanField

from companion.reports.groups import money_words
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import one_line
from companion.scoring.entries.common import ChangeOptions
from companion.scoring.groups.debts import changed_balances
from companion.scoring.log.actions import Action, ChangeSettings
from companion.scoring.log.decisions import enter
from companion.scoring.money.coin import read_coin
from companion.web.core.access import group_of
from companion.web.core.app_state import app_state
from companion.web.core.remembered import forget
from companion.web.core.responses import go_to
from companion.web.core.screens import live
from companion.web.forms.base import TapForm, option_fields
from companion.web.forms.fields import DayField, TextField
from companion.web.games import screens_of
from companion.web.table.current import for_scorers, link, table_blueprint
from companion.web.table.render import draw
from companion.web.table.taps import take_tap

blueprint = table_blueprint("settings")


class SettingsForm(TapForm):
    """Changes what no score depends on."""

    do, says = "describe", "The settings"

    title = TextField("Title")
    day = DayField("Date")
    dim = BooleanField("Dim the cards already played")

    def more_fields(self) -> dict[str, Any]:
        return screens_of(self.log.game).settings_fields()

    def decide(self) -> Action:
        drawn = self.arrival.as_known(self.drawn_at, lambda log: vars(log.now.settings))
        coin = read_coin(self.field("coin").text) if "coin" in self else drawn["coin"]
        title = one_line(self.title.text, "A title")
        sent = ChangeSettings(title, coin, self.dim.data, self.day.day)
        changed = {name: new for name, new in vars(sent).items() if new != drawn[name]}
        return replace(self.log.now.settings, **changed)


class OptionsForm(TapForm):
    """Changes options for the hands to come."""

    do, says = "options", "New house rules"

    def more_fields(self) -> dict[str, Any]:
        return option_fields(self.log.game.options, self.log.table.options)

    def decide(self) -> Action:
        chosen, now = self.chosen_options(self.log.game.options), self.log.table.options
        drawn = self.arrival.as_known(self.drawn_at, lambda log: log.table.options)
        if changes := {n: value for n, value in chosen.items() if drawn[n] != value != now[n]}:
            return enter(self.log, ChangeOptions(changes))
        raise Impossible("Those are the rules already. Change one first.", code="no-change")


@blueprint.get("/settings")
@for_scorers
@live
def settings() -> str:
    """Show the table's settings, and what deleting it or taking it out of its group would do."""
    log = link().log
    title, coin = log.book.header.title, log.book.header.coin
    form = SettingsForm(
        log, title=title, coin=coin and str(coin), dim=log.now.dim_played, day=log.book.header.day
    )
    group, member = group_of(link()), link().member
    if not (group and member):
        return draw("settings", "Settings", form=form, group=None)
    without = changed_balances(group.group, group.group.with_scorecard(member.number, None))
    money = money_words(group.group)
    return draw("settings", "Settings", form=form, group=group.group, without=without, money=money)


@blueprint.post("/settings")
def change_settings() -> Response:
    """Save the settings."""
    return take_tap([SettingsForm], settings, then=url_for("play.play"))


@blueprint.get("/house-rules")
@for_scorers
@live
def options() -> str:
    """Show the table's options."""
    return draw("options", "House rules", form=OptionsForm(link().log))


@blueprint.post("/house-rules")
def change_options() -> Response:
    """Save the options that have changed."""
    return take_tap([OptionsForm], options, then=url_for("play.play"))


@blueprint.post("/delete")
def delete() -> Response:
    """Delete the table for everyone."""
    app_state().groups.remove_table(link(), delete=True)
    forget(link().key)
    return go_to(url_for("home.home"))
