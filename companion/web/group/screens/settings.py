"""A group's name and coin, and deleting it."""

from flask import Response, url_for

from companion.reports.groups import money_words
from companion.scoring.groups.actions import GroupAction, ValueCoins
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.decisions import name_group
from companion.scoring.money.coin import read_coin
from companion.web.core.app_state import services
from companion.web.core.remembered import my_groups
from companion.web.core.responses import go_to
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import TextField
from companion.web.group.current import current_group, draw, group, group_blueprint
from companion.web.group.taps import GroupContext, GroupForm, takes_taps

blueprint = group_blueprint("group_settings")


class NameForm(GroupForm):
    """Gives the group another name."""

    do, says = "name", "The group's name"

    name = TextField("Name")

    @staticmethod
    def decide(context: GroupContext, name: str) -> GroupAction:
        return name_group(name)


class ValueForm(GroupForm):
    """Says what all the group's coins are worth."""

    do, says = "value", "The coin's value"

    coin = TextField("One coin is worth", render_kw={"placeholder": "10p"})

    @staticmethod
    def decide(context: GroupContext, coin: str) -> GroupAction:
        return ValueCoins(read_coin(coin))

    @staticmethod
    def questions(context: GroupContext, coin: str) -> list[str]:
        group, new = context.group, read_coin(coin)
        if not any(member.has_debts and member.scorecard.hands for member in group.tables):
            return []
        due, what = debts_of(group).settlement.due, "every past night, here and in each game"
        return money_words(group).revaluation_question(new, due, what)


@blueprint.route("/settings", methods=GET_AND_POST)
@takes_taps(NameForm, ValueForm, then="nights.overview")
@for_scorers
@live
def settings() -> str:
    """Show the group's name and coin, and offer to delete it."""
    form = NameForm(group(), name=group().name)
    value, plan = ValueForm(group(), coin=str(group().coin or "")), debts_of(group()).settlement
    return draw("settings", "Settings", form=form, value=value, plan=plan)


@blueprint.post("/delete")
def delete() -> Response:
    """Delete the group and its tables for everyone."""
    services().groups.delete(current_group())
    my_groups.forget(current_group().key)
    return go_to(url_for("home.home"))
