"""A group's people: how each has done, and renaming, retiring and merging them."""

from flask import url_for

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.words import counted
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.actions import GroupAction, Retire
from companion.scoring.groups.decisions import merge_people, rename_person
from companion.scoring.groups.seasons import careers, places_of, rivalries
from companion.web.core.screens import GET_AND_POST, live
from companion.web.forms.fields import TextField
from companion.web.group.current import draw, group, group_blueprint, person_asked_for
from companion.web.group.taps import GroupContext, GroupForm, PersonField, takes_taps

RECENT_PLACES = 5

blueprint = group_blueprint("people")


class RenamePersonForm(GroupForm):
    """Gives someone another name."""

    do, says = "rename", "A new name"

    who = TextField()
    new_name = TextField("New name")

    @staticmethod
    def decide(context: GroupContext, who: str, new_name: str) -> GroupAction:
        action = rename_person(context.group, context.person(who), new_name)
        if action.old == action.new:
            raise Impossible("That is their name already. Type another.", code="no-change")
        return action


class MergeForm(GroupForm):
    """Makes one person of two."""

    do, says = "merge", "Joining two people"

    who = TextField()
    into = PersonField("Is the same person as")

    @staticmethod
    def decide(context: GroupContext, who: str, into: str) -> GroupAction:
        return merge_people(context.group, context.person(who), context.person(into))

    @staticmethod
    def questions(context: GroupContext, who: str, into: str) -> list[str]:
        group, one, other = context.group, context.person(who), context.person(into)
        asked = [f"Give {group.names[one]}'s games and balance to {group.names[other]}?"]
        if together := sum({one, other} <= {*member.people} for member in group.tables):
            asked.append(f"Both names are at {counted(together, 'game')}. Are they really one?")
        return [*asked, "The history can take it back."]


class RetireForm(GroupForm):
    """Retires someone, so that they are not offered a seat, or brings them back."""

    do = "retire"

    who = TextField()
    retired = TextField()

    @staticmethod
    def decide(context: GroupContext, who: str, retired: str) -> GroupAction:
        return Retire(context.group.roster.ids[context.person(who)], retired == "yes")


@blueprint.get("/people")
@live
def people() -> str:
    """List everyone."""
    return draw("people", "People", last_seen={p: m.day for m in group().tables for p in m.people})


@blueprint.route("/person", methods=GET_AND_POST)
@takes_taps(RenamePersonForm, MergeForm, RetireForm, then=".people")
@live
def person() -> str:
    """Show someone's statistics, their latest places, and how they do against each rival."""
    who, name = person_asked_for(), group().names[person_asked_for()]
    tables = [member for member in group().tables if who in member.people]
    played = {game: careers(tables, game).get(who) for game in GAMES.values()}
    return draw(
        "person",
        name,
        url_for(".person", name=name),
        person=who,
        careers={game: counts for game, counts in played.items() if counts is not None},
        recent=places_of(tables, who)[-RECENT_PLACES:],
        rivalries=rivalries(tables, who),
        rename_form=RenamePersonForm(group(), new_name=name),
        merge_form=MergeForm(group()),
    )
