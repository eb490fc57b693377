"""A group's name and coin, and deleting it."""

from flask import Response, url_for

from companion.reports.groups import money_words
from companion.reports.money import MoneyWords
from companion.scoring.groups.actions import GroupAction, ValueCoins
from companion.scoring.groups.debts import Debts
from companion.scoring.groups.decisions import name_group
from companion.scoring.money.coin import read_coin
from companion.web.core.app_state import services
from companion.web.core.remembered import my_groups
from companion.web.core.responses import go_to
from companion.web.core.screens import GET_AND_POST, for_scorers, live
from companion.web.forms.fields import TextField
from companion.web.group.current import current_group, draw, group, group_blueprint
from companion.web.group.taps import GroupContext, GroupForm, takes_taps

EXAMPLES = 3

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
        group, old, new = context.group, context.group.coin, read_coin(coin)
        is_played = any(member.has_debts and member.scorecard.hands for member in group.tables)
        if not (old and is_played) or (new and new.value == old.value):
            return []
        was, now = money_words(group), MoneyWords(group.names, new)
        debts = [
            f"{group.names[payer]} owes {group.names[payee]} {was.amount(coins)}, which becomes"
            f" {now.amount(coins)}."
            for payer, payee, coins in Debts(group).settlement.due[:EXAMPLES]
        ]
        return [
            f"Change one coin from {old} to {new or 'no value'}?",
            "Every past night and every debt changes with it, in the group and in its games."
            + " Payments that were made keep the value that they had." * bool(new),
            *debts,
        ]


@blueprint.route("/settings", methods=GET_AND_POST)
@takes_taps(NameForm, ValueForm, then="nights.overview")
@for_scorers
@live
def settings() -> str:
    """Show the group's name and coin, and offer to delete it."""
    form = NameForm(group(), name=group().name)
    value, plan = ValueForm(group(), coin=str(group().coin or "")), Debts(group()).settlement
    return draw("settings", "Settings", form=form, value=value, plan=plan)


@blueprint.post("/delete")
def delete() -> Response:
    """Delete the group and its tables for everyone."""
    services().groups.delete(current_group())
    my_groups.forget(current_group().key)
    return go_to(url_for("home.home"))
