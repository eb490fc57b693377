"""A group's name and coin, and deleting it."""

from flask import Response, url_for

from companion.scoring.groups.actions import GroupAction, ValueCoins
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.decisions import name_group
from companion.scoring.money.coin import read_coin
from companion.web.core.app_state import app_state
from companion.web.core.remembered import forget_group
from companion.web.core.responses import go_to
from companion.web.forms.fields import TextField
from companion.web.group.current import draw, group, group_blueprint, link, live
from companion.web.group.taps import GroupForm, take_tap

blueprint = group_blueprint("group_settings")


class NameForm(GroupForm):
    """Gives the group another name."""

    do, says = "name", "The group's name"

    name = TextField("Name")

    def decide(self) -> GroupAction:
        return name_group(self.name.text)


class ValueForm(GroupForm):
    """Says what all the group's coins are worth."""

    do, says = "value", "The coin's value"

    coin = TextField("One coin is worth", render_kw={"placeholder": "10p"})

    def decide(self) -> GroupAction:
        return ValueCoins(read_coin(self.coin.text))


@blueprint.get("/settings")
@live
def settings() -> str:
    """Show the group's name and coin, and offer to delete it."""
    link().require_scorer()
    form = NameForm(group(), name=group().name)
    value, plan = ValueForm(group(), coin=str(group().coin or "")), Debts(group()).settlement
    return draw("settings", "Settings", form=form, value=value, plan=plan)


@blueprint.post("/settings")
def change_settings() -> Response:
    """Save the name, or the value of a coin."""
    return take_tap([NameForm, ValueForm], settings, then=url_for("nights.overview"))


@blueprint.post("/delete")
def delete() -> Response:
    """Delete the group and its tables for everyone."""
    app_state().groups.delete(link())
    forget_group(link().key)
    return go_to(url_for("home.home"))
