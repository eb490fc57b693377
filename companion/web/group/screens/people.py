"""A group's people: how each has done, and renaming, retiring and merging them."""

from typing import Any

from flask import Response, url_for

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.words import counted
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.actions import GroupAction, Retire
from companion.scoring.groups.decisions import merge_people, rename_person
from companion.scoring.groups.seasons import careers, places_of, rivalries
from companion.web.forms.fields import TextField
from companion.web.group.current import draw, group, group_blueprint, live, person_asked_for
from companion.web.group.taps import GroupForm, take_tap
from companion.web.taps.questions import require_yes

FORM_LENGTH = 8

blueprint = group_blueprint("people")


class RenameForm(GroupForm):
    """Gives someone another name."""

    do, says = "rename", "A new name"

    new_name = TextField("New name")

    def decide(self) -> GroupAction:
        action = rename_person(self.group, self.person("who"), self.new_name.text)
        if action.old == action.new:
            raise Impossible("That is their name already. Type another.", code="no-change")
        return action


class MergeForm(GroupForm):
    """Makes one person of two."""

    do, says = "merge", "A merge"

    def more_fields(self) -> dict[str, Any]:
        return {"into": self.person_field("Is the same person as")}

    def decide(self) -> GroupAction:
        both = self.person("who"), self.person("into")
        action = merge_people(self.group, *both)
        questions = [f"Give {action.old}'s games and balance to {action.new}?"]
        if together := sum({*both} <= {*member.people} for member in self.group.tables):
            questions.append(
                f"Both names are at {counted(together, 'table')}. Are they really one?"
            )
        require_yes(
            "taps/question.html",
            questions=[*questions, "The history can take it back."],
            action=action,
        )
        return action


class RetireForm(GroupForm):
    """Stops offering someone a seat, or offers it again."""

    do = "retire"

    def decide(self) -> GroupAction:
        return Retire(self.group.names[self.person("who")], self.sent.get("retired") == "yes")


@blueprint.get("/people")
@live
def people() -> str:
    """List everyone."""
    return draw("people", "People", last_seen={p: m.day for m in group().tables for p in m.people})


@blueprint.get("/person")
@live
def person() -> str:
    """Show someone's figures, form and record against the others."""
    who, name = person_asked_for(), group().names[person_asked_for()]
    tables = [member for member in group().tables if who in member.people]
    played = {game: careers(tables, game).get(who) for game in GAMES.values()}
    return draw(
        "person",
        name,
        url_for(".person", name=name),
        person=who,
        careers={game: counts for game, counts in played.items() if counts is not None},
        recent=places_of(tables, who)[-FORM_LENGTH:],
        rivalries=rivalries(tables, who),
        rename_form=RenameForm(group(), new_name=name),
        merge_form=MergeForm(group()),
    )


@blueprint.post("/person")
def change_person() -> Response:
    """Rename, merge or retire someone."""
    return take_tap([RenameForm, MergeForm, RetireForm], person, then=url_for(".people"))
