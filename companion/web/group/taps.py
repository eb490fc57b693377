"""A tap on a group: from a submitted form to its actions."""

from collections.abc import Iterable
from typing import Any, ClassVar

from flask import Response, g, request
from wtforms import SelectField

from companion.reports.groups import describe
from companion.scoring.basics.errors import Unreadable
from companion.scoring.groups.actions import GroupAction, GroupEvent, TakeBack
from companion.scoring.groups.arrival import is_twin, rival_of
from companion.scoring.groups.decisions import take_back
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.service.group_writes import Move
from companion.service.links import Link
from companion.web.core.app_state import app_state
from companion.web.core.page import page
from companion.web.forms.base import AppForm, FormData
from companion.web.forms.fields import OUT_OF_DATE, WholeNumber, labelled
from companion.web.group.current import draw, link, reopen
from companion.web.taps.questions import Question
from companion.web.taps.replies import Redraw, Then, answer_tap
from companion.web.taps.tap import Duplicate, Envelope, Held

_TAKEN_BACK = "That had arrived, so it is taken back. If it did happen, record it again."


class GroupForm(AppForm):
    """One control of a group: its fields, and what a tap on it means."""

    do: ClassVar[str]
    says: ClassVar[str] = ""
    drawn_at: int
    """For a tap, the version whose names the form held."""

    def __init__(
        self, group: Group, sent: FormData | None = None, id: str = "", **defaults: Any
    ) -> None:
        """Without `sent`, the form is one to draw: it holds its defaults, or a refused tap."""
        self.group, self.id = group, id or self.do
        self.sent = page().sent(self.id) if sent is None else sent
        super().__init__(self.sent, defaults)

    def decide(self) -> GroupAction | Move:
        """What the validated form means. Raises a Refusal or a Question."""
        raise NotImplementedError

    def person(self, field: str) -> Person:
        """The person whom a field names."""
        if not self.sent.get(field):
            raise Unreadable("Pick a person.")
        return self.group.person(self.sent[field], self.drawn_at)

    def person_field(self, label: str, nobody: str = "Pick…", default: str = "") -> Any:
        """A choice among the group's people, by name, since their numbers can change."""
        names = {name: name for name in sorted(self.group.names)}
        choices = labelled({"": nobody} | names if nobody else names)
        return SelectField(label, choices=choices, validate_choice=False, default=default)


class TakeBackForm(GroupForm):
    """Cancels a payment or a merge."""

    do = "take-back"

    event = WholeNumber("", range(2**31), OUT_OF_DATE)

    def decide(self) -> GroupAction:
        if earlier := self.group.taken_back.get(self.event.number):
            raise Duplicate(describe(self.group, earlier), earlier.version)
        return take_back(self.group, self.event.number)


def take_tap(forms: Iterable[type[GroupForm]], redraw: Redraw, then: Then = None) -> Response:
    """Record the tap from one of a screen's forms, or say why not."""
    link().require_scorer()
    return answer_tap(_GroupTap(forms), redraw, then)


class _GroupTap(Envelope):
    def __init__(self, forms: Iterable[type[GroupForm]]) -> None:
        super().__init__()
        self._forms = {form.do: form for form in forms}

    def record(self) -> int:
        g.group_link, version = app_state().groups.act(link(), self.request, self._decide)
        return version

    def withdraw(self) -> str:
        g.group_link, version = app_state().groups.withdraw(link(), self.tap.text)
        event = link().group.event(version)
        is_taken_back = event and isinstance(event.action, TakeBack)
        return _TAKEN_BACK if is_taken_back else ""

    def reopen(self) -> None:
        reopen()

    def ask(self, question: Question, url: str) -> str:
        return draw(question.template, "A question", url, **question.context)

    def _decide(self, group: Group) -> list[Move]:
        if self.do.text not in self._forms:
            raise Unreadable(OUT_OF_DATE)
        form = self._forms[self.do.text](group, request.form)
        form.drawn_at = self.drawn.data or self.version.number
        form.check()
        try:
            decided = form.decide()
        except Question as question:
            self._judge(group, question.context["action"])
            raise
        move = decided if isinstance(decided, Move) else Move(decided)
        if not isinstance(move.table, Link):  # An earlier table is nobody's rival.
            self._judge(group, move.action)
        return [move]

    def _judge(self, group: Group, action: GroupAction) -> None:
        seen, own = self.known
        made = [tap for tap in own if isinstance(tap, int)]
        if rival := rival_of(group, action, self.anyway.data or seen, made):
            if is_twin(action, rival.action):
                raise Duplicate(describe(group, rival), rival.version)
            anyway = describe(group, GroupEvent(group.version + 1, 0, action))
            why = f"Another phone got in first: {describe(group, rival)}."
            raise Held(why, anyway, group.version)
